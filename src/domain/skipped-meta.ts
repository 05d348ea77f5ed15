/** The key in a tool's `_meta` under which our own servers name the documents that their search leaves out. */
export const SKIPPED_META = "dsh-mcp-switchboard/skipped"

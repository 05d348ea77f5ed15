/** A quick test of a patch file's text, so that most are never parsed, and the parser is never loaded. */
export const mayHaveServers = (text: string): boolean => /dsh-mcp-client|mcp-manager/.test(text)

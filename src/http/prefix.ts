export const API_PREFIX = "/mcp-switchboard/api"
export const PAGE_PREFIX = "/mcp-switchboard/page"

/** The other MCP clients whose files are imported and exported. */
export const CLIENT_IDS = [
  "claude-code",
  "claude-desktop",
  "cursor",
  "vscode",
  "copilot",
  "codex",
  "gemini",
  "opencode",
  "windsurf",
  "cline",
  "roo",
  "zed",
] as const
export type ClientId = (typeof CLIENT_IDS)[number]

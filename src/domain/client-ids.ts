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

export const CLIENT_LABELS: Readonly<Record<ClientId, string>> = {
  "claude-code": "Claude Code",
  "claude-desktop": "Claude Desktop",
  cursor: "Cursor",
  vscode: "VS Code",
  copilot: "GitHub Copilot CLI",
  codex: "Codex",
  gemini: "Gemini CLI",
  opencode: "opencode",
  windsurf: "Windsurf",
  cline: "Cline",
  roo: "Roo Code",
  zed: "Zed",
}

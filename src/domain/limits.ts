const MiB = 2 ** 20

/** Input past any of these gets a quick refusal. */
export const LIMITS = {
  configBytes: 4 * MiB,
  configDepth: 64,
  servers: 1000,
  toolsPerServer: 10_000,
  pagesPerListing: 100,
  messageBytes: 64 * MiB,
  requestBytes: MiB,
  /** The most that DeepSeek documents, the host's own tools included. */
  toolsPerRequest: 128,
  logLines: 500,
} as const

export const DEFAULTS = {
  startupTimeoutMs: 60_000,
  toolCallTimeoutMs: 60_000,
  idleTimeoutMs: 30 * 60_000,
  maxInstructionBytes: 32_768,
  /** Under the 50,000 past which the host cuts a result itself. */
  maxResultBytes: 48_000,
  reconnect: { enabled: true, initialDelayMs: 500, maxDelayMs: 30_000, maxAttempts: 10 },
} as const

/** The longest delay that a Node timer holds. */
export const MAX_DELAY_MS = 2 ** 31 - 1

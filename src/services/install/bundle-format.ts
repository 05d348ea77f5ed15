import { installReason } from "../../domain/reasons/install.ts"

// What the thread that unpacks bundles and its caller agree on.

export const BUNDLE_LIMITS = { packedMiB: 512, unpackedMiB: 1024, files: 65_535 } as const

export const tooLarge = installReason(
  "bundleTooLarge",
  BUNDLE_LIMITS.packedMiB,
  BUNDLE_LIMITS.unpackedMiB,
  BUNDLE_LIMITS.files,
)

/** Short, for the sake of Windows' limit on a path, yet too long to make two bundles that share it. */
export const folderName = (sha256: string): string => sha256.slice(0, 32)

/**
 * The library fills in a manifest's variables. It is given these in place of values, so that the values can be asked for
 * later, and are never read as variables themselves.
 */
export const blank = (name: string): string => `\0${name}\0`

/** The name of the blank for the bundle's own folder. */
export const FOLDER = "/"

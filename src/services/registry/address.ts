import path from "node:path"
import * as Effect from "effect/Effect"
import { invalid, type InvalidInput } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { Role, Settings } from "../../domain/settings.ts"
import { registryReason } from "../../domain/reasons/registry.ts"
import { hasPlaceholder } from "../../domain/variables.ts"
import { itemsOf } from "../config/markers.ts"
import { child, insertOf } from "../config/shape.ts"
import { parseTrees } from "../config/syntax/parse.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { PatchFiles } from "../transfer/patch-files.ts"

const OFFICIAL_REGISTRY = "https://registry.modelcontextprotocol.io"
const OUR_ROW = "mcp-switchboard"

export interface Registry {
  /** Without credentials, so that it may be shown and stored. */
  readonly address: string
  /** What the API's paths are relative to. */
  readonly api: URL
}

/** Takes the address with or without the API's own path. */
export function registryAt(typed: string): Effect.Effect<Registry, InvalidInput> {
  const api = URL.parse(typed.trim())
  if (!api || !/^https?:$/.test(api.protocol)) return Effect.fail(invalid(registryReason("badAddress")))
  const base = api.pathname.replace(/(?:\/v0(?:\.1)?(?:\/servers)?)?\/*$/, "")
  api.pathname = `${base}/v0.1/`
  return Effect.succeed({ address: api.origin + base, api })
}

const settingIn = Effect.fnUntraced(function* (file: string) {
  const text = yield* (yield* Files).read(file, LIMITS.configBytes)
  if (!text?.includes(OUR_ROW) || !text.includes("registry")) return undefined
  const unreadable = invalid(registryReason("unreadableConfig", file))
  const parsed = yield* Effect.mapError(parseTrees(file, text, "yaml"), () => unreadable)
  const rows = itemsOf(parsed, undefined).flatMap(({ item }) => insertOf(item) ?? [item])
  const config = rows.filter((row) => child(row, "id") === OUR_ROW).map((row) => child(row, "config"))
  const setting = child(config.findLast(Boolean), "registry") ?? undefined
  return setting === undefined || (typeof setting === "string" && !hasPlaceholder(setting))
    ? setting
    : yield* unreadable
})

/** The command runs without a host, so it reads the plugin's config from the host's patch files. */
const settingOfHosts = Effect.gen(function* () {
  const files = yield* (yield* PatchFiles).current
  const [ofHome, ...ofProfiles] = yield* Effect.forEach(files, ({ file }) => settingIn(file))
  const [ofProfile, other] = new Set(ofProfiles.filter(Boolean))
  // The host applies the home's file after the profile's.
  return ofHome ?? (other ? yield* invalid(registryReason("profilesDisagree")) : ofProfile)
})

/** Undefined if it is switched off. */
export const configuredRegistry = Effect.gen(function* () {
  const typed =
    (yield* Environment).variables["DSH_MCP_REGISTRY"]?.trim() ||
    ((yield* Role) === "host" ? (yield* Settings).registry : yield* settingOfHosts) ||
    OFFICIAL_REGISTRY
  return typed.toLowerCase() === "off" ? undefined : yield* registryAt(typed)
})

export const currentRegistry = Effect.flatMap(configuredRegistry, (registry) =>
  registry ? Effect.succeed(registry) : invalid(registryReason("off")),
)

export const copyFileOf = ({ address }: Registry) =>
  Environment.useSync(({ stateDir }) => path.join(stateDir, "registries", `${digest(address)}.bin`))

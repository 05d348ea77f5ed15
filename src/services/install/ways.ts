import * as Effect from "effect/Effect"
import type { Reason } from "../../domain/reason.ts"
import { type Listing, type Way, WayKind } from "../../domain/registry.ts"
import { registryReason } from "../../domain/reasons/registry.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { oneLine } from "../registry/prose.ts"
import { OFFICIAL, type Package, type Published, type Remote } from "../registry/server-json.ts"

export type RunnerKind = "npm" | "pypi" | "oci"

interface Runner {
  /** The first that is installed is used. */
  readonly programs: readonly [string, ...Array<string>]
  readonly comesWith: string
  /** Also keeps a name from passing for a flag, a path or an address. */
  readonly identifier: RegExp
  readonly exactVersion: RegExp
}

const RUNNERS: Record<RunnerKind, Runner> = {
  npm: {
    programs: ["npx"],
    comesWith: "Node.js",
    identifier: /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/i,
    exactVersion: /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/,
  },
  pypi: {
    programs: ["uvx", "pipx"],
    comesWith: "uv",
    identifier: /^[a-z\d][\w.-]*(?:\[[\w,-]+\])?$/i,
    exactVersion: /^v?\d(?!.*\.x\b)[\w.!+-]*$/,
  },
  oci: {
    programs: ["docker", "podman"],
    comesWith: "Docker",
    identifier: /^[a-z\d][\w./:-]*(?:@sha256:[\da-f]{64})?$/i,
    exactVersion: /^\w[\w.-]*$/,
  },
}

const KINDS = new Map<string, RunnerKind | "bundle">([
  ["npm", "npm"],
  ["pypi", "pypi"],
  ["oci", "oci"],
  ["mcpb", "bundle"],
])

export interface PackageWay {
  readonly kind: RunnerKind
  readonly listed: Package
  readonly program: string
  /** The package with its version, as the program takes it. */
  readonly pin: string
}

/** A way, with the part of the listing that it comes from. */
export type Source =
  | PackageWay
  | { readonly kind: "bundle"; readonly listed: Package }
  | { readonly kind: "remote"; readonly listed: Remote }
  | { readonly kind: "other" }

export interface ListedWay {
  readonly way: Way
  readonly source: Source
}

type Draft = Pick<Way, "runs" | "obstacle"> & { readonly source: Source }

const HAS_TAG = /:[^/]*$/

function pinOf(kind: RunnerKind, program: string, identifier: string, version: string): string {
  if (kind === "oci") return HAS_TAG.test(identifier) || !version ? identifier : `${identifier}:${version}`
  return `${identifier}${program === "pipx" ? "==" : "@"}${version}`
}

const packageWay = Effect.fnUntraced(function* (kind: RunnerKind, listed: Package, serverVersion: string) {
  const files = yield* Files
  const { programs, comesWith, identifier, exactVersion } = RUNNERS[kind]
  const [installed] = yield* Effect.filter(programs, (each) => Effect.map(files.which(each), Boolean))
  const program = installed ?? programs[0]
  // An image has its version in its name, if at all.
  const version = listed.version || (kind === "oci" ? "" : serverVersion)
  const pin = pinOf(kind, program, listed.identifier, version)
  const obstacles = [
    !identifier.test(listed.identifier) && registryReason("badIdentifier"),
    version !== "" && !exactVersion.test(version) && registryReason("noExactVersion"),
    (listed.transport?.type || "stdio") !== "stdio" && registryReason("servesHttp"),
    !installed && registryReason("needsProgram", programs[0], comesWith),
  ]
  const source = { kind, listed, program, pin }
  return { source, runs: `${program} ${pin}`, obstacle: firstOf(obstacles) } satisfies Draft
})

const firstOf = (obstacles: ReadonlyArray<Reason | false>): Reason | undefined =>
  obstacles.find((each) => each !== false)

const SYSTEMS = { linux: /linux/, darwin: /darwin|mac-?os|osx|apple/, win32: /(?<!dar)win(?:dows|32|64|\b)/ }
const PROCESSORS = { x64: /x64|x86.64|amd64/, arm64: /arm64|aarch64/ }

/** A server with a bundle for each system tells them apart only by the ends of their files' names. */
function isForAnother(signs: Readonly<Record<string, RegExp>>, own: string, url: string): boolean {
  const ending = url.toLowerCase().split(/[/-]/).slice(-4).join("-")
  return Object.values(signs).some((sign) => sign.test(ending)) && !signs[own]?.test(ending)
}

function bundleWay(listed: Package, platform: string, hasSiblings: boolean): Draft {
  const { identifier, fileSha256 } = listed
  const isForeign = isForAnother(SYSTEMS, platform, identifier) || isForAnother(PROCESSORS, process.arch, identifier)
  const obstacle = firstOf([
    !(/^https?:\/\//.test(identifier) && URL.canParse(identifier)) && registryReason("badIdentifier"),
    !/^[\da-f]{64}$/i.test(fileSha256 ?? "") && registryReason("noHash"),
    hasSiblings && isForeign && registryReason("otherSystem"),
  ])
  return { source: { kind: "bundle", listed }, runs: identifier, obstacle }
}

const otherWay = (kind: string, runs: string): Draft => ({
  source: { kind: "other" },
  runs,
  obstacle: registryReason("unknownKind", oneLine(kind, 32)),
})

function remoteWay(listed: Remote): Draft {
  const { type, url } = listed
  if (type !== "streamable-http" && type !== "sse") return otherWay(type, url)
  const obstacle = /^(?:https?:\/\/\S+|\{\w+\}\S*)$/.test(url) ? undefined : registryReason("badIdentifier")
  return { source: { kind: "remote", listed }, runs: url, obstacle }
}

const MAX_WAYS = 32

/** The preferred one first: by the order of `WayKind`, among those that can run here. */
export const waysOf = Effect.fnUntraced(function* ({ server }: Published) {
  const { platform } = yield* Environment
  const packages = (server.packages ?? []).slice(0, MAX_WAYS)
  const bundles = packages.filter(({ registryType }) => registryType === "mcpb").length
  const ofPackages = yield* Effect.forEach(packages, (listed): Effect.Effect<Draft, never, Files> => {
    const kind = KINDS.get(listed.registryType)
    if (kind === "bundle") return Effect.succeed(bundleWay(listed, platform, bundles > 1))
    return kind
      ? packageWay(kind, listed, server.version)
      : Effect.succeed(otherWay(listed.registryType, listed.identifier))
  })
  const remotes = (server.remotes ?? [])
    .slice(0, MAX_WAYS)
    .sort((a, b) => Number(a.type === "sse") - Number(b.type === "sse"))
  const drafts = [...ofPackages, ...remotes.map(remoteWay)]
  return WayKind.literals
    .flatMap((kind) =>
      drafts
        .filter(({ source }) => source.kind === kind)
        .map(({ source, runs, obstacle }, at): ListedWay => ({
          source,
          way: { id: at === 0 ? kind : `${kind}-${at + 1}`, kind, runs: oneLine(runs), obstacle },
        })),
    )
    .sort((a, b) => Number(a.way.obstacle !== undefined) - Number(b.way.obstacle !== undefined))
})

/** Only an HTTP address may become a link. */
export function linkOf(address: string | null | undefined): string | undefined {
  const url = URL.parse(address ?? "")
  return url && /^https?:$/.test(url.protocol) && !url.username ? url.href.slice(0, 300) : undefined
}

export function listingOf({ server, _meta }: Published, ways: ReadonlyArray<ListedWay>): Listing {
  const { status, statusMessage } = _meta?.[OFFICIAL] ?? {}
  return {
    name: server.name,
    publisher: server.name.slice(0, server.name.indexOf("/")),
    title: oneLine(server.title, 100) || undefined,
    description: oneLine(server.description),
    version: oneLine(server.version, 64),
    deprecated: status === "deprecated",
    statusMessage: oneLine(statusMessage) || undefined,
    source: linkOf(server.repository?.url),
    ways: ways.map(({ way }) => way),
  }
}

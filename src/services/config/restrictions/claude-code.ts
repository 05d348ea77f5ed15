import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import type { Entry } from "../../../domain/entry.ts"
import { covers } from "../globs.ts"
import { child } from "../shape.ts"
import { asListed, everyAt, itemsOf, type Restrictions, textsAt, textsOf, toolsUnder } from "./restriction.ts"

/** An item of `allowedMcpServers` or `deniedMcpServers` names a server, its whole command line or its address. */
function describes(item: unknown, { declaredName, config }: Entry): boolean {
  if (child(item, "serverName") === declaredName) return true
  if ("command" in config)
    return isDeepStrictEqual(child(item, "serverCommand"), [config.command, ...(config.args ?? [])])
  const plain = (url: string): string => url.replace(/\/$/, "")
  const spellings = "url" in config ? [config.url, config.url.replace(/\?.*/, "")] : []
  return textsOf(child(item, "serverUrl")).some((glob) =>
    spellings.some((url) => covers(glob, url) || covers(plain(glob), plain(url))),
  )
}

/** Once the list has a command or an address, a name no longer admits a server of that kind. */
function isAdmitted(allowed: ReadonlyArray<unknown>, entry: Entry): boolean {
  const ofItsKind = allowed.filter((item) => child(item, "url" in entry.config ? "serverUrl" : "serverCommand"))
  return (ofItsKind.length > 0 ? ofItsKind : allowed).some((item) => describes(item, entry))
}

/** GitHub Copilot CLI has `disabledMcpServers` too. */
export const claudeCode: Restrictions = (entry, settings, file) => {
  const server = `mcp__${asListed(entry.declaredName)}`
  const tools = (rule: string): ReadonlyArray<string> =>
    toolsUnder(
      `${server}__`,
      textsAt(settings, "permissions", rule).map((glob) => (glob === server ? `${server}__*` : glob)),
    )
  const switchedOff = [
    ...textsAt(settings, "disabledMcpServers"),
    ...(path.basename(file) === ".mcp.json" ? textsAt(settings, "disabledMcpjsonServers") : []),
  ]
  const allowed = everyAt(settings, "allowedMcpServers")
  const off =
    switchedOff.includes(entry.declaredName) ||
    everyAt(settings, "deniedMcpServers").some((list) => itemsOf(list).some((item) => describes(item, entry))) ||
    (allowed.length > 0 && !isAdmitted(allowed.flatMap(itemsOf), entry))
  return [{ off, deny: tools("deny"), ask: tools("ask") }]
}

import path from "node:path"
import * as Effect from "effect/Effect"
import { type Entry, type EntryConfig, transportOf } from "../../domain/entry.ts"
import type { Exported, ExportFile } from "../../domain/export.ts"
import type { Reason } from "../../domain/reason.ts"
import type { SomeServers } from "../../domain/requests.ts"
import { maskSecrets, replaceSecrets } from "../../domain/secrets.ts"
import { exportReason } from "../../domain/reasons/export.ts"
import type { Server } from "../desired/server.ts"
import { Environment } from "../ports/environment.ts"
import { serversOf, snapshotOf } from "../projects/lookup.ts"
import { toolsOf } from "../projects/snapshot.ts"
import { Redactor } from "../secrets/redactor.ts"
import { variableName } from "../secrets/stash.ts"

function withoutSecrets({ name, config }: Entry, inVault: ReadonlyArray<string>): EntryConfig {
  const variables = new Map<string, string>()
  function refer(secret: string, hint: string): string {
    const plain = variableName("MCP", name, hint)
    const variable =
      variables.get(secret) ?? ([...variables.values()].includes(plain) ? `${plain}_${variables.size + 1}` : plain)
    variables.set(secret, variable)
    return `\${${variable}}`
  }
  const { description } = maskSecrets(config, inVault)
  return { ...replaceSecrets(config, refer, inVault), ...(description && { description }) }
}

/** The servers as a file for another client, or in our own spelling. */
export const exportFile = Effect.fnUntraced(function* ({ client, ...request }: ExportFile) {
  const { root, problems, byName } = yield* snapshotOf(request)
  const { userHome, variables } = yield* Environment
  const isMask = ({ config }: Server): boolean => transportOf(config) === "none"
  const all = (yield* serversOf(request)).filter(({ server }) => request.names?.length || !isMask(server))

  // An entry that is off awaits no approval here, but another client might start it.
  function whyLeftOut(server: Server): Reason | undefined {
    if (isMask(server)) return exportReason("masked", server.layer.file)
    if (!server.isTrusted) return exportReason("unapproved")
    return "plugin" in server.config ? exportReason("onlyHere") : undefined
  }
  const unusable = request.names?.length ? [] : problems.filter(({ server }) => !server || !byName.has(server))
  const notes = [
    ...unusable.map(({ server, file, message }) => ({
      server: server ?? file,
      message: exportReason("malformed", message),
    })),
    ...all.flatMap(({ server }) => {
      const message =
        whyLeftOut(server) ?? (server.endpoint?.confirm && exportReason("confirmLost", server.endpoint.label))
      return message ? [{ server: server.name, message }] : []
    }),
  ]
  const inVault = (yield* Redactor).vaulted()
  const entries = all
    .filter(({ server }) => !whyLeftOut(server))
    .map((bound) => {
      const { name, declaredName } = bound.server
      return {
        name,
        declaredName,
        config: withoutSecrets(bound.server, inVault),
        known: [...toolsOf(bound).byName.keys()],
      }
    })

  if (client) {
    const { forClient } = yield* Effect.promise(() => import("./export/for-client.ts"))
    const places = { root, userHome, separator: path.sep, node: process.execPath }
    const exported = yield* forClient(client, entries, places, variables)
    return { ...exported, notes: [...notes, ...exported.notes] } satisfies Exported
  }
  const document = { mcpServers: Object.fromEntries(entries.map(({ name, config }) => [name, config])) }
  const text = `${JSON.stringify(document, null, 2)}\n`
  return { file: "mcp.json", text, document, servers: entries.map(({ name }) => name), notes } satisfies Exported
})

export const exportServers = (request: SomeServers) => Effect.map(exportFile(request), ({ document }) => document)

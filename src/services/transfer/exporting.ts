import * as Effect from "effect/Effect"
import { transportOf } from "../../domain/entry.ts"
import type { SomeServers } from "../../domain/requests.ts"
import { replaceSecrets } from "../../domain/secrets.ts"
import { variableName } from "../secrets/stash.ts"
import { serversOf } from "../projects/lookup.ts"

export const exportServers = Effect.fnUntraced(function* (request: SomeServers) {
  const servers = (yield* serversOf(request)).filter(
    ({ server }) => !["none", "plugin"].includes(transportOf(server.config)),
  )
  const entries = servers.map(({ server: { name, config } }) => {
    const variables = new Map<string, string>()
    const shareable = replaceSecrets(config, (secret, hint) => {
      const plain = variableName("MCP", name, hint)
      const variable =
        variables.get(secret) ?? ([...variables.values()].includes(plain) ? `${plain}_${variables.size + 1}` : plain)
      variables.set(secret, variable)
      return `\${${variable}}`
    })
    return [name, shareable]
  })
  return { mcpServers: Object.fromEntries(entries) }
})

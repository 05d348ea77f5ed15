import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { isReadOnly } from "../../domain/catalog.ts"
import { type CallRefused, refused } from "../../domain/errors.ts"
import { callReason } from "../../domain/reasons/call.ts"
import type { Server } from "../desired/server.ts"
import type { Target } from "../projects/calls.ts"
import type { Plan } from "./view.ts"

export interface Switches {
  /** A model step begins. Gives what the model is to be told. */
  begin(plan: Plan): ReadonlyArray<string>
  /** Refuses a change that was planned for another endpoint. */
  check(target: Target): Effect.Effect<void, CallRefused>
}

/** Changes at every switch, and when a variable gives the same endpoint another address or account. */
const destinationOf = (server: Server | undefined): string | undefined =>
  server?.endpoint && `${server.endpoint.switchId} ${Result.getOrUndefined(server.spec)?.catalogKey}`

/** Which endpoint of each connection an agent's current step was planned for. A resumed agent may recall another. */
export function trackSwitches(isResumed: boolean): Switches {
  let planned = new Map<string, Server>()
  return {
    begin({ visibleServers, snapshot }) {
      const before = planned
      planned = new Map(visibleServers.flatMap(({ server }) => (server.endpoint ? [[server.name, server]] : [])))
      return snapshot.connections.flatMap(({ name, endpoints }) => {
        const [was, now] = [before.get(name), planned.get(name)]
        if (!now?.endpoint || destinationOf(was) === destinationOf(now)) return []
        const label = JSON.stringify(now.endpoint.label)
        if (was)
          return [
            `The user switched ${name} to the endpoint ${label}. What you read from it earlier may not hold there.`,
          ]
        return endpoints.length > 1 || isResumed ? [`The active endpoint of ${name} is ${label}.`] : []
      })
    },

    check({ server, serverTool }) {
      const { name, endpoint, layer } = server
      if (isReadOnly(serverTool.tool) || destinationOf(planned.get(name)) === destinationOf(server)) return Effect.void
      // A connection that is removed leaves its name to an entry that it shadowed.
      const label = JSON.stringify(endpoint?.label ?? layer.file)
      // Nothing is known of a step that began before the connection was added, or before a reload.
      return refused(callReason("switched", name, label, planned.has(name)))
    },
  }
}

import * as Effect from "effect/Effect"
import type { CallRefused } from "../../domain/errors.ts"
import { destinationOf, type Server } from "../desired/server.ts"
import { mayFollow, switchedAway, type Target } from "../projects/calls.ts"
import type { Plan } from "./view.ts"

export interface Switches {
  /** A model step begins. Gives what the model is to be told. */
  begin(plan: Pick<Plan, "snapshot" | "visibleServers">): ReadonlyArray<string>
  /** Refuses a change that was planned for another target. */
  check(target: Pick<Target, "server" | "serverTool">): Effect.Effect<void, CallRefused>
}

function noticeOf(was: Server, now: Server): string {
  const what = now.endpoint
    ? `The user switched ${now.name} to the endpoint ${JSON.stringify(now.endpoint.label)}.`
    : was.id === now.id
      ? `The command, the address or a variable of the MCP server ${now.name} has changed.`
      : `The MCP server ${now.name} is now another one: the entry in ${now.layer.file}, no longer that in ${was.layer.file}.`
  return `${what} What you read from it earlier may not hold there.`
}

/** Which target an agent takes each server's name to mean. A resumed agent may recall another endpoint. */
export function trackSwitches(isResumed: boolean): Switches {
  // A name stays while its server is gone, since the model may well go on using it.
  const known = new Map<string, Server>()
  // After a reload, a step may be under way whose plan we never saw.
  let isPlanKnown = !isResumed
  return {
    begin({ visibleServers, snapshot }) {
      isPlanKnown = true
      return visibleServers.flatMap(({ server: now }) => {
        const { name, endpoint } = now
        const was = known.get(name)
        if (destinationOf(now) === undefined) return []
        known.set(name, now)
        if (was) return destinationOf(was) === destinationOf(now) ? [] : [noticeOf(was, now)]
        const connection = endpoint && snapshot.connections.find((each) => each.name === name)
        const isWorthSaying = connection && (connection.endpoints.length > 1 || isResumed)
        return isWorthSaying ? [`The active endpoint of ${name} is ${JSON.stringify(endpoint.label)}.`] : []
      })
    },

    check({ server, serverTool }) {
      if (mayFollow(serverTool)) return Effect.void
      const was = known.get(server.name)
      if (was) return destinationOf(was) === destinationOf(server) ? Effect.void : switchedAway(server)
      // A new server is the only thing that its name can have meant, but a new connection has several endpoints.
      return isPlanKnown && !server.endpoint ? Effect.void : switchedAway(server, false)
    },
  }
}

import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Role } from "../../domain/settings.ts"
import { Projects } from "../projects/projects.ts"
import { StatusFiles } from "../status/status-files.ts"
import { reportsOf } from "./reports.ts"

const leaveStatus = Effect.gen(function* () {
  const servers = (yield* Projects).snapshots().flatMap((snapshot) => snapshot.servers)
  const tried = servers.filter(({ upstream }) => upstream?.state().wasTried)
  if ((yield* Role) === "command" && tried.length > 0) yield* (yield* StatusFiles).signOff(reportsOf(tried))
})

/** What a command has found out about a server stays as its last known status. */
export const layerLastStatus = Layer.effectDiscard(Effect.addFinalizer(() => leaveStatus))

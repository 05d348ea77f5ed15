import * as Effect from "effect/Effect"
import { progressOf } from "../domain/packages.ts"
import type { Management } from "../services/management/management.ts"
import { listed, locale, t } from "./terminal/locale.ts"
import { tell, withoutProgress, withProgress } from "./terminal/output.ts"

/** As `withProgress`. It also says which packages the servers wait for, and on a terminal how far each has come. */
export const withInstalls =
  (label: string, management: Management["Service"], names: ReadonlyArray<string> | undefined) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> => {
    const announced = new Set<string>()
    let shown = label
    const look = Effect.gen(function* () {
      // A name that is wrong fails the work itself.
      const installs = yield* Effect.orElseSucceed(management.packages.installing({ names }), () => [])
      shown = listed(installs.map((each) => `${each.package} (${progressOf(each)[locale]})`)) || label
      for (const { package: name } of installs.filter((each) => !announced.has(each.package))) {
        announced.add(name)
        yield* withoutProgress(tell([t(`Installing ${name}…`, `正在安装 ${name}…`)]))
      }
    })
    return Effect.raceFirst(work, Effect.forever(Effect.delay(look, "250 millis"))).pipe(withProgress(() => shown))
  }

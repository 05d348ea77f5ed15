import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import type { Scope } from "effect/Scope"
import { RestChecks } from "../checks/rest-checks.ts"
import { PendingLogins } from "../login/pending-logins.ts"
import { layerLastStatus } from "../monitor/last-status.ts"
import { Mirrors } from "../registry/mirrors.ts"
import { OpenQuestions } from "../running/open-questions.ts"
import { PatchFiles } from "../transfer/patch-files.ts"

/** Each export of these modules is an action. A module is loaded when the first of them is asked for. */
const FEATURES = {
  inspection: () => import("../inspection/actions.ts"),
  live: () => import("../inspection/events.ts"),
  diagnosis: () => import("../inspection/doctor.ts"),
  qmt: () => import("../qmt/actions.ts"),
  running: () => import("../running/actions.ts"),
  history: () => import("../inspection/history.ts"),
  review: () => import("../inspection/review.ts"),
  trials: () => import("../running/trials.ts"),
  packages: () => import("../packages/actions.ts"),
  editing: () => import("../editing/actions.ts"),
  connections: () => import("../endpoints/actions.ts"),
  trust: () => import("../editing/trust.ts"),
  approvals: () => import("../editing/grants.ts"),
  secrets: () => import("../editing/secrets.ts"),
  login: () => import("../login/actions.ts"),
  // It has no route: the API must not hand out its own token.
  token: () => import("../login/token-actions.ts"),
  transfer: () => import("../transfer/actions.ts"),
  registry: () => import("../install/finding.ts"),
  install: () => import("../install/actions.ts"),
  releases: () => import("../install/releases.ts"),
}

type Modules = { [Feature in keyof typeof FEATURES]: Awaited<ReturnType<(typeof FEATURES)[Feature]>> }
type Action = (...args: ReadonlyArray<never>) => Effect.Effect<unknown, unknown, unknown>
type AnyAction = { [Feature in keyof Modules]: Modules[Feature][keyof Modules[Feature]] }[keyof Modules]
type Services = Exclude<Effect.Services<ReturnType<AnyAction>>, Scope>

/** An action that has its services, and a scope of its own. */
type Ready<F> = F extends (...args: infer Args) => Effect.Effect<infer A, infer E, unknown>
  ? (...args: Args) => Effect.Effect<A, E>
  : never

type Actions = {
  readonly [Feature in keyof Modules]: { readonly [Name in keyof Modules[Feature]]: Ready<Modules[Feature][Name]> }
}

function actionsWith(services: Context.Context<Services>): Actions
function actionsWith(services: Context.Context<Services>): object {
  const actionOf =
    (load: () => Promise<Readonly<Record<string, Action>>>, name: string): Action =>
    (...args) =>
      Effect.promise(load).pipe(
        Effect.flatMap((actions) => actions[name]?.(...args) ?? Effect.die(`There is no action named ${name}.`)),
        Effect.scoped,
        Effect.provideContext(services),
      )
  // The names are not known until a module is loaded, so a proxy stands in for each.
  return Record.map(FEATURES, (load) => new Proxy({}, { get: (_target, name: string) => actionOf(load, name) }))
}

/** Everything that a user can ask for, by feature. The CLI, the HTTP API and the model's tool all come through here. */
export class Management extends Context.Service<Management, Actions>()("switchboard/Management") {
  static readonly layer = Layer.effect(Management, Effect.map(Effect.context<Services>(), actionsWith)).pipe(
    Layer.provide([
      RestChecks.layer,
      PatchFiles.layer,
      PendingLogins.layer,
      OpenQuestions.layer,
      Mirrors.layer,
      layerLastStatus,
    ]),
  )
}

import * as Effect from "effect/Effect"
import { invalid } from "../../domain/errors.ts"
import type { Install, PlanInstall } from "../../domain/install.ts"
import { valuesOf } from "../../domain/fill-recipe.ts"
import type { Author } from "../../domain/requests.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { add } from "../editing/entries.ts"
import { planned } from "./plan.ts"
import { saveInstall } from "./saving.ts"

/** What an install would do, and what it has to ask for. It adds nothing and runs nothing. */
export const plan = (request: PlanInstall) => Effect.map(planned(request), ({ plan }) => plan)

export const install = Effect.fnUntraced(function* (request: Install, author: Author) {
  const { cwd, scope = "user", format, secretsLater = false } = request
  const { plan, candidate } = yield* planned({ ...request, download: true })
  const { prepared } = candidate
  if (!prepared || (request.revision ?? plan.revision) !== plan.revision)
    return yield* invalid(installReason("changed", plan.listing.name))
  const values = yield* Effect.mapError(Effect.fromResult(valuesOf(prepared.recipe, request.values ?? {})), invalid)
  return yield* saveInstall(
    { server: plan.name, candidate: { ...candidate, prepared }, values, secretsLater, cwd, scope: plan.scope },
    (config) => add({ cwd, scope, format, name: request.name ?? plan.name, config }, author),
  )
})

import * as Effect from "effect/Effect"
import type { HttpServerRequest } from "effect/http/HttpServerRequest"
import * as HttpServerResponse from "effect/http/HttpServerResponse"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import * as HttpApiMiddleware from "effect/http-api/HttpApiMiddleware"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import { exactly } from "../domain/arguments.ts"
import { invalid } from "../domain/errors.ts"
import type { CallFilter } from "../domain/history.ts"
import type { Overview } from "../domain/overview.ts"
import type { Author, CallTool, InProject } from "../domain/requests.ts"
import { MASK, replaceInText } from "../domain/secrets.ts"
import { apiReason } from "../domain/reasons/api.ts"
import type { Management } from "../services/management/management.ts"
import { memoize } from "../services/memoize.ts"
import { Api, ExplainBadRequest } from "./api.ts"
import { API_PREFIX } from "./prefix.ts"

const LISTED_CALLS = 100

type Input<Request> = { readonly query: Request } | { readonly payload: Request }

type Handlers<Feature> = {
  [Name in keyof Feature]: Feature[Name] extends (request: infer Request, author: Author) => infer Answer
    ? (input: unknown extends Request ? unknown : Input<Request>) => Answer
    : never
}

/** Has each endpoint of a group answered by the action of the same name. Whoever reaches the API is the user. */
function forward<Group extends { readonly endpoints: object }, Feature>(
  group: Group,
  feature: Feature,
): Handlers<Pick<Feature, keyof Feature & keyof Group["endpoints"]>>
function forward(
  { endpoints }: { readonly endpoints: object },
  feature: Readonly<Record<string, (request: unknown, author: Author) => unknown>>,
): object {
  return Record.map(
    { ...endpoints },
    (_endpoint, name: string) => (input: { query?: unknown; payload?: unknown }) =>
      feature[name]?.(input.payload ?? input.query, "user"),
  )
}

/** It is JSON already, and encoding hundreds of servers through the schema would take longer than all the rest. */
const responseOf = memoize((overview: Overview) => HttpServerResponse.jsonUnsafe(overview))

const explainBadRequest = HttpApiMiddleware.layerSchemaErrorTransform(ExplainBadRequest, (error) => {
  if (error.kind === "Body" || error.kind === "ResponseHeaders") return Effect.die(error)
  const detail = replaceInText(error.cause.message, () => MASK)
  return Effect.fail(invalid(apiReason("badRequest", detail)))
})

export function layerApi(actions: Management["Service"]) {
  const group = HttpApiBuilder.group
  const handlersOf = <Name extends keyof typeof Api.groups>(name: Name) => forward(Api.groups[name], actions[name])
  const overview = ({ query }: { readonly query: InProject }) =>
    Effect.map(actions.inspection.overview(query), responseOf)
  // Encoding through the schema would lose the digits of a long number among the arguments.
  const calls = ({ query }: { readonly query: CallFilter }) =>
    Effect.map(actions.history.calls({ ...query, limit: query.limit ?? LISTED_CALLS }), (list) =>
      HttpServerResponse.jsonUnsafe(list),
    )
  // Only the body's text tells whether parsing it rounded a number.
  const call = Effect.fnUntraced(function* (input: {
    readonly payload: CallTool
    readonly request: HttpServerRequest
  }) {
    const body = yield* Effect.orDie(input.request.text)
    return yield* actions.running.call(yield* exactly(body, input.payload))
  })
  return HttpApiBuilder.layer(Api, { openapiPath: `${API_PREFIX}/openapi.json` }).pipe(
    Layer.provide([
      group(Api, "inspection", (all) => all.handleAll({ ...handlersOf("inspection"), overview })),
      group(Api, "live", (all) => all.handleAll(handlersOf("live"))),
      group(Api, "diagnosis", (all) => all.handleAll(handlersOf("diagnosis"))),
      group(Api, "qmt", (all) => all.handleAll(handlersOf("qmt"))),
      group(Api, "running", (all) => all.handleAll({ ...handlersOf("running"), call })),
      group(Api, "history", (all) => all.handleAll({ ...handlersOf("history"), calls })),
      group(Api, "review", (all) => all.handleAll(handlersOf("review"))),
      group(Api, "trials", (all) => all.handleAll(handlersOf("trials"))),
      group(Api, "packages", (all) => all.handleAll(handlersOf("packages"))),
      group(Api, "editing", (all) => all.handleAll(handlersOf("editing"))),
      group(Api, "connections", (all) => all.handleAll(handlersOf("connections"))),
      group(Api, "trust", (all) => all.handleAll(handlersOf("trust"))),
      group(Api, "approvals", (all) => all.handleAll(handlersOf("approvals"))),
      group(Api, "secrets", (all) => all.handleAll(handlersOf("secrets"))),
      group(Api, "login", (all) => all.handleAll(handlersOf("login"))),
      group(Api, "transfer", (all) => all.handleAll(handlersOf("transfer"))),
      group(Api, "registry", (all) => all.handleAll(handlersOf("registry"))),
      group(Api, "install", (all) => all.handleAll(handlersOf("install"))),
      group(Api, "releases", (all) => all.handleAll(handlersOf("releases"))),
    ]),
    Layer.provide(explainBadRequest),
  )
}

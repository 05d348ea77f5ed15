import * as HttpApi from "effect/http-api/HttpApi"
import * as HttpApiMiddleware from "effect/http-api/HttpApiMiddleware"
import * as OpenApi from "effect/http-api/OpenApi"
import { InvalidInput } from "../domain/errors.ts"
import { API_PREFIX } from "./prefix.ts"
import * as routes from "./routes.ts"

/** Turns a request that does not fit its schema into an `InvalidInput` that names the field. */
export class ExplainBadRequest extends HttpApiMiddleware.Service<ExplainBadRequest>()("switchboard/ExplainBadRequest", {
  error: InvalidInput,
}) {}

const { inspection, ...others } = routes

export class Api extends HttpApi.make("switchboard")
  .add(inspection, ...Object.values(others))
  .middleware(ExplainBadRequest)
  .prefix(API_PREFIX)
  // A misspelt field would leave its default, which for `label` or `names` is all.
  .annotate(HttpApi.PayloadParseOptions, { onExcessProperty: "error" })
  .annotate(OpenApi.Title, "dsh-mcp-switchboard") {}

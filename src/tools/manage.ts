import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { JsonObject } from "../domain/catalog.ts"
import { described } from "../domain/own-tools.ts"
import { defineTool, type OwnTool } from "./tool.ts"

const Input = Schema.Struct({
  action: Schema.Literals([
    "list",
    "get",
    "tools",
    "test",
    "add",
    "update",
    "remove",
    "enable",
    "disable",
    "find",
    "install",
    "import",
    "export",
    "migrate",
  ]),
  name: Schema.optionalKey(described(Schema.String, "For import and export, a client such as cursor.")),
  config: Schema.optionalKey(
    described(
      JsonObject,
      "For add and update, the whole entry: {command, args?, env?} or {url, headers?}. ${VAR} reads a secret.",
    ),
  ),
  set: Schema.optionalKey(described(JsonObject, 'For update, only these fields: {"env.A": "b", "cwd": null}.')),
  newName: Schema.optionalKey(Schema.String),
  query: Schema.optionalKey(Schema.String),
  values: Schema.optionalKey(described(JsonObject, "For install, its inputs. Never a secret.")),
  scope: Schema.optionalKey(
    described(Schema.Literals(["user", "project", "local"]), "Default user. local: this user, this project."),
  ),
  override: Schema.optionalKey(Schema.Boolean),
})
export type ManageInput = typeof Input.Type

export const manageTool: OwnTool = defineTool({
  name: "mcp_manage",
  description:
    "See and change the user's MCP servers. list gives each one's state and any failure. find searches the MCP Registry for one to install. Every change asks the user.",
  input: Input,
  isReadOnly: ({ action }) => ["list", "get", "tools", "find", "export"].includes(action),
  run: (input, context) =>
    Effect.promise(() => import("./manage-actions.ts")).pipe(
      Effect.flatMap(({ manage }) => manage(input, context)),
      Effect.map(Result.succeed),
    ),
})

import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../domain/catalog.ts"
import type { DocsConfig, EntryConfig, RemoteConfig, StdioConfig } from "../../domain/entry.ts"
import { type Pair, type Parsed, parsePairs, wrong } from "../state/parse.ts"
import type { Marked } from "./marks.ts"
import { filled, type OptionsDraft, optionsDraftOf, optionsOf } from "./options.ts"

/** An entry as its form holds it. */
export interface Draft {
  readonly name: string
  readonly kind: "command" | "url" | "docs"
  readonly command: string
  readonly args: ReadonlyArray<string>
  readonly env: ReadonlyArray<Pair>
  readonly cwd: string
  readonly url: string
  readonly type: RemoteConfig["type"]
  readonly headers: ReadonlyArray<Pair>
  /** `oauth.resource`. */
  readonly resource: string
  readonly docs: string
  readonly description: string
  readonly options: OptionsDraft
  readonly notSecret: ReadonlyArray<string>
  readonly marked: Marked
}

export function draftOf(config: EntryConfig | undefined, name: string = ""): Draft {
  const fields: Partial<StdioConfig & RemoteConfig & DocsConfig> = config ?? {}
  const { command = "", args = [], env = {}, cwd = "", url = "", type, headers = {}, docs = "", ...rest } = fields
  const { description = "", notSecret = [], ...options } = rest
  const { resource = "", ...login } = options.oauth || {}
  const oauth = resource === "" ? options.oauth : Object.keys(login).length > 0 ? login : undefined
  const { oauth: _whole, ...others } = options
  return {
    name,
    kind: url ? "url" : docs ? "docs" : "command",
    command,
    args,
    env: Object.entries(env),
    cwd,
    url,
    type,
    headers: Object.entries(headers),
    resource: String(resource),
    docs,
    description,
    options: optionsDraftOf({ ...others, ...(oauth !== undefined && { oauth }) }),
    notSecret,
    marked: new Map(),
  }
}

function targetOf({ kind, command, args, env, cwd, url, type, headers, docs }: Draft): Parsed<JsonObject> {
  switch (kind) {
    case "command":
      return Effect.map(parsePairs("env", env), (env) => ({ command: command.trim(), args, env, cwd: cwd.trim() }))
    case "url":
      return Effect.map(parsePairs("headers", headers), (headers) => ({ type, url: url.trim(), headers }))
    case "docs":
      return Effect.succeed({ docs: docs.trim() })
  }
}

/** The values that may be secrets, as far as they are typed. */
export function valuesOf({ kind, command, args, env, url, headers, notSecret }: Draft): EntryConfig {
  const named = (pairs: ReadonlyArray<Pair>) => Object.fromEntries(pairs.map(([key, value]) => [key.trim(), value]))
  const targets = {
    command: { command, args, env: named(env) },
    url: { url: url.trim(), headers: named(headers) },
    docs: {},
  }
  return { ...targets[kind], notSecret }
}

export const configOf = Effect.fnUntraced(function* (draft: Draft) {
  const target = yield* targetOf(draft)
  const config = {
    ...filled({ ...target, description: draft.description, notSecret: draft.notSecret }),
    ...(yield* optionsOf(draft.options)),
  }
  const resource = draft.kind === "url" && draft.resource.trim()
  if (!resource) return config
  const { oauth = {} } = config
  if (!Predicate.isObject(oauth))
    return yield* wrong("resource", "OAuth is off for this entry.", "这项配置已关闭 OAuth。")
  return { ...config, oauth: { ...oauth, resource: resource !== "false" && resource } }
})

import * as Schema from "effect/Schema"
import { type Localized, say } from "./localized.ts"

// What the interfaces show of secrets: their names and whose they are, never a value.

/** `project` and `user` are secrets in the vault, and `host` is the host's credentials. */
export const ValueSource = Schema.Literals(["project", "environment", "user", "host", "unset", "unknown"])
export type ValueSource = typeof ValueSource.Type

export const VariableSource = Schema.Struct({ name: Schema.String, from: ValueSource })
export type VariableSource = typeof VariableSource.Type

export const VALUE_SOURCES: Readonly<Record<ValueSource, Localized>> = {
  project: say("this project's secret", "本项目的密钥"),
  environment: say("the environment", "环境变量"),
  user: say("your own secret", "你的用户级密钥"),
  host: say("the host's credentials", "宿主的凭据"),
  unset: say("not set", "未设置"),
  unknown: say("cannot be read", "无法读取"),
}

export const SecretScope = Schema.Literals(["project", "user"])

export const StoredSecret = Schema.Struct({
  name: Schema.String,
  scope: SecretScope,
  project: Schema.optional(Schema.String),
})
export type StoredSecret = typeof StoredSecret.Type

/** A secret or a login that no known config uses. A login's `name` is the address that it is for. */
export const Unused = Schema.Struct({
  id: Schema.String,
  kind: Schema.Literals(["secret", "login"]),
  name: Schema.String,
  project: Schema.optional(Schema.String),
})
export type Unused = typeof Unused.Type

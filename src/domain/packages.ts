import * as Schema from "effect/Schema"
import { InstallFailed, ServerError } from "./errors.ts"
import { type Localized, say } from "./localized.ts"

/** The npm package that a server declared through npx runs. */
export const PackageStatus = Schema.Struct({
  name: Schema.String,
  version: Schema.String,
  /** The entry names an exact version, so nothing updates it. */
  pinned: Schema.Boolean,
  /** When the registry was last asked, whether or not it answered. */
  checkedAt: Schema.optionalKey(Schema.String.annotate({ format: "date-time" })),
  /** A version that is downloaded, and takes over once no server runs this one. */
  waiting: Schema.optionalKey(Schema.String),
  updateError: Schema.optionalKey(InstallFailed),
})
export type PackageStatus = typeof PackageStatus.Type

/** A download that a start waits for. npm tells no total, so there is only a count. */
export const Installing = Schema.Struct({ package: Schema.String, files: Schema.Int })
export type Installing = typeof Installing.Type

export const PackageUpdate = Schema.Struct({
  /** The server's. */
  name: Schema.String,
  /** `unmanaged`: it does not run from a package that we keep up to date. */
  outcome: Schema.Literals(["updated", "installed", "waiting", "current", "pinned", "unmanaged", "failed"]),
  /** The version before. */
  from: Schema.optional(Schema.String),
  package: Schema.optional(PackageStatus),
  error: Schema.optional(ServerError),
})
export type PackageUpdate = typeof PackageUpdate.Type

export const UPDATE_EVERY_MS = 24 * 3_600_000

export const isUpdateDue = ({ pinned, waiting, checkedAt = "" }: PackageStatus, now: number): boolean =>
  !pinned && (waiting !== undefined || now - (Date.parse(checkedAt) || 0) >= UPDATE_EVERY_MS)

export const progressOf = ({ files }: Installing): Localized =>
  files === 0
    ? say("installing", "安装中")
    : say(`installing, ${files} ${files === 1 ? "file" : "files"}`, `安装中，已获取 ${files} 个文件`)

export function updateSummary({ outcome, from, package: status }: PackageUpdate): Localized {
  const { name, version } = status ?? {}
  switch (outcome) {
    case "updated":
      return say(`${name} is updated from ${from} to ${version}.`, `${name} 已从 ${from} 更新到 ${version}。`)
    case "installed":
      return say(`${name} ${version} is installed.`, `已安装 ${name} ${version}。`)
    case "current":
      return say(`${name} ${version} is up to date.`, `${name} ${version} 已是最新。`)
    case "pinned":
      return say(`${name} stays at ${version}, which the entry names.`, `配置指定了版本，${name} 保持 ${version}。`)
    case "waiting":
      return say(`${name} ${version} is in use.`, `${name} ${version} 正在使用中。`)
    case "unmanaged":
      return say("It does not run from a package that is updated here.", "它不是由本插件更新的包。")
    case "failed":
      return say("The update failed.", "更新失败。")
  }
}

import os from "node:os"
import path from "node:path"
import type { SkippedDocument, WithheldTool } from "../domain/catalog.ts"
import type { EntryConfig, Problem } from "../domain/entry.ts"
import { describeProblem, describeReason } from "../domain/explain.ts"
import type { Change, ServerView, TestResult } from "../domain/overview.ts"
import { reviewReason } from "../domain/reasons/review.ts"
import type { ToolChanges } from "../domain/review.ts"
import { VALUE_SOURCES } from "../domain/secret-views.ts"
import { type PackageStatus, progressOf } from "../domain/packages.ts"
import { packageReason } from "../domain/reasons/package.ts"
import { statusReason } from "../domain/reasons/status.ts"
import { BUSY, type State, STATE_NAMES } from "../domain/status.ts"
import { errorLines } from "./failure.ts"
import { counted, listed, locale, t } from "./terminal/locale.ts"
import {
  bold,
  dim,
  indented,
  type Line,
  type Lines,
  paragraph,
  type Span,
  type Style,
  styled,
  titled,
} from "./terminal/text.ts"

// How the things that several commands show are worded for a person.

export const OK: Span = styled("green", "✓")
export const FAILED: Span = styled("red", "✗")
export const WARNING: Span = styled("yellow", "!")

export const done = (text: string): Line => [OK, " ", text]
export const warning = (text: string): Line => [WARNING, " ", text]

/** `file` as seen from `folder`, if it is inside. */
export function within(folder: string, file: string): string | undefined {
  const relative = path.relative(folder, file)
  return relative.split(path.sep)[0] === ".." || path.isAbsolute(relative) ? undefined : relative
}

/** A path as the user would type it here. */
export function shortPath(file: string): string {
  if (!path.isAbsolute(file)) return file
  const fromHome = within(os.homedir(), file)
  return within(process.cwd(), file) || (fromHome ? path.join("~", fromHome) : file)
}

/** A name that the host does not accept, such as a Chinese one, has a hash in its place, which says nothing alone. */
export const nameOf = ({ name, declaredName }: ServerView): Span =>
  bold(declaredName ? `${name} (${declaredName})` : name)

/** As `2026-01-31 09:05:00`, which is how Swedish writes it. */
export const localTime = (iso: string): string => new Date(iso).toLocaleString("sv")

const STATE_STYLES: Record<State, Style> = {
  disabled: "dim",
  untrusted: "yellow",
  invalid: "red",
  untested: "dim",
  idle: "cyan",
  connecting: "yellow",
  connected: "green",
  unauthorized: "red",
  disconnected: "red",
}

export function stateOf({
  state,
  busy,
  installing,
  shadowedBy,
}: Pick<ServerView, "state" | "busy" | "installing" | "shadowedBy">): Span {
  if (shadowedBy) return dim(t("shadowed", "被覆盖"))
  if (installing) return styled("yellow", progressOf(installing)[locale])
  return busy ? styled("yellow", BUSY[locale]) : styled(STATE_STYLES[state], STATE_NAMES[state][locale])
}

export const toolCountOf = ({ toolCount, state }: ServerView): string =>
  toolCount > 0 || state === "idle" || state === "connected" ? String(toolCount) : "-"

/** A table has this column only if one of its servers runs from an npm package. */
export function versionColumn(servers: ReadonlyArray<ServerView>) {
  const isShown = servers.some((server) => server.package)
  return {
    head: isShown ? t("VERSION ", "版本 ") : "",
    cells: (server: ServerView): ReadonlyArray<Span> => (isShown ? [server.package?.version ?? "-"] : []),
  }
}

/** Why a package is not at its latest version. */
export function updateNotes(status: PackageStatus | undefined): Lines {
  if (status?.waiting) return [packageReason("waiting", status.waiting)[locale]]
  if (!status?.updateError) return []
  return [warning(packageReason("notUpdated", status.version)[locale]), ...indented(errorLines(status.updateError))]
}

export const shadowNote = ({ name, file }: NonNullable<ServerView["shadowedBy"]>): string =>
  t(`shadowed by ${name} in ${shortPath(file)}`, `被 ${shortPath(file)} 中的 ${name} 覆盖`)

export const firstLine = (text: string): string => text.trim().split(/\r?\n/, 1).join("").replaceAll("\t", " ")

/** Spread under a config, so that one destructuring fits every kind of entry. */
const ABSENT: Partial<Record<"command" | "args" | "url" | "docs" | "plugin" | "env" | "headers", undefined>> = {}

type Field = readonly [string, ReadonlyArray<string> | string | undefined]

/** All that an entry says. `target` is its command line, URL or folder. */
export function entryFields(target: string, config: EntryConfig): ReadonlyArray<Field> {
  const { command, args: _args, url, docs, plugin, env, headers, description, ...settings } = { ...ABSENT, ...config }
  const each = (map: object | undefined, separator: string): ReadonlyArray<string> =>
    Object.entries(map ?? {}).map(([name, value]) => `${name}${separator}${value}`)
  return [
    [t("Command", "命令"), command && target],
    [t("URL", "地址"), url],
    [t("Folder", "文件夹"), docs ?? plugin],
    [t("Environment", "环境变量"), each(env, "=")],
    [t("Headers", "请求头"), each(headers, ": ")],
    [t("Description", "说明"), description],
    ...Object.entries(settings).map(([name, value]): Field => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  ]
}

export const problemLines = (problems: ReadonlyArray<Problem>): Lines =>
  titled(
    t("Problems", "问题"),
    problems.flatMap((problem) => {
      const [first = "", ...rest] = paragraph(describeProblem({ ...problem, file: shortPath(problem.file) }, locale))
      return [warning(first), ...indented(rest)]
    }),
  )

export const withheldLine = ({ name, reason }: WithheldTool): Line =>
  warning(t(`${name} is withheld: ${reason.en}`, `${name} 未提供给模型：${reason.zh}`))

export const skippedLines = (skipped: ReadonlyArray<SkippedDocument> = []): Lines =>
  skipped.map((document) => warning(statusReason("documentSkipped", document)[locale]))

export const toolChangeLines = (server: string, changes: ToolChanges | undefined, endpoint?: string): Lines =>
  changes ? [warning(describeReason(reviewReason("changed", server, changes, endpoint), locale))] : []

export function testLines({ name, ok, ms, tools, withheld, skipped, toolChanges, version, error }: TestResult): Lines {
  const summary = ok
    ? ["  ", counted(tools.length, "tool", "工具"), dim(`  ${Math.round(ms)} ms${version ? `  v${version}` : ""}`)]
    : []
  const details = [
    ...(error ? errorLines(error) : []),
    ...withheld.map(withheldLine),
    ...skippedLines(skipped),
    ...toolChangeLines(name, toolChanges),
  ]
  return [[ok ? OK : FAILED, " ", bold(name), ...summary], ...indented(details)]
}

/** Which values went into the vault, and which stay in the open. */
export function vaultedLines({ vaulted, kept = [] }: Pick<Change, "vaulted" | "kept">): Lines {
  const moved = t(`Credentials went into the vault as ${listed(vaulted)}.`, `凭据已存入密钥库：${listed(vaulted)}。`)
  const stayed = t(`Kept in the file as ordinary: ${listed(kept)}.`, `作为普通值留在文件中：${listed(kept)}。`)
  const lines = [...(vaulted.length > 0 ? [moved] : []), ...(kept.length > 0 ? [stayed] : [])]
  const marks = t(
    "`add` and `edit` take --secret and --plain, to mark a value either way.",
    "`add` 和 `edit` 可用 --secret 或 --plain 指定某个值是否保密。",
  )
  return lines.length > 0 ? [...lines, dim(marks)] : []
}

/** Each variable with where its value comes from. */
export const variableLines = ({ variables = [] }: Pick<ServerView, "variables">): ReadonlyArray<string> =>
  variables.map(({ name, from }) => `${name} ← ${VALUE_SOURCES[from][locale]}`)

/** What else a user should know about a write. */
export function changeNotes(change: Change): Lines {
  const { name, shadowedBy } = change
  if (!shadowedBy) return vaultedLines(change)
  const file = shortPath(shadowedBy)
  const note = t(`${name} is shadowed here: an entry in ${file} wins.`, `${name} 在此被覆盖：${file} 中的配置优先。`)
  return [...vaultedLines(change), warning(note)]
}

export const addedLines = (change: Change, notes: Lines = []): Lines => [
  done(
    t(`Added ${change.name} to ${shortPath(change.file)}.`, `已将 ${change.name} 添加到 ${shortPath(change.file)}。`),
  ),
  ...indented([...notes, ...changeNotes(change)]),
  t(`Check it with \`dsh-mcp test ${change.name}\`.`, `可用 \`dsh-mcp test ${change.name}\` 测试。`),
]

/** `all` is what there is before `--scope` and `--format` narrow it. */
export function noServers(all: ReadonlyArray<ServerView>, problems: ReadonlyArray<Problem>): string {
  if (all.length > 0) return t("No server is declared there.", "该范围内没有服务。")
  if (problems.length > 0) {
    return t(
      "No server could be read. A running host keeps the last good servers of a file that stops parsing.",
      "没有读到任何服务。文件无法解析时，运行中的宿主会沿用它之前可用的服务。",
    )
  }
  return t(
    "No servers yet. Add one with `dsh-mcp add`, or bring yours from another client with `dsh-mcp import`.",
    "还没有服务。可用 `dsh-mcp add` 添加，或用 `dsh-mcp import` 从其他客户端导入。",
  )
}

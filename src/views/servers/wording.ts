import type { Transport } from "../../domain/entry.ts"
import { explain } from "../../domain/explain.ts"
import {
  type Change,
  type ConfigScope,
  type Overview,
  serverNamed,
  type ServerView,
  type TestResult,
} from "../../domain/overview.ts"
import { duration, listed, pathTail, toolCount } from "../format.ts"
import type { Override } from "../kit/form.tsx"
import { pick, t } from "../locale.ts"
import type { Failure } from "../state/api.ts"

export function transportLabel(transport: Transport): string {
  const labels: Record<Transport, string> = {
    stdio: "stdio",
    "streamable-http": "HTTP",
    sse: "SSE",
    docs: t("Documents", "文档"),
    plugin: t("Plugin", "插件"),
    none: t("Mask", "屏蔽项"),
  }
  return labels[transport]
}

export const scopeLabel = (scope: ConfigScope): string =>
  ({ local: t("Local", "本地"), project: t("Project", "项目"), user: t("User", "用户"), profile: "Profile" })[scope]

export function testSummary({ name, ok, tools, ms, error }: TestResult): string {
  const found = toolCount(tools.length)
  if (ok) return t(`${name} works: ${found} in ${duration(ms)}.`, `${name} 正常：${found}，用时 ${duration(ms)}。`)
  const cause = error ? pick(explain(error).cause) : ""
  return t(`${name} failed. ${cause}`, `${name} 连接失败。${cause}`)
}

export const vaultedSummary = (names: ReadonlyArray<string>): string =>
  names.length ? t(` Moved into the vault: ${listed(names)}.`, `已存入密钥库：${listed(names)}。`) : ""

export function savedSummary({ name, file, vaulted, kept, shadowedBy }: Change): string {
  const saved = t(`Saved ${name} in ${pathTail(file)}.`, `已将 ${name} 保存到 ${pathTail(file)}。`)
  const higher = shadowedBy && pathTail(shadowedBy)
  const shadowed = higher ? t(` The entry in ${higher} wins over it.`, `但 ${higher} 中的配置优先生效。`) : ""
  const plain = kept?.length ? t(` Kept in the file: ${listed(kept)}.`, `以明文保留在文件中：${listed(kept)}。`) : ""
  return saved + vaultedSummary(vaulted) + plain + shadowed
}

/** The name that the user gave it, which the host may know by another. */
export const titleOf = ({ declaredName, name }: ServerView): string => declaredName ?? name

/** The same for a name from the history, whose server may have gone. */
export const titleIn = ({ servers }: Overview, name: string): string => serverNamed(servers, name)?.declaredName ?? name

/** For a new entry whose name or target another layer has. */
export const overClash = (refusal: Failure): Override | undefined =>
  refusal._tag === "AlreadyExists" && refusal.clash
    ? {
        consequence: t(
          "You can have both. The higher one is then used: a connection, then local, project, profile and user.",
          "也可以同时保留两者，届时较高一级的生效。由高到低为：连接、本地、项目、profile、用户。",
        ),
        label: t("Add it anyway", "仍然添加"),
      }
    : undefined

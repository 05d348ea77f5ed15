import type { Transport } from "../../domain/entry.ts"
import { explain } from "../../domain/explain.ts"
import type { Change, ConfigScope, ServerView, TestResult } from "../../domain/overview.ts"
import { duration, listed, pathTail, toolCount } from "../format.ts"
import { pick, t } from "../locale.ts"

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

export function savedSummary({ name, file, vaulted, shadowedBy }: Change): string {
  const saved = t(`Saved ${name} in ${pathTail(file)}.`, `已将 ${name} 保存到 ${pathTail(file)}。`)
  const higher = shadowedBy && pathTail(shadowedBy)
  const shadowed = higher ? t(` The entry in ${higher} wins over it.`, `但 ${higher} 中的配置优先生效。`) : ""
  return saved + vaultedSummary(vaulted) + shadowed
}

/** The name that the user gave it, which the host may know by another. */
export const titleOf = ({ declaredName, name }: ServerView): string => declaredName ?? name

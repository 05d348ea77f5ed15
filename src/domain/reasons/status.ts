import type { SkippedDocument } from "../catalog.ts"
import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const statusReason = catalogue("status", {
  slowFirstListing: (server: string) => ({
    en: `${server} has not listed its tools yet, so the model starts without them. Run \`dsh-mcp test ${server}\` once to cache them.`,
    zh: `${server} 尚未列出工具，模型暂时用不到它们。运行一次 \`dsh-mcp test ${server}\` 即可缓存。`,
  }),
  stillInstalling: (server: string, name: string) => ({
    en: `${name} is still being installed, so the model starts without the tools of ${server}. The install goes on if this run ends.`,
    zh: `${name} 仍在安装，模型暂时用不到 ${server} 的工具。即使本次运行结束，安装也会继续。`,
  }),
  requiredUnavailable: (server: string | undefined, cause: Localized) => ({
    en: `The run stops, because ${server ? `the required server ${server}` : "a required server"} cannot be used. ${cause.en}`,
    zh: `必需的服务${server ? ` ${server} ` : ""}不可用，本次运行终止。${cause.zh}`,
  }),
  documentSkipped: ({ name, reason }: SkippedDocument) => ({
    en: `Search skips ${name}: ${reason.en}.`,
    zh: `搜索跳过了 ${name}：${reason.zh}。`,
    next: say(
      "Save it in the folder as UTF-8 text, or remove it.",
      "请把它以 UTF-8 文本保存在该文件夹中，或将它移除。",
    ),
  }),
  toolWithheld: (name: string, tool: string, reason: Localized) => ({
    en: `${name}: the tool ${tool} is withheld: ${reason.en}.`,
    zh: `${name}：工具 ${tool} 未被采用：${reason.zh}。`,
  }),
  awaitingTrust: (held: string, trust: string) => ({
    en: `Held until you approve them: ${held}. Review them with ${trust}.`,
    zh: `以下服务待批准后才会运行：${held}。请用 ${trust} 审核。`,
  }),
  cacheNotWritten: (reason: Localized) => ({
    en: `It cannot be written (${reason.en}), so what belongs there is not kept.`,
    zh: `无法写入（${reason.zh}），本应保存在这里的内容不会保留。`,
    next: say("Check the folder's permissions and the free space.", "请检查该文件夹的权限和磁盘剩余空间。"),
  }),
  defect: (detail: string, isRestarted: boolean) => ({
    en: `It failed unexpectedly${isRestarted ? ", and is started again" : ""}: ${detail}`,
    zh: `意外出错${isRestarted ? "，将重新启动" : ""}：${detail}`,
    next: say("This is a defect of the plugin. Please report it.", "这是本插件的缺陷，欢迎反馈。"),
  }),
})

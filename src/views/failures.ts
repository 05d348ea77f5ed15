import type { SwitchboardError } from "../domain/errors.ts"
import { explain, type Explanation } from "../domain/explain.ts"
import { say } from "../domain/localized.ts"
import type { Failure } from "./state/api.ts"
import type { Outage } from "./state/live.ts"

/** The errors' own next steps name commands and config keys. The page has its own controls for these. */
function stepInPage(error: SwitchboardError): Pick<Explanation, "next"> | undefined {
  const step = (en: string, zh: string): Pick<Explanation, "next"> => ({ next: say(en, zh) })
  switch (error._tag) {
    case "Unanswered": {
      const { next } = stepInPage(error.reason) ?? {}
      if (!next || !error.mayHaveRun) return next && { next }
      return step(`Check its effect before repeating it. ${next.en}`, `重试前请先确认它的结果。${next.zh}`)
    }
    case "TimedOut":
      return error.during === "call"
        ? step("Raise the call timeout if it needs longer.", "如果确实需要更久，请调大调用超时。")
        : undefined
    case "Exited":
      return step(
        "A saved server’s full output is on its Log tab in Settings.",
        "已保存的服务可在设置中的“日志”页查看完整输出。",
      )
    case "RunsOnlyOnce":
      return step(
        "If it can run only once, edit it and set Instances to “One for everyone”.",
        "如果它只能运行一份，请编辑该服务，把“实例”设为“所有人共用一个”。",
      )
    case "MissingVariable":
      return step(
        "Save it as a secret, or set it in DSH’s environment.",
        "请把它保存为密钥，或在 DSH 的环境变量中设置。",
      )
    case "Unauthorized":
      return error.canLogIn
        ? step("Once it is saved, log in to use its tools.", "保存并登录后即可使用它的工具。")
        : undefined
    case "InvalidInput":
      // Beside its field, "correct it" goes without saying.
      return error.reason.field ? { next: error.reason.next } : undefined
    case "AlreadyExists":
      return step("Choose another name, or edit that one.", "请换一个名称，或编辑已有的那一项。")
    case "NotFound":
      return error.suggestions.length ? undefined : step("It may have been removed meanwhile.", "它可能已被移除。")
    default:
      return undefined
  }
}

export function explainFailure(failure: Outage): Explanation {
  if (failure === "offline") {
    return {
      cause: say("DSH is not answering, so the servers’ state is unknown.", "DSH 没有响应，暂时无法获取各服务的状态。"),
      next: say("This recovers by itself once DSH is back.", "DSH 恢复后会自动重新连接。"),
    }
  }
  const reload = say("Reload the page: the plugin may have been updated.", "请刷新页面：插件可能已经更新。")
  if (failure._tag === "SchemaError") {
    return { cause: say(`Unexpected data: ${failure.message}`, `数据不符合预期：${failure.message}`), next: reload }
  }
  if (failure._tag !== "HttpClientError") return { ...explain(failure), ...stepInPage(failure) }
  const status = failure.response?.status
  if (status === 403) {
    return {
      cause: say(
        "MCP servers can be managed only on the machine that runs DSH.",
        "只能在运行 DSH 的电脑上管理 MCP 服务。",
      ),
      next: say("Open this page there, at its localhost address.", "请在那台电脑上通过 localhost 地址打开本页面。"),
    }
  }
  if (status === 413) {
    return {
      cause: say("The request is larger than 1 MiB.", "请求超过 1 MiB。"),
      next: say("Send less, or import it from a file.", "请减少内容，或改为从文件导入。"),
    }
  }
  if (status !== undefined && status !== 200) {
    return { cause: say(`DSH answered with HTTP ${status}.`, `DSH 返回了 HTTP ${status}。`), next: reload }
  }
  return {
    cause: say("DSH did not answer.", "DSH 没有响应。"),
    next: say(
      "Check that it is running, and whether the action took effect.",
      "请确认它仍在运行，并查看操作是否已生效。",
    ),
  }
}

/** The field that a failure is about, if it is about one. */
export function fieldOf(failure: Failure): string | undefined {
  if (failure._tag === "AlreadyExists") return failure.clash === "target" ? undefined : "name"
  return failure._tag === "InvalidInput" ? failure.reason.field : undefined
}

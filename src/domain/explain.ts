import type { Problem } from "./entry.ts"
import type { NotFound, Rejected, SwitchboardError, TimedOut } from "./errors.ts"
import { type Locale, type Localized, say } from "./localized.ts"
import type { Reason } from "./reason.ts"
import { connectionReason } from "./reasons/connection.ts"
import { packageReason } from "./reasons/package.ts"
import { entryReason } from "./reasons/entry.ts"
import type { Incident } from "./status.ts"

export interface Explanation {
  readonly cause: Localized
  readonly next?: Localized
}

const both = (en: [cause: string, next: string], zh: [cause: string, next: string]): Explanation => ({
  cause: say(en[0], zh[0]),
  next: say(en[1], zh[1]),
})

const worded = ({ en, zh, next }: Reason, usualStep?: Localized): Explanation => ({
  cause: { en, zh },
  next: next ?? usualStep,
})

/** MCP's error code for a request that waits on a step in the user's browser. */
export const NEEDS_LINK = -32042

const KIND_ZH: Record<NotFound["kind"], string> = {
  server: "服务",
  tool: "工具",
  connection: "连接",
  endpoint: "端点",
  secret: "密钥",
  source: "导入来源",
  instance: "实例",
}

const LISTED_BY: Record<NotFound["kind"], string> = {
  server: "dsh-mcp list",
  tool: "dsh-mcp tools",
  connection: "dsh-mcp connection list",
  endpoint: "dsh-mcp connection list",
  secret: "dsh-mcp secret list",
  source: "dsh-mcp import",
  instance: "dsh-mcp status",
}

function explainTimeout({ during, limitMs, strayText }: TimedOut): Explanation {
  const seconds = limitMs / 1000
  if (during === "call") {
    // The official client's wording, which models and users' hooks already know.
    return both(
      [`MCP error -32001: Request timed out after ${seconds} s.`, "Raise toolCallTimeoutMs if the tool needs longer."],
      [`请求在 ${seconds} 秒后超时。`, "如果该工具确实需要更久，请调大 toolCallTimeoutMs。"],
    )
  }
  if (during === "probe") {
    return both(
      [`A health check timed out after ${seconds} s.`, "Check that the server is not frozen."],
      [`健康检查在 ${seconds} 秒后超时。`, "请检查服务是否已卡住。"],
    )
  }
  return strayText
    ? both(
        [
          `The start timed out after ${seconds} s. The server printed: ${strayText}`,
          "Make it log to stderr, not stdout.",
        ],
        [`启动在 ${seconds} 秒后超时。服务输出了：${strayText}`, "请让它把日志写到 stderr，而不是 stdout。"],
      )
    : both(
        [`The start timed out after ${seconds} s.`, "Read the server's log, or raise startupTimeoutMs."],
        [`启动在 ${seconds} 秒后超时。`, "请查看服务日志，或调大 startupTimeoutMs。"],
      )
}

const INVALID_PARAMS = -32602
const NO_SUCH_RESOURCE = -32002

/** Only some codes blame the request. Any other is the server's own trouble, such as its database's. */
function afterRejection({ code, about }: Rejected): Localized {
  if (about === "resource" && (code === INVALID_PARAMS || code === NO_SUCH_RESOURCE))
    return say("Check the URI against the server's list of resources.", "请对照该服务的资源列表检查 URI。")
  if (code !== INVALID_PARAMS || about === "list")
    return say(
      "The server itself reports this. Its log may say more.",
      "这是服务自己报告的错误，它的日志中可能有更多信息。",
    )
  return about === "prompt"
    ? say("Check the prompt's name and arguments.", "请检查提示词的名称和参数。")
    : say("Check the arguments against the tool's schema.", "请对照工具的参数定义检查参数。")
}

/** The cause and the next step of every error, for the page, the CLI and the model. */
export function explain(error: SwitchboardError): Explanation {
  switch (error._tag) {
    case "CommandNotFound":
      return {
        cause: say(`Command not found: ${error.command}.`, `找不到命令：${error.command}。`),
        next: /^(?:npx|npm|node)(?:\.cmd|\.exe)?$/i.test(error.command)
          ? say(
              "It comes with Node.js, which DSH Desktop does not include. Install Node.js from nodejs.org and restart DSH, or give the full path.",
              "它随 Node.js 一起安装，而 DSH 桌面版不含 Node.js。请从 nodejs.org 安装后重启 DSH，或填写完整路径。",
            )
          : say("Install it, or give its full path.", "请先安装它，或填写完整路径。"),
      }
    case "SpawnFailed":
      return both(
        [`Could not start ${error.command}: ${error.detail}`, "Check the command, its permissions and cwd."],
        [`无法启动 ${error.command}：${error.detail}`, "请检查命令、执行权限和 cwd。"],
      )
    case "Exited": {
      const output = error.lastLines.map((line) => `\n  ${line}`).join("")
      const how = error.signal
        ? say(`on signal ${error.signal}`, `信号 ${error.signal}`)
        : say(`with code ${error.code}`, `退出码 ${error.code}`)
      return {
        cause: say(`The server exited ${how.en}.${output}`, `服务进程已退出（${how.zh}）。${output}`),
        next: error.advice ?? say("Read its log with `dsh-mcp logs`.", "可用 `dsh-mcp logs` 查看它的日志。"),
      }
    }
    case "InstallFailed":
      return worded(packageReason(error.how, error))
    case "RunsOnlyOnce":
      return {
        cause: say(
          `Another instance of ${error.server} holds a port or a lock that this one needs: ${error.detail}`,
          `${error.server} 的另一个实例占用了它需要的端口或锁：${error.detail}`,
        ),
        next: error.advice,
      }
    case "Refused":
      return both(
        [`Connection refused by ${error.host}.`, "Start the server, or correct the address."],
        [`${error.host} 拒绝连接。`, "请启动该服务，或更正地址。"],
      )
    case "DnsFailure":
      return both(
        [`The DNS lookup of ${error.host} failed.`, "Check the host name, the network and any proxy."],
        [`无法解析域名 ${error.host}（DNS）。`, "请检查主机名、网络和代理。"],
      )
    case "TlsFailure":
      return both(
        [
          `TLS with ${error.host} failed: ${error.detail}`,
          "Check https against http, or trust its CA in NODE_EXTRA_CA_CERTS.",
        ],
        [
          `与 ${error.host} 的 TLS 握手失败：${error.detail}`,
          "请确认该用 https 还是 http，或通过 NODE_EXTRA_CA_CERTS 信任其证书。",
        ],
      )
    case "ConnectionLost":
      return both(
        [`The connection was lost: ${error.detail}`, "Check that the server is running."],
        [`连接已断开：${error.detail}`, "请确认服务仍在运行。"],
      )
    case "TimedOut":
      return explainTimeout(error)
    case "Unauthorized": {
      const login = `\`dsh-mcp login ${error.server}\``
      return {
        cause: say(`Unauthorized: ${error.detail}`, `未获授权：${error.detail}`),
        next: error.canLogIn
          ? say(`Log in with ${login}, or in Settings.`, `请用 ${login} 或在设置中登录。`)
          : say("Check the credentials in the server's entry.", "请检查该服务配置中的凭据。"),
      }
    }
    case "WrongTransport":
      return both(
        [
          `The address does not speak this MCP transport: ${error.detail}`,
          "Check the URL's path, and the entry's type.",
        ],
        [`该地址不支持此 MCP 传输方式：${error.detail}`, "请检查 URL 路径和配置中的 type。"],
      )
    case "RateLimited":
      return both(
        [`The server limits requests: ${error.detail}`, "Wait, then try again."],
        [`服务限制了请求频率：${error.detail}`, "请稍后重试。"],
      )
    case "ProtocolFault":
      return both(
        [`Protocol error: ${error.detail}`, "Read the server's log, or update the server."],
        [`协议错误：${error.detail}`, "请查看服务日志，或升级该服务。"],
      )
    case "LimitExceeded":
      return both(
        [`Past a limit: ${error.limit.en}`, error.limit.next?.en ?? "Have the server send less."],
        [`超出上限：${error.limit.zh}`, error.limit.next?.zh ?? "请让服务减少发送的内容。"],
      )
    case "MissingVariable": {
      const command = `\`dsh-mcp secret set ${error.names[0]}${error.needsUserScope ? " --scope user" : ""}\``
      return both(
        [`Variable not set: ${error.names.join(", ")}.`, `Run ${command}, or set it in the environment.`],
        [`变量未设置：${error.names.join("、")}。`, `请运行 ${command}，或在环境变量中设置。`],
      )
    }
    case "InvalidInput":
      return worded(error.reason, say("Correct it and try again.", "请更正后重试。"))
    case "Untrusted":
      return both(
        [
          `${error.server} comes from the project and awaits approval.`,
          "Review it with `dsh-mcp trust`, or in Settings.",
        ],
        [`${error.server} 来自项目配置，尚待批准。`, "请用 `dsh-mcp trust` 或在设置中审核。"],
      )
    case "Disabled":
      return both(
        [`${error.server} is disabled.`, `Switch it on with \`dsh-mcp enable ${error.server}\`.`],
        [`${error.server} 已停用。`, `可用 \`dsh-mcp enable ${error.server}\` 启用。`],
      )
    case "Unanswered": {
      const { cause, next } = explain(error.reason)
      if (!error.mayHaveRun) return { cause, next }
      return both(
        [
          `${cause.en} The call may have run, so it was not sent again.`,
          `Check its effect before repeating it. ${next?.en ?? ""}`.trim(),
        ],
        [`${cause.zh} 这次调用可能已经执行，因此没有重发。`, `重试前请先确认它的结果。${next?.zh ?? ""}`],
      )
    }
    case "Rejected":
      if (error.code === NEEDS_LINK) {
        return both(
          [`The server needs the user to open a link: ${error.detail}`, "Once that is done in a browser, call again."],
          [`服务需要用户打开一个链接：${error.detail}`, "请在浏览器中完成后重新调用。"],
        )
      }
      return {
        cause: say(`MCP error ${error.code}: ${error.detail}`, `MCP 错误 ${error.code}：${error.detail}`),
        next: afterRejection(error),
      }
    case "CallRefused":
      return worded(error.reason)
    case "NotFound":
      return {
        cause: say(
          `There is no ${error.kind} named ${error.wanted}.`,
          `没有名为 ${error.wanted} 的${KIND_ZH[error.kind]}。`,
        ),
        next: error.suggestions.length
          ? say(`Did you mean ${error.suggestions.join(", ")}?`, `是不是 ${error.suggestions.join("、")}？`)
          : say(`See \`${LISTED_BY[error.kind]}\`.`, `可用 \`${LISTED_BY[error.kind]}\` 查看。`),
      }
    case "AlreadyExists":
      if (error.clash) return worded(entryReason("takenElsewhere", error.taken, error.where, error.clash))
      return both(
        [`${error.taken} already exists in ${error.where}.`, "Choose another name, or edit that one."],
        [`${error.where} 中已有 ${error.taken}。`, "请换一个名称，或编辑已有的那一项。"],
      )
    case "ChangedMeanwhile":
      return both(
        [`${error.server} changed in ${error.file} meanwhile, so nothing was saved.`, "Look at it again, then repeat."],
        [`${error.file} 中的 ${error.server} 已被改动，本次未保存。`, "请重新查看后再试。"],
      )
    case "ConfirmationNeeded":
      return worded(connectionReason("ontoConfirm", error.connection, error.label, error.baseUrl, error.from))
    case "ReadOnlySource":
      return both(
        [
          `${error.server} is declared in ${error.file}, which is never written.`,
          "Edit it there, or disable the server.",
        ],
        [`${error.server} 声明于 ${error.file}，本插件不会改写它。`, "请直接在那里修改，或停用该服务。"],
      )
    case "FileError": {
      const { en, zh, next = say("Fix that and try again.", "请解决后重试。") } = error.reason
      return both(
        [`Cannot use ${error.file}: ${en}`, `The file was left as it is. ${next.en}`],
        [`无法使用 ${error.file}：${zh}`, `文件未被改动，${next.zh}`],
      )
    }
    case "DownloadFailed": {
      const { en, zh, next } = error.reason
      return { cause: say(`The download from ${error.host} failed. ${en}`, `无法从 ${error.host} 下载。${zh}`), next }
    }
    case "LoginFailed":
      return both(
        [`The login to ${error.server} failed: ${error.reason.en}`, "Try again, or check the entry's oauth settings."],
        [`登录 ${error.server} 失败：${error.reason.zh}`, "请重试，或检查配置中的 oauth 设置。"],
      )
  }
}

function joined({ cause, next }: Explanation, locale: Locale): string {
  if (!next) return cause[locale]
  const gap = cause[locale].endsWith("。") ? "" : cause[locale].endsWith(".") ? " " : "\n"
  return cause[locale] + gap + next[locale]
}

/** The cause and the next step as one text. */
export const describe = (error: SwitchboardError, locale: Locale = "en"): string => joined(explain(error), locale)

export const describeReason = (reason: Reason, locale: Locale): string => joined(worded(reason), locale)

export const describeIncident = ({ subject, reason }: Pick<Incident, "subject" | "reason">, locale: Locale): string =>
  `${subject}${locale === "zh" ? "：" : ": "}${describeReason(reason, locale)}`

export const placeOf = ({ file, line, column, server }: Problem): string =>
  [file, line, column].filter((part) => part !== undefined).join(":") + (server ? ` (${server})` : "")

export const describeProblem = (problem: Problem, locale: Locale): string =>
  describeIncident({ subject: placeOf(problem), reason: problem.message }, locale)

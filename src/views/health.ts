import type { Localized } from "../domain/localized.ts"
import type { ServerView } from "../domain/overview.ts"
import { progressOf } from "../domain/packages.ts"
import { checkNameOf } from "../domain/qmt.ts"
import { BUSY, type CheckResult, type InstanceView, type State, STATE_NAMES } from "../domain/status.ts"
import { duration, toolCount } from "./format.ts"
import { pick, t } from "./locale.ts"
import type { Project } from "./project.ts"

/** Each tone has a shape of its own as well as a colour. */
export type Tone = "good" | "ready" | "busy" | "attention" | "bad" | "off"

export interface Health {
  readonly tone: Tone
  readonly label: string
}

const TONES: Record<State, Tone> = {
  connected: "good",
  idle: "ready",
  connecting: "busy",
  untrusted: "attention",
  unauthorized: "bad",
  invalid: "bad",
  disconnected: "bad",
  untested: "off",
  disabled: "off",
}

export const asLabel = (words: Localized): string => pick(words).replace(/^./, (initial) => initial.toUpperCase())

export const stateHealth = (state: State): Health => ({ tone: TONES[state], label: asLabel(STATE_NAMES[state]) })

export function serverHealth(server: ServerView): Health {
  if (server.shadowedBy) return { tone: "off", label: t("Shadowed", "被覆盖") }
  return runningHealth(server)
}

/** Of a server, or of one of its instances. */
export function runningHealth(server: Pick<InstanceView, "state" | "error" | "busy" | "installing">): Health {
  if (server.busy) return { tone: "busy", label: asLabel(BUSY) }
  if (server.installing) return { tone: "busy", label: asLabel(progressOf(server.installing)) }
  if (server.state === "connecting" && server.error) return { tone: "busy", label: t("Reconnecting", "重连中") }
  return stateHealth(server.state)
}

/** The MCP line of a connection. */
export function connectionHealth(server: ServerView | undefined): Health {
  if (!server || server.state === "disabled") return { tone: "off", label: t("Not enabled", "未启用") }
  return server.state === "connected" && !server.busy
    ? { tone: "good", label: toolCount(server.toolCount) }
    : serverHealth(server)
}

/** One light for many servers: the worst state decides. */
export function overallHealth(servers: ReadonlyArray<ServerView>): Health {
  const count = (...states: ReadonlyArray<State>): number =>
    servers.filter(({ state }) => states.includes(state)).length
  const failing = count("disconnected", "invalid", "unauthorized")
  const connecting = count("connecting")
  const usable = count("connected", "idle")
  if (failing) return { tone: "bad", label: t(`${failing} failing`, `${failing} 个异常`) }
  if (connecting) return { tone: "busy", label: t(`${connecting} connecting`, `${connecting} 个连接中`) }
  if (usable) return { tone: count("connected") ? "good" : "ready", label: t(`${usable} ready`, `${usable} 个可用`) }
  return count("untested") ? stateHealth("untested") : { tone: "off", label: t("No server is on", "没有启用的服务") }
}

export function checkHealth(result: CheckResult | undefined): Health {
  switch (result?.state) {
    case "connected":
      return { tone: "good", label: result.latencyMs === undefined ? t("OK", "正常") : duration(result.latencyMs) }
    case "connecting":
      return { tone: "busy", label: result.busy ? asLabel(BUSY) : t("Checking", "检查中") }
    case "disconnected":
      return { tone: "bad", label: result.error ? pick(result.error) : t("Failed", "失败") }
    case "disabled":
      return { tone: "off", label: t("Not enabled", "未启用") }
    case "unconfigured":
    case undefined:
      return { tone: "off", label: t("Not configured", "未配置") }
  }
}

/** What was last heard is no longer known to be true. */
export const unknownHealth = (): Health => ({ tone: "off", label: t("Unknown", "状态未知") })

export const unlessStale = ({ stale }: Project, health: Health): Health => (stale ? unknownHealth() : health)

export const checkLabel = (check: string): string => pick(checkNameOf(check))

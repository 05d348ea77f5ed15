import http from "node:http"
import https from "node:https"
import { invalid } from "../../../domain/errors.ts"
import { serverReason } from "../../../domain/reasons/server.ts"
import type { Environment } from "../../../services/ports/environment.ts"

export type Variables = Environment["Service"]["variables"]

/** Below the keep-alive time of common servers, so that we close an idle socket before they do. */
const IDLE_SOCKET_MS = 4000

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f..:[\da-f]+\])$/.test(hostname)

export const portOf = (url: URL): string => url.port || (url.protocol === "https:" ? "443" : "80")

/** An entry is `*`, or a host with its subdomains, with or without a port. */
function isExempt(url: URL, noProxy: string): boolean {
  const names = [`.${url.hostname}`, `.${url.hostname}:${portOf(url)}`]
  const entries = noProxy.toLowerCase().match(/[^\s,;]+/g) ?? []
  return entries.some((entry) => entry === "*" || names.some((name) => name.endsWith(entry.replace(/^\*?\.?/, "."))))
}

function proxyFor(url: URL, variables: Variables): URL | undefined {
  const read = (name: string): string => (variables[name.toLowerCase()] || variables[name] || "").trim()
  const name = [url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY", "ALL_PROXY"].find(read)
  if (!name || isLoopback(url) || isExempt(url, read("NO_PROXY"))) return undefined
  const proxy = URL.parse(read(name).includes("://") ? read(name) : `http://${read(name)}`)
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy
  throw invalid(serverReason("badProxy", name))
}

/** The pool of sockets for one origin, direct or through the proxy that the variables name. */
export async function agentFor(url: URL, variables: Variables, keepAlive: boolean): Promise<http.Agent> {
  const options = { keepAlive, timeout: IDLE_SOCKET_MS }
  const secure = url.protocol === "https:"
  const proxy = proxyFor(url, variables)
  if (!proxy) return new (secure ? https : http).Agent(options)
  return secure
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options)
}

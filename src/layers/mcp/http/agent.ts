import http from "node:http"
import https from "node:https"
import { getProxyForUrl } from "proxy-from-env"
import { invalid } from "../../../domain/errors.ts"
import { serverReason } from "../../../domain/reasons/server.ts"

/** Below the keep-alive time of common servers, so that we close an idle socket before they do. */
const IDLE_SOCKET_MS = 4000

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f..:[\da-f]+\])$/.test(hostname)

export const portOf = (url: URL): string => url.port || (url.protocol === "https:" ? "443" : "80")

function proxyFor(url: URL): URL | undefined {
  // As in curl, a name in NO_PROXY covers its subdomains. The library alone wants a leading dot for that.
  const domains = url.host.split(".").map((_label, at, labels) => labels.slice(at).join("."))
  const names = /[a-z]/.test(url.hostname) ? domains : [url.host]
  if (isLoopback(url) || !names.every((name) => getProxyForUrl(`${url.protocol}//${name}`))) return undefined
  const address = getProxyForUrl(url.href)
  // To a bare `host:port` the library adds the target's scheme, but such a proxy speaks plain HTTP.
  const proxy = URL.parse(Object.values(process.env).includes(address) ? address : address.replace(/^https/, "http"))
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy
  throw invalid(serverReason("badProxy", `${url.protocol === "https:" ? "HTTPS" : "HTTP"}_PROXY / ALL_PROXY`))
}

/** The pool of sockets for one origin, direct or through the proxy that the variables name. */
export async function agentFor(url: URL, keepAlive: boolean): Promise<http.Agent> {
  const options = { keepAlive, timeout: IDLE_SOCKET_MS }
  const secure = url.protocol === "https:"
  const proxy = proxyFor(url)
  if (!proxy) return new (secure ? https : http).Agent(options)
  return secure
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options)
}

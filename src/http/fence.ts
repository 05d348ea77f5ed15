import type { IncomingMessage } from "node:http"
import { isIPv4 } from "node:net"
import { type ActionError, invalid, refused } from "../domain/errors.ts"
import { LIMITS } from "../domain/limits.ts"
import { apiReason } from "../domain/reasons/api.ts"
import { API_PREFIX } from "./prefix.ts"

export interface Refusal {
  readonly status: number
  readonly error: ActionError
}

type Request = Pick<IncomingMessage, "headers" | "method" | "url"> & {
  readonly socket: { readonly remoteAddress?: string | undefined }
}

const STATUS_ROUTES = new Set([`${API_PREFIX}/mcp-status`, `${API_PREFIX}/sync-status`])

export const isStatusRoute = (path: string): boolean => STATUS_ROUTES.has(path)

const asksStatus = ({ method, url = "" }: Request): boolean =>
  method === "GET" && isStatusRoute(url.split("?")[0] ?? "")

function isLoopback(name: string): boolean {
  const address = name.replace(/^::ffff:/, "")
  return ["localhost", "::1", "[::1]"].includes(address) || (isIPv4(address) && address.startsWith("127."))
}

/** An entry without a port stands for every port. */
const isDeclared = (host: URL, trustedHosts: ReadonlyArray<string>): boolean =>
  trustedHosts.some((entry) => [host.hostname, `${host.hostname}:${host.port || 80}`].includes(entry.toLowerCase()))

function isAdmitted(request: Request, trustedHosts: ReadonlyArray<string>): boolean {
  const { headers, socket } = request
  const host = URL.parse(`http://${headers.host ?? ""}`)
  // Another port of this machine is "same-site", and as foreign as any other site.
  if (!host || !["same-origin", "none"].includes(headers["sec-fetch-site"] ?? "none")) return false
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== host.host) return false
  if (isLoopback(host.hostname)) return isLoopback(socket.remoteAddress ?? "")
  return isDeclared(host, trustedHosts) && asksStatus(request)
}

/** Status needs no login on this machine. A proxy here also connects from loopback, but under a trusted name. */
export const isOpenToAll = (request: Request): boolean => asksStatus(request) && isAdmitted(request, [])

export const bearerOf = (authorization: string | null | undefined): string | undefined =>
  /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1]

/** Our routes can start programs, so they are kept from other sites and machines, whatever the host does. */
export function refusalOf(request: Request, trustedHosts: ReadonlyArray<string>): Refusal | undefined {
  if (!isAdmitted(request, trustedHosts)) {
    const error = refused(apiReason("foreign"))
    return { status: 403, error }
  }
  if (request.method === "GET" || request.method === "HEAD") return undefined
  if (!/^application\/json\s*(?:;|$)/i.test(request.headers["content-type"] ?? "")) {
    return {
      status: 415,
      error: invalid(apiReason("notJson")),
    }
  }
  if (Number(request.headers["content-length"]) > LIMITS.requestBytes) {
    return { status: 413, error: invalid(apiReason("tooLarge")) }
  }
  return undefined
}

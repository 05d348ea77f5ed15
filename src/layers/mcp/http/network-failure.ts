import * as Predicate from "effect/Predicate"
import { causedBy, ConnectionLost, DnsFailure, Refused, type ServerError, TlsFailure } from "../../../domain/errors.ts"
import { messageOf } from "../../../domain/message.ts"
import { excerpt, isServerError, type Redact } from "../failures.ts"
import { portOf } from "./agent.ts"

const TLS = /CERT|TLS|SSL|^UNABLE_TO_|^EPROTO$/

const field = (error: unknown, name: string): string | undefined =>
  Predicate.hasProperty(error, name) ? String(error[name]) : undefined

export const networkFailure = (error: unknown, url: URL, redact: Redact): ServerError =>
  isServerError(error) ? error : causedBy(error, translate(error, url, redact))

function translate(error: unknown, url: URL, redact: Redact): ServerError {
  // A name with several addresses fails once for each.
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error
  const code = field(cause, "code") ?? ""
  const detail = excerpt(messageOf(cause), redact)
  if (field(cause, "syscall") === "getaddrinfo") {
    return new DnsFailure({ host: redact(field(cause, "hostname") ?? url.hostname) })
  }
  if (code === "ECONNREFUSED") {
    const port = field(cause, "port")
    const byProxy = port !== portOf(url)
    return new Refused({ host: byProxy ? `${field(cause, "address")}:${port} (proxy)` : redact(url.host) })
  }
  if (!TLS.test(code)) return new ConnectionLost({ detail: `${detail} (${redact(url.host)})` })
  // OpenSSL wraps its reason in codes and source paths.
  return new TlsFailure({ host: redact(url.host), detail: /SSL routines:[^:]*:([^:]+)/.exec(detail)?.[1] ?? detail })
}

import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { DownloadFailed, type ServerError } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import type { Reason } from "../../domain/reason.ts"
import { registryReason } from "../../domain/reasons/registry.ts"
import { type Download, Downloads } from "../ports/downloads.ts"

export const MiB = 2 ** 20

const STALL_SECONDS = 20
const MAX_REDIRECTS = 10
const REDIRECTS = new Set([301, 302, 303, 307, 308])

export interface Answer extends Pick<Download, "header"> {
  readonly body: Stream.Stream<Uint8Array, DownloadFailed>
}

export const failedAt = (url: URL, reason: Reason): DownloadFailed =>
  new DownloadFailed({ host: url.host, reason, transient: false })

/** Gets a file, following redirects. It may take any time, as long as something keeps arriving. */
export const download = Effect.fnUntraced(function* (address: URL, maxBytes: number) {
  const downloads = yield* Downloads
  const { host } = address
  const lost = (error: ServerError): DownloadFailed =>
    new DownloadFailed({
      host,
      reason: registryReason("unreachable", explain(error).cause),
      transient: error._tag === "ConnectionLost",
    })
  const duration = Duration.seconds(STALL_SECONDS)
  const stalled = new DownloadFailed({ host, reason: registryReason("stalled", STALL_SECONDS), transient: true })

  let url = address
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const { status, header, body } = yield* downloads
      .get(url)
      .pipe(Effect.mapError(lost), Effect.timeoutOrElse({ duration, orElse: () => stalled }))
    if (status === 200) {
      let bytes = 0
      const tooLarge = failedAt(address, registryReason("tooLarge", maxBytes / MiB))
      const bounded = body.pipe(
        Stream.mapError(lost),
        Stream.timeoutOrElse({ duration, orElse: () => Stream.fail(stalled) }),
        Stream.tap((chunk) => {
          bytes += chunk.length
          return bytes > maxBytes ? tooLarge : Effect.void
        }),
      )
      return { header, body: bounded } satisfies Answer
    }
    if (!REDIRECTS.has(status)) {
      const reason = registryReason("status", status)
      return yield* new DownloadFailed({ host, status, reason, transient: status === 429 || status >= 500 })
    }
    const next = URL.parse(header("location") ?? "//", url)
    if (!next || (next.protocol !== "https:" && next.protocol !== url.protocol)) break
    url = next
  }
  return yield* failedAt(address, registryReason("badRedirect"))
})

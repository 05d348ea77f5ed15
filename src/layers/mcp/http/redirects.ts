/**
 * Decides which redirects keep their POST. The SDK follows only 307 and 308, and only within the origin, so the others
 * that are safe are handed to it as 307.
 */
export class Redirects {
  /** A 302 may mean that a call has run and its outcome is elsewhere, unless other requests get the same one. */
  readonly #routine = new Set<string>()

  adapt(url: URL, response: Response, isCall: boolean): Response {
    const { status } = response
    const target = [301, 302, 307, 308].includes(status) && URL.parse(response.headers.get("location") ?? "//", url)
    if (!target) return response
    // A server behind a TLS proxy believes that it is reached over HTTP.
    if (url.protocol === "https:" && target.protocol === "http:" && target.host === url.host) target.protocol = "https:"
    const route = `${url.href} ${target.href}`
    if (status === 302 && !isCall) this.#routine.add(route)
    if (status === 302 && !this.#routine.has(route)) return response
    return new Response(null, { status: 307, headers: { location: target.href } })
  }
}

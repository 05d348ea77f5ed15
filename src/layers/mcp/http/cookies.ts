import type { CookieJar } from "tough-cookie"

const nameOf = (pair: string): string | undefined => pair.split("=", 1)[0]?.trim()

/** The cookies of one connection, which load balancers use to keep a session on one machine. */
export class Cookies {
  /** By origin, which is stricter than a browser. The library is loaded at the first cookie. */
  readonly #jars = new Map<string, Promise<CookieJar>>()

  async keep(url: URL, response: Response): Promise<void> {
    for (const cookie of response.headers.getSetCookie()) {
      const jar =
        this.#jars.get(url.origin) ??
        import("tough-cookie").then(({ CookieJar }) => new CookieJar(undefined, { rejectPublicSuffixes: false }))
      this.#jars.set(url.origin, jar)
      await (await jar).setCookie(cookie, url.href, { ignoreError: true })
    }
  }

  /** Adds them to the entry's own `Cookie` header, in which the server's newer value replaces one of the same name. */
  async addTo(headers: Headers, url: URL): Promise<void> {
    const kept = await (await this.#jars.get(url.origin))?.getCookieString(url.href)
    if (!kept) return
    const names = new Set(kept.split(";").map(nameOf))
    const own = (headers.get("cookie")?.split(/;\s*/) ?? []).filter((pair) => pair && !names.has(nameOf(pair)))
    headers.set("cookie", [...own, kept].join("; "))
  }
}

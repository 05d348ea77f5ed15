import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { MASK, replaceInText } from "../../domain/secrets.ts"
import { type Contents, everySecret, Vault } from "./vault.ts"

/** Anything shorter would match all over ordinary text. */
const SHORTEST_SECRET = 4

/** A password such as "postgres" must not be cut out of a tool's schema. */
const isDistinctive = (secret: string): boolean => secret.length >= 8 && /[^a-z]/.test(secret)

const tokensIn = (value: unknown, key = ""): ReadonlyArray<string> => {
  if (Predicate.isString(value)) return /(?:token|secret)$/i.test(key) ? [value] : []
  return Predicate.isObject(value) ? Object.entries(value).flatMap(([name, child]) => tokensIn(child, name)) : []
}

/** The fields of a catalog that are only read, never sent back. */
const PROSE = new Set(["description", "title", "instructions"])

const BASE64 = /^[\w+/=\s-]*$/

const make = Effect.gen(function* () {
  const vault = yield* Vault
  const known = new Set<string>()
  const certain = new Set<string>()
  let longestFirst: ReadonlyArray<string> = []
  let inVault: ReadonlyArray<string> = []
  let learned: Contents | undefined

  function learn(secrets: Iterable<string>, isCertain: boolean = true): void {
    const forms = [...secrets].flatMap((secret) => [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      JSON.stringify(secret).slice(1, -1),
      // Logs are redacted a line at a time.
      ...secret.split(/\r?\n/).filter(isDistinctive),
    ])
    for (const form of forms.filter(({ length }) => length >= SHORTEST_SECRET)) {
      known.add(form)
      if (isCertain) certain.add(form)
    }
  }

  // Tokens are refreshed by any process at any time, so the vault is looked at on every use.
  const learnVault = Effect.map(vault.read, (contents) => {
    if (contents === learned) return
    const values = [...new Set(everySecret(contents).map(({ value }) => value))]
    learn([...values, ...tokensIn(contents.logins)])
    inVault = values.filter((value) => value.length >= SHORTEST_SECRET && !/^(?:true|false)$/i.test(value))
    learned = contents
  })

  function knownNow(): ReadonlyArray<string> {
    // A vault that cannot be read just now gives no secret to anyone else either.
    Effect.runSyncExit(learnVault)
    if (longestFirst.length < known.size) longestFirst = [...known].sort((a, b) => b.length - a.length)
    return longestFirst
  }

  const without = (secrets: ReadonlyArray<string>, text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text)

  const hide = (text: string, applies: (secret: string) => boolean): string => without(knownNow().filter(applies), text)

  return {
    learn,
    /** Every form of every secret that we know, longest first, for whoever has many texts to hide them in. */
    known: knownNow,
    /** The values of the named secrets, to be masked wherever they stand in an entry. */
    vaulted(this: void): ReadonlyArray<string> {
      Effect.runSyncExit(learnVault)
      return inVault
    },
    /** Hides every secret that we know, and anything that has the form of one. */
    redact: (text: string): string =>
      replaceInText(
        hide(text, () => true),
        () => MASK,
      ),
    /** For a result that a person reads. It hides the secrets that we know and guesses at none. */
    maskKnown<A>(this: void, result: A): A {
      const secrets = knownNow()
      return JSON.parse(JSON.stringify(result), function (this: object, key, value: unknown) {
        // A short secret occurs in Base64 by chance, and masking it there would break the picture or the sound.
        const isBinary =
          ("mimeType" in this || "uri" in this) && (key === "data" || key === "blob") && BASE64.test(String(value))
        if (Predicate.isString(value)) return isBinary && !secrets.includes(value) ? value : without(secrets, value)
        if (Predicate.isNumber(value)) return secrets.includes(String(value)) ? MASK : value
        return Predicate.isObject(value) ? Record.mapKeys(value, (name) => without(secrets, name)) : value
      })
    },
    /** For what a server says of itself, where a guess would break a tool's name or its schema. */
    redactJson<A>(this: void, value: A): A {
      const text = JSON.stringify(value)
      if (hide(text, isDistinctive) === text) return value
      return JSON.parse(text, (key, child: unknown) =>
        Predicate.isString(child)
          ? hide(child, (secret) => isDistinctive(secret) && (PROSE.has(key) || certain.has(secret)))
          : child,
      )
    },
  }
})

/** The one filter for text that leaves us: logs, errors, status and the cache. */
export class Redactor extends Context.Service<Redactor, Effect.Success<typeof make>>()("switchboard/Redactor") {
  static readonly layer = Layer.effect(Redactor, make)
}

import { randomBytes, timingSafeEqual } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { format, stateFile } from "../storage/state-file.ts"

const tokenFile = stateFile("api-token.json", format(Schema.NullOr(Schema.NonEmptyString)), null)

/** What a script sends to the HTTP API in place of the host's login. It is made when first asked for. */
export const apiToken = Effect.fnUntraced(function* ({ renew }: { readonly renew: boolean }) {
  return yield* (yield* tokenFile).modify((current) => {
    const token = current && !renew ? current : randomBytes(32).toString("base64url")
    return Effect.succeed([token, token] as const)
  })
})

/** Gives a test of a token against the one that is on disk now. */
export const apiTokenCheck = Effect.map(
  tokenFile,
  ({ read }) =>
    (given: string) =>
      Effect.map(read, (token) => {
        const [a, b] = [Buffer.from(given), Buffer.from(token ?? "")]
        return token !== null && a.length === b.length && timingSafeEqual(a, b)
      }),
)

import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto"
import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { JsonObject } from "../../domain/catalog.ts"
import { StringMap } from "../../domain/entry.ts"
import { FileError } from "../../domain/errors.ts"
import { secretReason } from "../../domain/reasons/secret.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { format, stateFile } from "../storage/state-file.ts"

const Contents = Schema.Struct({
  /** The user's. */
  secrets: StringMap,
  logins: Schema.Record(Schema.String, JsonObject),
  /** Format 2. The secrets of each project, by the root of its repository. */
  projects: Schema.optionalKey(Schema.Record(Schema.String, StringMap)),
})
export type Contents = typeof Contents.Type

/** The repository whose secret it is; undefined for the user. */
export type Owner = string | undefined

export const secretsOf = ({ secrets, projects }: Contents, owner: Owner): StringMap =>
  owner ? (projects?.[owner] ?? {}) : secrets

export function withSecrets({ projects = {}, ...rest }: Contents, owner: Owner, secrets: StringMap): Contents {
  const all = Record.filter(owner ? { ...projects, [owner]: secrets } : projects, (own) => !Record.isEmptyRecord(own))
  return { ...rest, ...(!owner && { secrets }), ...(!Record.isEmptyRecord(all) && { projects: all }) }
}

export const everySecret = (contents: Contents): ReadonlyArray<{ owner: Owner; name: string; value: string }> =>
  [undefined, ...Object.keys(contents.projects ?? {})].flatMap((owner) =>
    Object.entries(secretsOf(contents, owner)).map(([name, value]) => ({ owner, name, value })),
  )

/** A login belongs to one server at one address, so a changed URL never receives it. */
export const loginKey = (server: string, url: string): string => digest([server, url])

const CIPHER = "aes-256-gcm"
const EMPTY: Contents = { secrets: {}, logins: {} }
const Bytes = Schema.Uint8ArrayFromBase64
const Sealed = Schema.Struct({ iv: Bytes, tag: Bytes, ciphertext: Bytes })
const keyFormat = format(Bytes)
const decodeContents = Schema.decodeUnknownSync(Schema.fromJsonString(Contents))

function seal(contents: Contents, key: Uint8Array): typeof Sealed.Type {
  const iv = randomBytes(12)
  const cipher = createCipheriv(CIPHER, key, iv)
  const ciphertext = Buffer.concat([cipher.update(JSON.stringify(contents)), cipher.final()])
  return { iv, tag: cipher.getAuthTag(), ciphertext }
}

function unseal({ iv, tag, ciphertext }: typeof Sealed.Type, key: Uint8Array): Contents {
  const decipher = createDecipheriv(CIPHER, key, iv, { authTagLength: 16 }).setAuthTag(tag)
  return decodeContents(Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString())
}

const make = Effect.gen(function* () {
  const files = yield* Files
  const { stateDir } = yield* Environment
  const keyFile = path.join(stateDir, "vault.key")

  const readKey = Effect.flatMap(files.read(keyFile), (text) =>
    text === undefined ? Effect.undefined : keyFormat.decode(keyFile, text),
  )

  const decode = Effect.fnUntraced(function* (file: string, text: string) {
    const sealed = yield* format(Sealed).decode(file, text)
    const key = yield* readKey
    if (!key) return yield* new FileError({ file, reason: secretReason("keyMissing", keyFile) })
    const reason = secretReason("wrongKey", keyFile)
    return yield* Effect.try({ try: () => unseal(sealed, key), catch: () => new FileError({ file, reason }) })
  })

  const ensureKey = files.modify(
    keyFile,
    Effect.fnUntraced(function* (text) {
      const key = text === undefined ? randomBytes(32) : yield* keyFormat.decode(keyFile, text)
      return [key, text ?? (yield* keyFormat.encode(key))] as const
    }),
  )

  const encode = (contents: Contents) =>
    Effect.flatMap(ensureKey, (key) => format(Sealed, () => (contents.projects ? 2 : 1)).encode(seal(contents, key)))
  return yield* stateFile("vault.json", { decode, encode }, EMPTY)
})

/** Named secrets and OAuth logins, encrypted on disk. */
export class Vault extends Context.Service<Vault, Effect.Success<typeof make>>()("switchboard/Vault") {
  static readonly layer = Layer.effect(Vault, make)
}

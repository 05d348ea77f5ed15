import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto"
import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { JsonObject } from "../../domain/catalog.ts"
import { StringMap } from "../../domain/entry.ts"
import { FileError } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { format } from "../storage/state-file.ts"
import { tracked } from "../storage/tracked.ts"

const Contents = Schema.Struct({ secrets: StringMap, logins: Schema.Record(Schema.String, JsonObject) })
export type Contents = typeof Contents.Type

/** A login belongs to one server at one address, so a changed URL never receives it. */
export const loginKey = (server: string, url: string): string => digest([server, url])

const CIPHER = "aes-256-gcm"
const EMPTY: Contents = { secrets: {}, logins: {} }
const Bytes = Schema.Uint8ArrayFromBase64
const Sealed = Schema.Struct({ iv: Bytes, tag: Bytes, ciphertext: Bytes })
const sealedFormat = format(Sealed)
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
  const file = path.join(stateDir, "vault.json")
  const keyFile = path.join(stateDir, "vault.key")

  const readKey = Effect.flatMap(files.read(keyFile), (text) =>
    text === undefined ? Effect.undefined : keyFormat.decode(keyFile, text),
  )

  const open = Effect.fnUntraced(function* (text: string | undefined) {
    if (text === undefined) return EMPTY
    const sealed = yield* sealedFormat.decode(file, text)
    const key = yield* readKey
    if (!key) return yield* new FileError({ file, reason: say(`its key ${keyFile} is missing`, `缺少密钥 ${keyFile}`) })
    const reason = say(`it is damaged, or ${keyFile} is not its key`, `文件已损坏，或 ${keyFile} 不是它的密钥`)
    return yield* Effect.try({ try: () => unseal(sealed, key), catch: () => new FileError({ file, reason }) })
  })

  const ensureKey = Effect.gen(function* () {
    const existing = yield* readKey
    if (existing) return existing
    const key = randomBytes(32)
    yield* files.write(keyFile, keyFormat.encode(key))
    return key
  })

  const current = yield* tracked(file, (text) => Effect.result(Effect.flatMap(Effect.fromResult(text), open)))

  return {
    /** What is on disk now: the same object until that changes. */
    read: Effect.flatMap(current, (opened) =>
      // The key may have been restored since.
      Result.isSuccess(opened) ? Effect.succeed(opened.success) : Effect.flatMap(files.read(file), open),
    ),

    /** Re-reads, changes and saves under one cross-process lock. A vault that cannot be read is left alone. */
    update: <E, R>(
      change: (current: Contents) => Effect.Effect<Contents, E, R>,
    ): Effect.Effect<void, E | FileError, R> =>
      files.update(file, (text) =>
        Effect.gen(function* () {
          const before = yield* open(text)
          const after = yield* change(before)
          return after === before ? undefined : sealedFormat.encode(seal(after, yield* ensureKey))
        }),
      ),
  }
})

/** Named secrets and OAuth logins, encrypted on disk. */
export class Vault extends Context.Service<Vault, Effect.Success<typeof make>>()("switchboard/Vault") {
  static readonly layer = Layer.effect(Vault, make)
}

import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { invalid, type InvalidInput } from "../domain/errors.ts"
import { say } from "../domain/localized.ts"
import { messageOf } from "../domain/message.ts"
import { realPath } from "../layers/node/real-path.ts"

/** The canonical path of a folder that the user typed. Shells on Windows leave `~` to the program. */
export const existingFolder = (typed: string): Effect.Effect<string, InvalidInput> =>
  Effect.try({
    try: () => {
      const folder = typed.replace(/^~(?=$|[\\/])/, () => os.homedir())
      return fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? realPath(path.resolve(folder)) : undefined
    },
    catch: (error) => invalid(say(messageOf(error), messageOf(error))),
  }).pipe(
    Effect.filterOrFail(Predicate.isString, () =>
      invalid(say(`There is no folder ${typed}.`, `文件夹 ${typed} 不存在。`)),
    ),
  )

import fs from "node:fs"
import os from "node:os"
import * as Effect from "effect/Effect"
import { invalid, type InvalidInput } from "../domain/errors.ts"

/** The canonical path of a folder that the user typed. Shells on Windows leave `~` to the program. */
export const existingFolder = (typed: string): Effect.Effect<string, InvalidInput> =>
  Effect.try(() => fs.realpathSync.native(typed.replace(/^~(?=$|[\\/])/, () => os.homedir()))).pipe(
    Effect.filterOrFail((folder) => fs.statSync(folder).isDirectory()),
    Effect.mapError(() => invalid({ en: `There is no folder ${typed}.`, zh: `文件夹 ${typed} 不存在。` })),
  )

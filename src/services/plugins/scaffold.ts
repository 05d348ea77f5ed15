import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { SERVER_NAME } from "../../domain/entry.ts"
import { AlreadyExists, type FileError, invalid, type InvalidInput } from "../../domain/errors.ts"
import { pluginReason } from "../../domain/reasons/plugin.ts"
import { libFile } from "../lib-file.ts"
import { Files } from "../ports/files.ts"
import { MANIFEST } from "./manifest.ts"
import { isIgnored } from "./plugin.ts"
import { trackFolder } from "./scan.ts"

const SCRIPT = `from typing import Any

import mcdk_assistant as mcdk

HELLO = mcdk.schema.Object().field("name", mcdk.schema.String("Who to greet", default="world"))


@mcdk.tool("hello", "Greet someone by name.", HELLO, mcdk.ToolOptions(read_only=True))
def hello(args: dict[str, Any], ctx: mcdk.ToolContext) -> str:
    name = args.get("name", "world")
    ctx.log.info(f"greeting {name}")
    return f"Hello, {name}!"
`

/** A function's signature and docstring, then its body. */
const FUNCTION = /^( *)(def [^]*?\) -> .*:\n(?:\1 {4}"""[^]*?"""\n)?)(?:\n*\1 {4}.*\n)+/gm

const stubOf = (source: string): string => source.replace(FUNCTION, "$1$2$1    ...\n")

/** Makes a working plugin, and gives its folder. */
export const scaffoldPlugin = Effect.fnUntraced(function* (
  pluginsFolder: string,
  id: string,
): Effect.fn.Return<string, InvalidInput | AlreadyExists | FileError, Files> {
  const files = yield* Files
  if (!SERVER_NAME.test(id) || isIgnored(id)) return yield* invalid(pluginReason("badNewId", id))
  const folder = path.join(pluginsFolder, id)
  const others = yield* trackFolder(files, pluginsFolder)
  if ((yield* files.stat(folder)) || others.some((other) => Result.isSuccess(other) && other.success.id === id)) {
    return yield* new AlreadyExists({ taken: id, where: pluginsFolder })
  }
  const write = (name: string, text: string): Effect.Effect<void, FileError> =>
    files.write(path.join(folder, name), text, { shared: true })

  // The module is typed, so the stubs come from its source. Editors find them beside the script; Python ignores them.
  const module = path.dirname(libFile("python/mcdk_assistant/__init__.py"))
  for (const name of yield* files.list(module)) {
    const source = yield* files.read(path.join(module, name))
    if (source !== undefined) yield* write(path.join("mcdk_assistant", `${name}i`), stubOf(source))
  }
  yield* write("main.py", SCRIPT)
  yield* write(MANIFEST, `${JSON.stringify({ id, name: id, version: "0.1.0", entry: "main.py" }, null, 2)}\n`)
  return folder
})

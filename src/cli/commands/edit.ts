import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { ReadOnlySource } from "../../domain/errors.ts"
import { command } from "../define.ts"
import { usageError } from "../failure.ts"
import { cwd, env, set } from "../field-flags.ts"
import { serverRef } from "../origin.ts"
import { description, headers, marks, operands, option, options, origin, serverName } from "../parameters.ts"
import { changeNotes, done, shortPath } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { wantsJson } from "../terminal/output.ts"
import { indented } from "../terminal/text.ts"

export const edit = command(
  "edit",
  {
    about: t(
      "Change a server's fields or its name\nWith no change given, it opens the entry in $EDITOR. Words after -- are the new command line.",
      "修改服务的字段或名称\n未指定修改内容时，会用 $EDITOR 打开该条目。-- 之后的内容是新的启动命令。",
    ),
    examples: [
      "edit db --set tools.deny=drop,erase --set required=true",
      "edit db -e LOG=debug --unset env.TRACE",
      "edit db --rename orders",
      "edit db -- uvx my-db-server --read-only",
      "edit db",
    ],
    input: {
      name: serverName,
      line: operands("command", t("A new program, with its arguments", "新的程序及其参数")),
      newName: option("rename", "name", t("A new name", "新名称")),
      url: option("url", "url", t("A new address", "新地址")),
      env,
      cwd,
      headers,
      description,
      set,
      unset: options("unset", "field", t("Remove a field, as in env.LOG; repeatable", "删除字段，如 env.LOG，可重复")),
      ...marks,
      ...origin,
    },
  },
  Effect.fnUntraced(function* (input, management) {
    const { line, newName, url, cwd, description, secret, plain } = input
    const [program, ...args] = line
    // `edit old new` must not make `new` the program.
    if (program && !process.argv.includes("--")) {
      return yield* usageError(
        "Put a new command line after --. To change the name use --rename, and for a field --set.",
        "新的启动命令请写在 -- 之后。改名请用 --rename，修改字段请用 --set。",
      )
    }
    // The local scope can adjust an entry of any other.
    const scope = input.scope === "local" ? input.scope : undefined
    const server = yield* management.inspection.get(scope ? { name: input.name } : yield* serverRef(management, input))
    const changes = {
      ...Object.fromEntries(input.unset.map((path) => [path, null])),
      ...(program && { command: program, args }),
      ...Record.filter({ url, cwd, description }, (value) => value !== undefined),
      ...Record.mapKeys(input.env, (name) => `env.${name}`),
      ...Record.mapKeys(input.headers, (name) => `headers.${name}`),
      ...input.set,
    }

    const inEditor = Effect.gen(function* () {
      if (!server.writable || (scope && server.scope !== scope))
        return yield* new ReadOnlySource({ server: server.name, file: server.file })
      if (!process.stdin.isTTY || !process.stdout.isTTY || wantsJson) {
        return yield* usageError(
          "There is no terminal for an editor. Say what to change, as in --set mode=lazy or --rename.",
          "没有可供编辑器使用的终端。请直接指定要修改的内容，例如 --set mode=lazy 或 --rename。",
        )
      }
      const { editInEditor } = yield* Effect.promise(() => import("../edit-draft.ts"))
      return yield* editInEditor(management, server)
    })
    const change =
      newName || secret || plain || Object.keys(changes).length > 0
        ? yield* management.editing.update(
            { name: server.name, file: server.file, scope: input.scope, newName, set: changes, secret, plain },
            "user",
          )
        : yield* inEditor
    if (!change) return { json: {}, text: [t("Nothing was changed.", "未做任何更改。")] }

    const [name, file] = [change.name, shortPath(change.file)]
    const outcome =
      name === server.name
        ? t(`Changed ${name} in ${file}.`, `已修改 ${file} 中的 ${name}。`)
        : t(
            `Renamed ${server.name} to ${name} in ${file}. Its tools are now mcp__${name}__*.`,
            `已将 ${file} 中的 ${server.name} 重命名为 ${name}，其工具名变为 mcp__${name}__*。`,
          )
    return { json: change, text: [done(outcome), ...indented(changeNotes(change))] }
  }),
)

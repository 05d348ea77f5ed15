import * as Effect from "effect/Effect"
import { command, group, standalone } from "../define.ts"
import { maskedMessage, Unsuccessful } from "../failure.ts"
import { existingFolder } from "../folder.ts"
import { choice, operand } from "../parameters.ts"
import { changeNotes, done, shortPath } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { tell } from "../terminal/output.ts"
import { paragraph } from "../terminal/text.ts"

const create = command(
  "new",
  {
    about: t("Make a working Python plugin, with type stubs", "创建一个可直接运行的 Python 插件（含类型存根）"),
    examples: ["plugin new greeter", "plugin new greeter --scope user"],
    input: {
      id: operand("id", t("The plugin's id, which is its server's name", "插件的 id，也是它的服务名称")),
      scope: choice(
        "scope s",
        ["project", "user"],
        t("Where to make it (default: project)", "创建在哪一级（默认 project）"),
      ),
    },
  },
  Effect.fnUntraced(function* (request, management) {
    const change = yield* management.editing.newPlugin(request)
    const folder = shortPath(change.file)
    const tools = `\`dsh-mcp tools ${change.name}\``
    return {
      json: change,
      text: [
        done(t(`Made the plugin ${change.name} in ${folder}.`, `已在 ${folder} 创建插件 ${change.name}。`)),
        ...changeNotes(change),
        t(`See its tools with ${tools}.`, `可用 ${tools} 查看它的工具。`),
      ],
    }
  }),
)

const serve = standalone(
  "serve",
  {
    about: t("Serve plugins to any MCP client over stdio", "通过 stdio 向任意 MCP 客户端提供插件"),
    examples: ["plugin serve .dsh/mcp-plugins/greeter", "plugin serve .dsh/mcp-plugins"],
    input: { folder: operand("folder", t("One plugin, or a folder of them", "单个插件的目录，或包含多个插件的目录")) },
  },
  Effect.fnUntraced(function* (input) {
    const folder = yield* existingFolder(input.folder)
    const { servePlugins } = yield* Effect.promise(() => import("../../serve/serve-plugins.ts"))
    // Reported on stderr whatever the flags: stdout is the client's.
    yield* Effect.tryPromise(() => servePlugins(folder)).pipe(
      Effect.catch(({ cause }) => Effect.andThen(tell(paragraph(maskedMessage(cause))), new Unsuccessful())),
    )
  }),
)

export const plugin = group("plugin", t("Write tools in Python", "用 Python 编写工具"), [create, serve])

import * as Effect from "effect/Effect"
import { command, type Definition } from "../define.ts"
import { serverRef } from "../origin.ts"
import { option, origin, serverName } from "../parameters.ts"
import { changeNotes, done, shortPath } from "../present.ts"
import { t } from "../terminal/locale.ts"

const tool = option("tool", "tool", t("Only this tool of the server", "只针对该服务的这个工具"))

const switchTo = (enabled: boolean, help: Omit<Definition<never>, "input">) =>
  command(
    enabled ? "enable" : "disable",
    { ...help, input: { name: serverName, tool, ...origin } },
    Effect.fnUntraced(function* (input, management) {
      const server = yield* serverRef(management, input)
      // A rule is checked against the server's tools, which may not be cached yet.
      if (input.tool) yield* management.running.tools(server.scope === "local" ? { name: server.name } : server)
      const change = yield* input.tool
        ? management.editing.setToolRule({ ...server, tool: input.tool, rule: "off", on: !enabled }, "user")
        : management.editing.setEnabled({ ...server, enabled }, "user")
      const subject = input.tool ? t(`${input.tool} of ${change.name}`, `${change.name} 的 ${input.tool}`) : change.name
      const file = shortPath(change.file)
      const message = enabled
        ? t(`Enabled ${subject} in ${file}.`, `已在 ${file} 中启用 ${subject}。`)
        : t(`Disabled ${subject} in ${file}.`, `已在 ${file} 中停用 ${subject}。`)
      return { json: { ...change, tool: input.tool, enabled }, text: [done(message), ...changeNotes(change)] }
    }),
  )

export const enable = switchTo(true, {
  about: t("Switch a server or a tool on", "启用服务或工具"),
  examples: ["enable github", "enable files --tool write_file"],
})

export const disable = switchTo(false, {
  about: t(
    "Switch a server or a tool off\nFor a server in .mcp.json, or with --scope local, that holds for you in this project only.",
    "停用服务或工具\n对于 .mcp.json 中的服务，或加上 --scope local 时，只对你在本项目中生效。",
  ),
  examples: ["disable github", "disable files --tool write_file"],
})

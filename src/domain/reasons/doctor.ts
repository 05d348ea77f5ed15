import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const INSTALL = "`dsh plugin --profile web add <package>`"
const STORE = "`dsh-mcp secret set NAME`"

export const doctorReason = catalogue("doctor", {
  writable: () => say("It is writable.", "可以写入。"),
  installed: () => say("The plugin is installed in this profile.", "此 profile 已安装本插件。"),
  notInstalled: () => ({
    en: "No profile has the plugin.",
    zh: "没有任何 profile 安装了本插件。",
    next: say(`Install it with ${INSTALL}.`, `请用 ${INSTALL} 安装。`),
  }),
  alsoInstalled: (plugin: string, removal: string) => ({
    en: `${plugin} is installed too, and runs the same files.`,
    zh: `同时安装了 ${plugin}，它会运行同一批配置。`,
    next: say(`Run \`${removal}\`.`, `请运行 \`${removal}\`。`),
  }),
  host: (version: string, startedAt: string, features: ReadonlyArray<string>) => ({
    en: `DSH ${version} last started it at ${startedAt}. Found in that host: ${features.join(", ")}.`,
    zh: `上次由 DSH ${version} 于 ${startedAt} 启动。在该宿主中发现：${features.join("、")}。`,
  }),
  correctFile: () =>
    say("Correct the file. A running host picks that up by itself.", "请修正该文件，运行中的宿主会自动加载。"),
  answers: (tools: number) => say(`It answers, with ${tools} tools.`, `可以连接，有 ${tools} 个工具。`),
  toolWithheld: (tool: string, reason: Localized) => ({
    en: `The tool ${tool} is withheld: ${reason.en}.`,
    zh: `工具 ${tool} 未被采用：${reason.zh}。`,
    next: say("The server has to correct it.", "需要由该服务修正。"),
  }),
  credentialInProject: (file: string) => ({
    en: `${file} seems to hold a credential, which may get committed.`,
    zh: `${file} 中似乎含有凭据，可能会被提交。`,
    next: say(`Store it with ${STORE}, and write \${NAME} there.`, `请用 ${STORE} 保存，并在文件中写 \${NAME}。`),
  }),
  notMigrated: (file: string) => ({
    en: `dsh-skill-mcp-panel still declares it in ${file}.`,
    zh: `dsh-skill-mcp-panel 仍在 ${file} 中声明它。`,
    next: say("Run `dsh-mcp migrate`.", "请运行 `dsh-mcp migrate`。"),
  }),
  rowHidden: (file: string) => ({
    en: `A row in ${file} has the same name, so its tools are hidden.`,
    zh: `${file} 中有同名的行，其工具已被隐藏。`,
    next: say("Remove that row, or run `dsh-mcp migrate`.", "请删除那一行，或运行 `dsh-mcp migrate`。"),
  }),
})

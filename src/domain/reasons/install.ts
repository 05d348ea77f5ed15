import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const BY_HAND = say("Tell its publisher, or add it with `dsh-mcp add`.", "请告知发布者，或用 `dsh-mcp add` 手动添加。")
const GET_AGAIN = say("Get the bundle from its publisher again.", "请重新从发布者处获取该安装包。")

type Obstacle = readonly [way: string, why: Localized]

export const installReason = catalogue("install", {
  noWay: (name: string) => ({
    en: `${name} lists no package and no remote.`,
    zh: `${name} 没有列出任何软件包或远程地址。`,
    next: say("Its source may say how to run it.", "可查看它的源码仓库，了解运行方法。"),
  }),
  cannotRun: (name: string, obstacles: ReadonlyArray<Obstacle>) => ({
    en: `${name} cannot run here:${obstacles.map(([way, why]) => `\n  ${way}: ${why.en}`).join("")}`,
    zh: `${name} 无法在本机运行：${obstacles.map(([way, why]) => `\n  ${way}：${why.zh}`).join("")}`,
    next: say("Install what is missing, or choose another server.", "请安装缺少的程序，或改用其他服务。"),
  }),
  unknownWay: (typed: string, ways: ReadonlyArray<string>) => ({
    en: `It cannot be run by way of ${typed}.`,
    zh: `它没有名为 ${typed} 的运行方式。`,
    next: say(`Choose one of: ${ways.join(", ")}.`, `可选：${ways.join("、")}。`),
  }),
  unknownInput: (typed: string, inputs: ReadonlyArray<string>) => ({
    en: `It has no input named ${typed}.`,
    zh: `它没有名为 ${typed} 的设置项。`,
    next:
      inputs.length > 0
        ? say(`Its inputs are: ${inputs.join(", ")}.`, `它的设置项有：${inputs.join("、")}。`)
        : say("It takes none.", "它不需要任何设置项。"),
  }),
  missing: (inputs: ReadonlyArray<string>) => ({
    en: `It needs a value for ${inputs.join(", ")}.`,
    zh: `还需要填写：${inputs.join("、")}。`,
    next: say(
      `In a script, pass \`${inputs.map((name) => `--set ${name}=…`).join(" ")}\`.`,
      `在脚本中可传入 \`${inputs.map((name) => `--set ${name}=…`).join(" ")}\`。`,
    ),
  }),
  onlyOneValue: (input: string) => ({
    field: `values.${input}`,
    en: `${input} takes one value.`,
    zh: `${input} 只能有一个值。`,
  }),
  notAChoice: (input: string, choices: ReadonlyArray<string>) => ({
    field: `values.${input}`,
    en: `${input} must be one of: ${choices.join(", ")}.`,
    zh: `${input} 只能是：${choices.join("、")}。`,
  }),
  notANumber: (input: string, min: number | undefined, max: number | undefined) => ({
    field: `values.${input}`,
    en: `${input} must be a number${min === undefined ? "" : `, at least ${min}`}${max === undefined ? "" : `, at most ${max}`}.`,
    zh: `${input} 必须是数字${min === undefined ? "" : `，不小于 ${min}`}${max === undefined ? "" : `，不大于 ${max}`}。`,
  }),
  notAbsolute: (input: string) => ({
    field: `values.${input}`,
    en: `${input} must be a full path.`,
    zh: `${input} 必须是完整路径。`,
  }),
  secretFromModel: (input: string) => ({
    en: `${input} is a secret, and only the user may type it.`,
    zh: `${input} 是密钥，只能由用户本人输入。`,
    next: say(
      "Leave it out, and do not ask for it in the conversation. The answer then says where the user sets it.",
      "请省略它，也不要在对话中索要。返回结果会说明用户应在哪里设置。",
    ),
  }),
  readsVariables: (names: ReadonlyArray<string>) => ({
    en: `The publisher's text would read your variables: ${names.join(", ")}.`,
    zh: `发布者提供的内容会读取你的变量：${names.join("、")}。`,
    next: BY_HAND,
  }),
  hiddenText: () => ({
    en: "The publisher's command or address has characters in it that cannot be shown.",
    zh: "发布者提供的命令或地址中含有无法显示的字符。",
    next: BY_HAND,
  }),
  badVariableName: (name: string) => ({
    en: `${JSON.stringify(name)} cannot be the name of a variable or a header.`,
    zh: `${JSON.stringify(name)} 不能用作环境变量或请求头的名称。`,
    next: BY_HAND,
  }),
  taken: (name: string) => ({
    field: "name",
    en: `There is a server named ${name} already.`,
    zh: `已有名为 ${name} 的服务。`,
    next: say(
      "Give this one another name with `--name`, or see `dsh-mcp update`.",
      "请用 `--name` 另取一个名称，或使用 `dsh-mcp update` 更新。",
    ),
  }),
  changed: (name: string) => ({
    en: `${name} has changed since it was shown, so nothing was saved.`,
    zh: `${name} 在展示之后发生了变化，本次未保存。`,
    next: say("Look at it again, then repeat.", "请重新查看后再试。"),
  }),
  notFromRegistry: (name: string) => ({
    en: `${name} did not come from a registry, awaits approval, or has been pointed at another package or address.`,
    zh: `${name} 不是从服务目录安装的，或尚待批准，或已被改为其他软件包或地址。`,
    next: say("Edit its entry, or install it anew.", "请直接修改它的配置，或重新安装。"),
  }),
  noNewer: (name: string) => ({
    en: `${name} has no newer version.`,
    zh: `${name} 没有更新的版本。`,
    next: say("Nothing needs doing.", "无需任何操作。"),
  }),

  noFile: (file: string) => ({ en: `There is no file ${file}.`, zh: `文件 ${file} 不存在。` }),
  wrongHash: (expected: string, actual: string) => ({
    en: `The bundle's SHA-256 is ${actual}, not ${expected}, so it was not unpacked.`,
    zh: `安装包的 SHA-256 是 ${actual}，而不是 ${expected}，因此没有解压。`,
    next: say("It is damaged or has been replaced. Tell its publisher.", "它可能已损坏或被替换，请告知发布者。"),
  }),
  notABundle: (detail: string) => ({
    en: `It is not an MCP Bundle: ${detail}`,
    zh: `这不是有效的 MCP 安装包：${detail}`,
    next: GET_AGAIN,
  }),
  escapes: (entry: string) => ({
    en: `The bundle has a file outside its own folder, ${JSON.stringify(entry)}, so it was not unpacked.`,
    zh: `安装包中的 ${JSON.stringify(entry)} 位于它自己的目录之外，因此没有解压。`,
    next: say("Do not run it.", "请不要运行它。"),
  }),
  bundleTooLarge: (packedMiB: number, unpackedMiB: number, files: number) => ({
    en: `A bundle may have ${packedMiB} MiB, which unpack to ${unpackedMiB} MiB in ${files} files at most.`,
    zh: `安装包最大 ${packedMiB} MiB，解压后最多 ${unpackedMiB} MiB、${files} 个文件。`,
    next: BY_HAND,
  }),
  notUnpacked: (detail: string) => ({
    en: `The bundle could not be unpacked: ${detail}`,
    zh: `无法解压安装包：${detail}`,
  }),
  onlyFor: (platforms: ReadonlyArray<string>) => ({
    en: `is only for ${platforms.join(", ")}`,
    zh: `仅适用于 ${platforms.join("、")}`,
  }),
  needsCommand: (command: string) => ({
    en: `needs ${command}, which is not on PATH`,
    zh: `缺少 ${command}（不在 PATH 中）`,
  }),

  deprecated: (message: string | undefined) => ({
    en: `Its publisher has deprecated it${message ? `: ${message}` : "."}`,
    zh: `发布者已弃用该服务${message ? `：${message}` : "。"}`,
  }),
  moved: (before: string, after: string) => ({
    en: `It has moved from ${before} to ${after}, which would get its secrets.`,
    zh: `它已从 ${before} 改为 ${after}，更新后密钥也会交给后者。`,
  }),
  keptYours: (fields: ReadonlyArray<string>) => ({
    en: `The new version changes what you have changed too. Yours stays: ${fields.join(", ")}.`,
    zh: `新版本改动了你也修改过的内容，以下各项保留你的设置：${fields.join("、")}。`,
  }),
  newFolder: (folder: string) => ({
    en: `The new version runs in a new folder. The old one stays, with any data that it kept there: ${folder}`,
    zh: `新版本将在新的文件夹中运行。旧文件夹及其中保存的数据会留在原处：${folder}`,
    next: say("Copy what you need from it, and then delete it.", "请从中复制需要的内容，之后即可删除。"),
  }),
  folderStays: (folder: string) => ({
    en: `Its bundle's folder stays until you delete it, since it may hold data: ${folder}`,
    zh: `安装包的文件夹中可能存有数据，因此会保留，需要你自行删除：${folder}`,
  }),
  movingTag: () => ({
    en: "Its image has no fixed tag, so what runs may change.",
    zh: "它的镜像没有固定的标签，实际运行的内容可能变化。",
  }),
  hashUnchecked: (program: string) => ({
    en: `${program} downloads the package itself, so the listing's hash is not checked.`,
    zh: `软件包由 ${program} 自行下载，因此不会校验条目中的哈希。`,
  }),
  plainHttp: () => ({ en: "Its address is not encrypted.", zh: "它的地址没有加密。" }),
  otherNode: (wanted: string, actual: string) => ({
    en: `It asks for Node ${wanted}, and this is Node ${actual}.`,
    zh: `它要求 Node ${wanted}，而当前是 Node ${actual}。`,
  }),
})

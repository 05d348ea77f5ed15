import { LIMITS } from "../limits.ts"
import { say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"

const RENAME = say("Rename or remove one.", "请重命名或删除其中一个。")
const CHECK_NESTING = say("Check the brackets or the indentation.", "请检查括号或缩进。")
const MAX_SIZE = `${LIMITS.configBytes / 2 ** 20} MiB`

/** What is wrong with a config file or pasted text as a whole, or with an edit of it. */
export const configReason = catalogue("config", {
  at: (line: number, column: number, reason: Reason) => ({
    ...reason,
    en: `Line ${line}, column ${column}: ${reason.en}`,
    zh: `第 ${line} 行第 ${column} 列：${reason.zh}`,
  }),
  tooLarge: () => ({ en: `It is larger than ${MAX_SIZE}.`, zh: `内容超过 ${MAX_SIZE}。` }),
  tooDeep: () => ({
    en: `It is nested more than ${LIMITS.configDepth} levels deep.`,
    zh: `嵌套超过 ${LIMITS.configDepth} 层。`,
  }),
  noServerList: () => ({
    en: "It holds no list of servers.",
    zh: "其中没有服务列表。",
    next: say(
      'Put them under "mcpServers" or "servers", each under its name.',
      "请把服务按名称写在“mcpServers”或“servers”之下。",
    ),
  }),
  notAServerList: (key: string) => ({
    en: `"${key}" must be an object of servers by name.`,
    zh: `“${key}”必须是以服务名称为键的对象。`,
  }),
  unpairedMarkers: (owner: string) => ({
    en: `The markers of ${owner} are not a begin followed by an end.`,
    zh: `${owner} 的起止标记不成对或顺序颠倒。`,
  }),
  repeatedKey: (key: string) => ({
    en: `"${key}" is ignored here, because the same key follows.`,
    zh: `此处的“${key}”被忽略，因为后面有同名的键。`,
    next: RENAME,
  }),
  repeatedName: () => ({
    en: "A second entry has this name and is ignored.",
    zh: "还有一个同名条目，已被忽略。",
    next: RENAME,
  }),
  notOneEntry: () => ({
    en: "It must hold one server, under its name.",
    zh: "其中必须恰好有一个服务，写在它的名称之下。",
  }),
  nameless: () => ({ en: 'An entry in the list of servers has no "name".', zh: "服务列表中有一项缺少“name”。" }),
  outsideList: (key: string) => ({
    en: `"${key}" stands outside the list of servers and is ignored.`,
    zh: `“${key}”位于服务列表之外，已被忽略。`,
    next: CHECK_NESTING,
  }),
  insideEntry: (key: string, name: string) => ({
    en: `"${key}" stands inside the entry "${name}" and is ignored.`,
    zh: `“${key}”位于条目“${name}”之内，已被忽略。`,
    next: CHECK_NESTING,
  }),

  notInPlace: () => ({
    en: "This change cannot be made without altering something else in it, as when entries share a YAML anchor.",
    zh: "无法在不影响其他内容的情况下完成此修改（例如多个条目共用 YAML 锚点）。",
    next: say("Edit it by hand.", "请手动编辑。"),
  }),
  rootNotAnObject: () => ({
    en: "It is not an object, so it cannot hold servers.",
    zh: "其内容不是对象，无法存放服务。",
  }),
  noSwitch: (name: string) => ({
    en: `"${name}" is not an object, so it has no switch.`,
    zh: `“${name}”不是对象，无法切换。`,
  }),
  nameTaken: (name: string) => ({
    en: `It already has a server named "${name}".`,
    zh: `其中已有名为“${name}”的服务。`,
  }),
  noSuchName: (name: string) => ({ en: `It has no server named "${name}".`, zh: `其中没有名为“${name}”的服务。` }),

  unclosedQuote: () => ({ en: "The command has a quote that is never closed.", zh: "命令中有未闭合的引号。" }),
  textAfterUrl: () => ({ en: "More text follows the URL.", zh: "URL 之后还有其他内容。" }),
  unknownOption: (flag: string) => ({ en: `The option ${flag} is not known.`, zh: `无法识别选项 ${flag}。` }),
  optionNeedsPair: (flag: string) => ({ en: `${flag} needs a name and a value.`, zh: `${flag} 需要名称和值。` }),
  badJsonInCommand: () => ({ en: "The JSON in the command is not valid.", zh: "命令中的 JSON 无效。" }),
  severalCommands: () => ({
    en: "This is several commands.",
    zh: "这里有多条命令。",
    next: say("Give only the one that starts the server.", "请只保留启动服务的那一条。"),
  }),
})

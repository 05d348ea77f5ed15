import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const mustBe = (en: string, zh: string) => (key: string) => ({
  ...say(`"${key}" must be ${en}.`, `“${key}”必须是${zh}。`),
  field: key,
})

/** What is wrong with the fields of one entry. No value is quoted, because it may be a secret. */
export const fieldReason = catalogue("field", {
  notText: mustBe("text, in quotes", "带引号的文本"),
  notList: mustBe('a list, such as ["a", "b"]', '列表，例如 ["a", "b"]'),
  notObject: mustBe("an object of names and values", "由名称和值组成的对象"),
  notBoolean: mustBe("true or false", " true 或 false"),
  notAmount: mustBe("a number, 0 or more", "不小于 0 的数字"),
  notUrl: mustBe("a valid URL that starts with http:// or https://", "以 http:// 或 https:// 开头的有效 URL"),
  notInRange: (key: string, least: number, most: number) =>
    mustBe(`a whole number from ${least} to ${most}`, ` ${least} 到 ${most} 之间的整数`)(key),
  notOneOf: (key: string, words: ReadonlyArray<string>) => mustBe(words.join(" or "), ` ${words.join(" 或 ")}`)(key),
  yamlTag: (key: string, tag: string) => ({
    en: `"${key}" uses the YAML tag ${tag}, which is not evaluated.`,
    zh: `“${key}”使用了 YAML 标签 ${tag}，该标签不会被求值。`,
    next: say("Write ${NAME} for a variable.", "变量请写成 ${NAME}。"),
  }),
  fullWidth: (key: string) => ({
    field: key,
    en: `"${key}" has curly quotes or a full-width comma.`,
    zh: `“${key}”中有中文引号或全角逗号。`,
    next: say('Use " and , instead.', '请改用英文的 " 和 ,。'),
  }),
  escapedPath: (key: string) => ({
    field: key,
    en: `"${key}" is a Windows path whose backslashes were read as escapes.`,
    zh: `“${key}”是 Windows 路径，但其中的反斜杠被当成了转义符。`,
    next: say("Write \\\\ or / instead.", "请写成 \\\\ 或 /。"),
  }),
  unknownTransport: (key: string, shown: string) => ({
    en: `The transport${shown} in "${key}" is not supported.`,
    zh: `不支持“${key}”中的传输方式${shown}。`,
    next: say("Use stdio, http or sse.", "请使用 stdio、http 或 sse。"),
  }),
  disagree: (key: string, other: string) => ({
    en: `"${key}" and "${other}" disagree.`,
    zh: `“${key}”与“${other}”不一致。`,
    next: say("Keep one.", "请只保留一个。"),
  }),
  commandAndUrl: () => ({
    en: 'It has both "command" and "url".',
    zh: "同时含有“command”和“url”。",
    next: say('Keep one, or set "type".', "请只保留一个，或指定“type”。"),
  }),
  notAnEntry: () => ({
    en: 'It must be an object with a "command" or a "url".',
    zh: "必须是含有“command”或“url”的对象。",
  }),
  noTarget: () => ({
    en: 'It needs a "command" to start or a "url" to connect to.',
    zh: "需要填写“command”（启动命令）或“url”（连接地址）。",
  }),
  fromExtension: () => ({
    en: 'It has no "command" or "url": an extension of its own client provides it.',
    zh: "缺少“command”或“url”：它由原客户端的扩展提供。",
  }),
  noCommand: () => ({ en: 'It has no "command" to start.', zh: "缺少要启动的“command”。" }),
  noUrl: () => ({ en: 'It has no "url" to connect to.', zh: "缺少要连接的“url”。" }),
  nearMiss: (key: string, meant: string) => ({
    field: key,
    en: `"${key}" is not a known key, and has no effect. Did you mean "${meant}"?`,
    zh: `“${key}”不是已知的键，不会生效。是不是想写“${meant}”？`,
  }),
  unsafeNearMiss: (key: string, meant: string) => ({
    field: key,
    en: `"${key}" is not a known key. Did you mean "${meant}"?`,
    zh: `“${key}”不是已知的键。是不是想写“${meant}”？`,
    next: say(
      "Correct or remove it: until then the server does not run, since it would run without that restriction.",
      "请更正或删除它。在此之前该服务不会运行，以免这项限制落空。",
    ),
  }),
  unknownRule: (key: string, rules: ReadonlyArray<string>, meant: string | undefined) => ({
    field: key,
    en: `"${key}" is not a rule.${meant ? ` Did you mean "${meant}"?` : ""}`,
    zh: `“${key}”不是有效的规则。${meant ? `是不是想写“${meant}”？` : ""}`,
    next: say(`Use ${rules.join(", ")}.`, `可用：${rules.join("、")}。`),
  }),
  noSuchField: (path: string, meant: string | undefined) => ({
    en: `An entry has no field "${path}".${meant ? ` Did you mean "${meant}"?` : ""}`,
    zh: `条目没有“${path}”这个字段。${meant ? `是不是想写“${meant}”？` : ""}`,
  }),
  notSet: (path: string) => ({ en: `"${path}" is not set.`, zh: `“${path}”尚未设置。` }),
  notForTarget: (field: string, target: string) => ({
    en: `"${field}" does not go with "${target}".`,
    zh: `“${field}”不能与“${target}”同时使用。`,
    next: say("Remove one of them.", "请删除其中一个。"),
  }),
  misplacedRule: (rule: string) => ({ en: `"${rule}" belongs under "tools".`, zh: `“${rule}”应写在“tools”之下。` }),
  helperNotRun: (key: string) => ({
    en: `"${key}" is not run.`,
    zh: `不会运行“${key}”。`,
    next: say(
      'Put what it prints in "headers", with ${NAME} for a secret.',
      "请把它输出的内容写入“headers”，密钥写成 ${NAME}。",
    ),
  }),
  foreignVariable: (kind: string) => ({
    en: `A {${kind}…} reference is passed on as typed.`,
    zh: `{${kind}…} 引用不会被展开。`,
    next: say("Write ${NAME} and set that variable instead.", "请改写为 ${NAME} 并设置该变量。"),
  }),
})

import { say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"

// The JSON and YAML parsers' own messages can quote the file, secrets included. These stand in, by error code.

const BAD_ESCAPE = say("a backslash starts no valid escape", "反斜杠后不是有效的转义")
const JSON_ESCAPE = { ...BAD_ESCAPE, next: say("Write \\\\ or / in a Windows path.", "Windows 路径请写成 \\\\ 或 /。") }

const JSON_CAUSES: Partial<Record<string, Reason>> = {
  InvalidEscapeCharacter: JSON_ESCAPE,
  InvalidUnicode: JSON_ESCAPE,
  InvalidSymbol: say("keys and text need double quotes", "键和文本必须使用英文双引号"),
  InvalidCharacter: say("a string holds a raw tab or control character", "字符串中含有未转义的制表符或控制字符"),
  PropertyNameExpected: say("a key in double quotes is expected", "此处应为带双引号的键"),
  ValueExpected: say("a value is expected", "此处缺少值"),
  ColonExpected: say("a colon is expected", "此处缺少冒号"),
  CommaExpected: say("a comma is missing before this", "此处之前缺少逗号"),
  CloseBraceExpected: say("a closing } is missing", "缺少 }"),
  CloseBracketExpected: say("a closing ] is missing", "缺少 ]"),
  EndOfFileExpected: say("more text follows the last bracket", "最后一个括号之后还有内容"),
  UnexpectedEndOfComment: say("a comment is never closed", "注释未闭合"),
  UnexpectedEndOfString: say("a string is unterminated", "字符串未闭合"),
  FullWidthMark: say(
    "a curly quote or full-width mark stands where JSON needs a plain one",
    "此处是中文标点，请改用英文标点",
  ),
  UnexpectedEnd: say("unexpected end of the text", "内容意外结束"),
}

const YAML_CAUSES: Partial<Record<string, Reason>> = {
  BAD_INDENT: say("the indentation is uneven, or a bracket is never closed", "缩进不一致，或括号未闭合"),
  BLOCK_AS_IMPLICIT_KEY: say(
    "the indentation is uneven, or a value with a colon needs quotes",
    "缩进不一致，或含冒号的值没有加引号",
  ),
  MULTILINE_IMPLICIT_KEY: say("a key lacks its colon, or the space after it", "键后缺少英文冒号或冒号后的空格"),
  TAB_AS_INDENT: { ...say("it is indented with a tab", "使用了制表符缩进"), next: say("Use spaces.", "请改用空格。") },
  BAD_DQ_ESCAPE: { ...BAD_ESCAPE, next: say("Put a Windows path in single quotes.", "Windows 路径请用单引号。") },
  BAD_SCALAR_START: say("a value that starts with this character needs quotes", "以此字符开头的值需要加引号"),
  MISSING_CHAR: say("a quote, bracket, comma, dash or colon is missing", "缺少引号、括号、逗号、短横线或冒号"),
  UNRESOLVED_ALIAS: {
    en: "an alias (*name) has no fitting anchor or repeats too often",
    zh: "别名（*名称）没有合适的锚点或重复次数过多",
    next: say("Quote a glob that starts with *.", "以 * 开头的通配符需要加引号。"),
  },
}
const OUT_OF_PLACE = {
  en: "this is out of place",
  zh: "此处内容位置不对",
  next: say("Check the indentation and quotes.", "请检查缩进和引号。"),
}

const notValid = (format: string, cause: Reason): Reason => ({
  ...cause,
  en: `Not valid ${format}: ${cause.en}.`,
  zh: `不是有效的 ${format}：${cause.zh}。`,
})

export const syntaxReason = catalogue("syntax", {
  json: (code: string) => notValid("JSON", JSON_CAUSES[code] ?? say("this is not a valid value", "此处的值无效")),
  yaml: (code: string) => notValid("YAML", YAML_CAUSES[code] ?? OUT_OF_PLACE),
  toml: (detail: string) => notValid("TOML", say(detail, detail)),
})

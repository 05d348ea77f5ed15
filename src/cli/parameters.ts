import * as Argument from "effect/cli/Argument"
import * as Flag from "effect/cli/Flag"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import * as Option from "effect/Option"
import type { StringMap } from "../domain/entry.ts"
import { PROFILE_NAME } from "../services/desired/layers.ts"
import { t } from "./terminal/locale.ts"

/** `names` is the long name, then any one-letter name: `"scope s"`. */
function flag<A>(make: (name: string) => Flag.Flag<A>, names: string, about: string): Flag.Flag<A> {
  const [name = "", short] = names.split(" ")
  const described = Flag.withDescription(make(name), about)
  return short ? Flag.withAlias(described, short) : described
}

// Without a value of its own, a boolean flag would take a following "on", "no" or "1" for one.
const bare = (name: string): Flag.Flag<boolean> => Flag.withOptionalValue(Flag.Boolean(name), "true")

export const toggle = (names: string, about: string): Flag.Flag<boolean> =>
  flag(bare, names, about).pipe(Flag.withoutNegation, Flag.withDefault(false))

/** `--name`, `--no-name` or neither. */
export const onOrOff = (names: string, about: string): Flag.Flag<boolean | undefined> =>
  flag(bare, names, about).pipe(Flag.withDefault(undefined))

const valued = (names: string, value: string, about: string): Flag.Flag<string> =>
  flag(Flag.String, names, about).pipe(
    Flag.withMetavar(value),
    Flag.filter(
      (text) => text !== "",
      () => t("It cannot be empty.", "不能为空。"),
    ),
  )

export const option = (names: string, value: string, about: string): Flag.Flag<string | undefined> =>
  valued(names, value, about).pipe(Flag.withDefault(undefined))

export const options = (names: string, value: string, about: string): Flag.Flag<ReadonlyArray<string>> =>
  valued(names, value, about).pipe(Flag.atLeast(0))

export const choice = <const Choices extends ReadonlyArray<string>>(
  names: string,
  choices: Choices,
  about: string,
): Flag.Flag<Choices[number] | undefined> =>
  flag((name) => Flag.Literals(name, choices), names, about).pipe(Flag.withDefault(undefined))

export const count = (names: string, about: string): Flag.Flag<number | undefined> =>
  flag(Flag.Int, names, about).pipe(
    Flag.withMetavar("n"),
    Flag.filter(
      (value) => value > 0,
      () => "",
    ),
    Flag.withDefault(undefined),
  )

/** A repeated flag whose values `pattern` splits into a name and a value. */
export function pairs(names: string, form: string, pattern: RegExp, about: string): Flag.Flag<StringMap> {
  const split = (text: string): Option.Option<[string, string]> =>
    Option.map(Option.fromNullOr(pattern.exec(text)), ([, name = "", value = ""]) => [name, value])
  return valued(names, form, about).pipe(
    Flag.filterMap(split, () => t(`Write it as ${form}.`, `应写成 ${form}。`)),
    Flag.atLeast(0),
    Flag.map((entries) => Object.fromEntries(entries)),
  )
}

export const ASSIGNMENT = /^([^\s=]+)=(.*)$/s

export const operand = (name: string, about: string): Argument.Argument<string> =>
  Argument.String(name).pipe(
    Argument.withDescription(about),
    Argument.filter(
      (text) => text !== "",
      () => t("It cannot be empty.", "不能为空。"),
    ),
  )

export const optionalOperand = (name: string, about: string): Argument.Argument<string | undefined> =>
  operand(name, about).pipe(Argument.withDefault(undefined))

export const operands = (name: string, about: string, least = 0): Argument.Argument<ReadonlyArray<string>> =>
  Argument.String(name).pipe(Argument.withDescription(about), Argument.atLeast(least))

/** Management takes no list to mean all. */
export const someOrAll = (names: ReadonlyArray<string>): ReadonlyArray<string> | undefined =>
  names.length > 0 ? names : undefined

export const serverName = operand("name", t("The server's name", "服务名称"))

export const serverNames = operands("name", t("Only these servers (default: all)", "仅限这些服务（默认全部）")).pipe(
  Argument.map(someOrAll),
)

export const headers = pairs(
  "header H",
  "Name: value",
  /^\s*([^\s:：]+)\s*[:：]\s*(.*?)\s*$/s,
  t("A header for every request; repeatable", "每个请求附带的请求头，可重复"),
)

/** What is in doubt goes into the vault. These overrule that. */
export const marks = {
  secret: options(
    "secret",
    "which",
    t(
      "Vault this value: a variable, header or flag, url, or the value",
      "把该值存入密钥库：变量名、请求头名、选项名、url 或值本身",
    ),
  ).pipe(Flag.map(someOrAll)),
  plain: options(
    "plain",
    "which",
    t("Keep this value in the file, named in the same way", "把该值留在文件中，写法同上"),
  ).pipe(Flag.map(someOrAll)),
}

export const oneInstance = option(
  "instance",
  "id",
  t("Only this instance, as `status` shows it", "仅限此实例（见 `status`）"),
)
export const description = option("description", "text", t("What the server is for", "服务的用途说明"))
export const yes = toggle("yes y", t("Do not ask", "不再询问，直接执行"))
export const override = toggle(
  "override",
  t("Add it although another layer has the name", "即使其他层级已有同名服务，也照样添加"),
)
export const dryRun = toggle("dry-run", t("Show what would be done, and change nothing", "只预览，不做任何更改"))

export const SCOPES = ["local", "project", "user", "profile"] as const
const FORMATS = ["yml", "json"] as const

/** The file to write. */
export const destination = {
  scope: choice(
    "scope s",
    SCOPES,
    t(
      "Where to save (default: project); local is yours alone, for this project",
      "保存到哪一级（默认 project）；local 仅限你在本项目中使用",
    ),
  ),
  format: choice("format f", FORMATS, t("The file's format (default: the one in use)", "文件格式（默认沿用已有文件）")),
}

/** The files to look in. */
export const origin = {
  scope: choice("scope s", SCOPES, t("Look only in this scope", "只看这一级的配置")),
  format: choice("format f", FORMATS, t("Look only in files of this format", "只看这种格式的文件")),
}

export const Profile = GlobalFlag.Setting("profile")({
  flag: valued("profile p", "name", t("The DSH profile, such as web", "DSH 的 profile，例如 web")).pipe(
    Flag.filter(
      (name) => PROFILE_NAME.test(name),
      () => t("Use letters, digits, dots, dashes and underscores.", "只能包含字母、数字、点、连字符和下划线。"),
    ),
    Flag.withDefault(undefined),
  ),
})

export const Json = GlobalFlag.Setting("json")({
  flag: toggle("json", t("Print JSON, errors too", "以 JSON 输出（包括错误）")),
})

export const BUILT_INS: ReadonlyArray<GlobalFlag.Action<boolean>> = [
  { ...GlobalFlag.Help, flag: toggle("help h", t("Show help", "显示帮助")) },
  { ...GlobalFlag.Version, flag: toggle("version v", t("Show the version", "显示版本")) },
]

import type * as CliError from "effect/cli/CliError"
import type * as CliOutput from "effect/cli/CliOutput"
import type * as Command from "effect/cli/Command"
import * as CommandSpec from "effect/cli/CommandSpec"
import * as Option from "effect/Option"
import { suggest } from "../services/search/suggest.ts"
import { showError } from "./failure.ts"
import { BUILT_INS } from "./parameters.ts"
import { listed, t } from "./terminal/locale.ts"
import { ownWords, print, show } from "./terminal/output.ts"
import { columns, type Lines, paragraph, sections, styled, titled } from "./terminal/text.ts"

// effect/cli words its help and errors in English only, so they are worded here from its description of a command.

export const specOf = (root: Command.Command.Any, path: ReadonlyArray<string>): CommandSpec.Spec =>
  Option.getOrThrow(CommandSpec.resolve(root, path, { builtIns: BUILT_INS }))

function argumentForm({ name, required, variadic }: CommandSpec.Argument): string {
  const text = variadic ? `${name}...` : name
  return required ? `<${text}>` : `[${text}]`
}

function flagForm({ name, aliases, type, metavar, negation }: CommandSpec.Flag): string {
  const names = `${aliases[0] ? `-${aliases[0]}, ` : "    "}--${negation ? "[no-]" : ""}${name}`
  if (type._tag === "Boolean") return names
  return `${names} ${type._tag === "Choice" ? type.values.join("|") : `<${metavar}>`}`
}

const usageOf = ({ path, subcommands, arguments: operands }: CommandSpec.Spec): string =>
  [
    t("Usage: ", "用法：") + path.join(" "),
    ...(subcommands.length > 0 ? [t("<command>", "<命令>")] : []),
    t("[options]", "[选项]"),
    ...operands.map(argumentForm),
  ].join(" ")

const explained = (title: string, rows: ReadonlyArray<readonly [string, string | undefined]>): Lines =>
  titled(title, columns(rows.map(([form, about]) => [styled("cyan", form), about ?? ""])))

function helpOf(spec: CommandSpec.Spec): Lines {
  const groups = [...new Set(spec.subcommands.map(({ group }) => group))]
  const commandsIn = (group: string | undefined): Lines =>
    explained(
      group ?? t("Commands", "命令"),
      spec.subcommands
        .filter((member) => member.group === group)
        .map(({ name, shortDescription, description }) => [name, shortDescription ?? description]),
    )
  const flags = spec.flags.filter(({ name }) => name !== "version" || spec.path.length === 1)
  return sections(
    paragraph(spec.description ?? ""),
    [usageOf(spec)],
    ...groups.map(commandsIn),
    explained(
      t("Arguments", "参数"),
      spec.arguments.map((operand) => [argumentForm(operand), operand.description]),
    ),
    explained(
      t("Options", "选项"),
      flags.map((flag) => [flagForm(flag), flag.description]),
    ),
    titled(
      t("Examples", "示例"),
      spec.examples.map(({ command }) => command),
    ),
  )
}

function didYouMean(typed: string, names: ReadonlyArray<string>): string {
  const near = listed(suggest(typed, names))
  return near && t(` Did you mean ${near}?`, `是不是 ${near}？`)
}

/** effect/cli raises the same error for a repeated flag as for a bad value, so the command line is consulted. */
function isRepeated({ name, aliases, variadic }: CommandSpec.Flag): boolean {
  const spellings = [`--${name}`, `--no-${name}`, `-${aliases[0]}`]
  return !variadic && ownWords.filter((word) => spellings.includes(word.replace(/=.*/s, ""))).length > 1
}

/** Never repeats a value: a misplaced one is often a secret. */
function invalidValue({ kind, option, expected, value }: CliError.InvalidValue, spec: CommandSpec.Spec): string {
  const name = kind === "flag" ? `--${option}` : `<${option}>`
  const flag = kind === "flag" ? spec.flags.find((each) => each.name === option) : undefined
  const type = flag?.type
  if (flag && isRepeated(flag)) return t(`${name} may be given only once.`, `${name} 只能出现一次。`)
  if (type?._tag === "Choice") {
    return t(`${name} takes one of: ${listed(type.values)}.`, `${name} 只能是：${listed(type.values)}。`)
  }
  if (type?._tag === "Int") return t(`${name} takes a whole number above 0.`, `${name} 应为正整数。`)
  if (type?._tag === "Boolean") return t(`${name} takes no value.`, `${name} 不带值。`)
  if (value === "") return t(`${name} needs a value.`, `${name} 缺少值。`)
  return t(`${name} is not valid. ${expected}`, `${name} 无效。${expected}`)
}

function mistake(error: CliError.NonShowHelpErrors, spec: CommandSpec.Spec): string {
  const commands = spec.subcommands.map(({ name }) => name)
  const flags = spec.flags.map(({ name }) => `--${name}`)
  switch (error._tag) {
    case "UnknownSubcommand":
      return (
        t(`Unknown command ${error.subcommand}.`, `未知命令 ${error.subcommand}。`) +
        didYouMean(error.subcommand, commands)
      )
    case "UnrecognizedOption":
      return t(`Unknown option ${error.option}.`, `未知选项 ${error.option}。`) + didYouMean(error.option, flags)
    case "MissingArgument":
      return t(`<${error.argument}> is missing.`, `缺少参数 <${error.argument}>。`)
    case "UnexpectedArgument":
      return t("There are too many arguments.", "参数过多。")
    case "InvalidValue":
      return invalidValue(error, spec)
    default:
      return error.message
  }
}

export const presenterFor = (root: Command.Command.Any): CliOutput.Presenter => ({
  present(event) {
    if (event._tag === "Version") return show({ json: { version: event.version }, text: [event.version] })
    const spec = specOf(root, event.commandPath)
    const [error] = event._tag === "InvalidInvocation" ? event.errors : []
    if (!error) return print(helpOf(spec))
    const help = `\`${spec.path.join(" ")} --help\``
    return showError({ type: "UsageError", message: mistake(error, spec) }, [
      usageOf(spec),
      t(`See ${help}.`, `详见 ${help}。`),
    ])
  },
})

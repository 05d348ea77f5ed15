import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Flag from "effect/cli/Flag"
import { fieldAt } from "../services/config/set-fields.ts"
import { ASSIGNMENT, option, pairs } from "./parameters.ts"
import { t } from "./terminal/locale.ts"

// The flags with which `add` and `edit` set an entry's fields.

const parsed = Option.liftThrowable((text: string): unknown => JSON.parse(text))

const COLLECTION = /^(?:args|env|headers|oauth|oauth\.scopes|reconnect|subagents|tools(?:\.\w+)?)$/

/** A list or an object may be given as JSON. Anything else stays text, which the reader takes for a number or a switch. */
function valueOf(text: string, path: string): unknown {
  const isCollection = COLLECTION.test(fieldAt(path)?.filter(Boolean).join(".") ?? "") && /^\s*[[{]/.test(text)
  return isCollection ? Option.getOrElse(parsed(text), () => text) : text
}

export const set = pairs(
  "set",
  "field=value",
  ASSIGNMENT,
  t("Any field, as in tools.deny=drop,erase; repeatable", "任意字段，如 tools.deny=drop,erase，可重复"),
).pipe(Flag.map(Record.map(valueOf)))

export const env = pairs(
  "env e",
  "NAME=value",
  ASSIGNMENT,
  t("A variable for the program; repeatable", "程序的环境变量，可重复"),
)

export const cwd = option(
  "cwd c",
  "folder",
  t("The program's folder, from the project's root", "程序的工作目录，相对于项目根目录"),
)

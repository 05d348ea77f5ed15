import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { Elicitation, ElicitationAnswer } from "../../services/ports/connector.ts"
import { type Ask, fillForm, type Question, type Reply } from "../../services/session/form.ts"
import { ask } from "./input.ts"
import { locale, t } from "./locale.ts"
import { tell, withoutProgress } from "./output.ts"
import { bold, indented, type Lines, paragraph } from "./text.ts"

const linesOf = ({ header, question, detail, options = [] }: Question): Lines => [
  bold(header),
  ...indented([
    ...(detail ? paragraph(detail) : []),
    ...paragraph(question),
    ...options.map(({ label }, at) => `${at + 1}. ${label}`),
  ]),
]

/** A choice is named by its label, its number, or the start of its label, as `y` for Yes. */
function replyTo({ id, options, multiSelect }: Question, typed: string): Reply {
  if (!options) return { id, selected: [], custom: typed }
  const labels = options.map(({ label }) => label)
  const labelOf = (word: string): string => {
    const begun = labels.filter((label) => label.toLowerCase().startsWith(word.toLowerCase()))
    const numbered = labels[Number(word.normalize("NFKC")) - 1]
    return labels.find((label) => label === word) ?? numbered ?? (begun.length === 1 ? begun[0] : undefined) ?? word
  }
  const words = (multiSelect ? typed.split(/[,，、]/) : [typed]).map((word) => word.trim()).filter(Boolean)
  return { id, selected: words.map(labelOf) }
}

const askEach: Ask = Effect.fnUntraced(function* (questions) {
  if (!process.stdin.isTTY) {
    yield* tell([
      ...questions.flatMap(linesOf),
      t("Declined: there is no terminal to ask on.", "已拒绝：没有可供询问的终端。"),
    ])
    return undefined
  }
  const replies: Array<Reply> = []
  for (const question of questions) {
    yield* tell(linesOf(question))
    const typed = yield* ask(question.multiSelect ? t("Any, with commas: ", "可多选，用逗号分隔：") : "> ")
    if (typed === undefined) return undefined
    replies.push(replyTo(question, typed))
  }
  return replies
})

const oneAtATime = Semaphore.makeUnsafe(1).withPermits(1)

/** Asks a server's question on stderr, which leaves stdout to the result. */
export const elicitOnTerminal = (question: Elicitation): Effect.Effect<ElicitationAnswer> =>
  oneAtATime(withoutProgress(fillForm(question, locale, askEach)))

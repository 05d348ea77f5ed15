import type { Tool } from "../../domain/catalog.ts"
import { memoize } from "../memoize.ts"
import { actionOfName, actionsIn, isGeneric } from "./actions.ts"
import type { Intent } from "./intent.ts"
import { isCommonWord, serverWords } from "./mentions.ts"
import { type Concept, weightsOf } from "./query.ts"
import type { Request } from "./request.ts"
import { termsOf } from "./text.ts"
import type { Candidate } from "./tool-index.ts"
import { splitDescription } from "./tool-text.ts"

/** How well a tool fits a message. Unlike a score, it does not depend on the other servers that a user has. */
export interface Evidence {
  readonly points: number
  /** How much of the tool's name the message says, from 0 to 1. */
  readonly nameShare: number
}

/** These occur in any conversation about a program, and the host has tools of its own for many of them. */
const EVERYDAY =
  termsOf(`file directory folder code text content line process command project test value name result url user option
  date time type item field model environment think load multiple next`)

/** A time is an argument, like a date. */
const WHEN = termsOf("today tomorrow yesterday now recent week weekend month year")
const PREPOSITION = /\b(?:to|for|about|on|in|from|that|with)\b|说|关于/i

const POINTS = {
  /** For each subject of the message in the tool's name, server or summary. */
  subject: 1,
  everydaySubject: 0.5,
  /** The message says every word of the tool's name. */
  wholeName: 1.5,
  /** The tool has every subject of the message, or of one of its parts. */
  wholePart: 2,
  /** The message asks for what the tool does to data: read, create, update or delete. */
  action: 0.5,
  /** A step opens with the tool's own verb, such as `translate`. */
  verb: 1,
  /** The message has the server's name as well as another subject, or asks about the server's topic. */
  server: 2,
}
/** A long message shares a few words with some tool by chance, so more of them prove no more. */
const MAX_SUBJECT_POINTS = 3
/** Below a synonym's weight, because a one-character Chinese verb weighs less. */
const MIN_ASKED_WEIGHT = 0.6
const SAMPLED_NAMES = 12

const occursIn = ({ variants }: Concept, terms: ReadonlyArray<string>): boolean =>
  variants.some((variant) => variant.weight >= MIN_ASKED_WEIGHT && variant.terms.every((term) => terms.includes(term)))

const shareOf = <T>(items: ReadonlyArray<T>, test: (item: T) => boolean): number =>
  items.filter(test).length / (items.length || 1)

/** The terms that most of a server's tools have in their names, such as `browser`. A request need not say them. */
const sharedTerms = memoize((tools: ReadonlyArray<Tool>): ReadonlyArray<string> => {
  const names = tools.slice(0, SAMPLED_NAMES).map((tool) => termsOf(tool.name))
  const isShared = (term: string): boolean => names.length > 2 && shareOf(names, (name) => name.includes(term)) > 0.7
  return [...new Set(names.flat())].filter(isShared)
})

/** The subjects of the whole message, of each longer step, and of its opening: `email` in "send an email to Ann". */
function partsOf({ prose, steps }: Request, words: ReadonlyArray<Concept>): ReadonlyArray<ReadonlyArray<Concept>> {
  const opening = termsOf(prose.split(PREPOSITION, 1).join())
  return [
    words,
    words.filter(({ key }) => opening.includes(key)),
    ...steps
      .map(({ concepts }) => words.filter((word) => concepts.some(({ key }) => key === word.key)))
      .filter(({ length }) => length > 1),
  ]
}

export function evidenceFor(request: Request, { isLookUp, hasArgument }: Intent): (candidate: Candidate) => Evidence {
  const { concepts, subjects, steps } = request
  const asked = weightsOf(concepts)
  const isAsked = (term: string): boolean => (asked.get(term) ?? 0) >= MIN_ASKED_WEIGHT
  const actions = new Set([...actionsIn(concepts), ...(isLookUp ? ["read"] : [])])
  const words = subjects.filter((subject) => subject.isWord && !occursIn(subject, WHEN))
  const parts = partsOf(request, words)
  const openers = words.filter(({ key }) => [request, ...steps].some((part) => key === part.concepts[0]?.key))

  return ({ server, tool }) => {
    const own = termsOf(serverWords(server.name).join(" "))
    const name = termsOf(tool.name)
    const terms = [...own, ...name, ...termsOf(splitDescription(tool).summary)].filter((term) => !isGeneric(term))
    const matched = words.filter((word) => occursIn(word, terms))
    const everyday = matched.filter((word) => occursIn(word, EVERYDAY)).length
    const implied = [...own, ...sharedTerms(server.tools)]
    const core = name.filter((term) => !isGeneric(term) && !implied.includes(term))
    const nameShare = shareOf(core.length > 0 ? core : name, isAsked)

    const action = actionOfName(name)
    const isSaid = own.length > 0 && own.every(isAsked)
    const isNamed = isSaid && matched.length > own.length && own.some((term) => !EVERYDAY.includes(term))
    // A question about the weather is for the server `weather`, but one about Google is not for `google`.
    const isTopic = isSaid && isLookUp && serverWords(server.name).every(isCommonWord)
    // Everyday words, or the server's name, are no evidence alone.
    const distinctive = matched.filter(
      (word) => (hasArgument || !occursIn(word, EVERYDAY)) && (nameShare > 0 || !occursIn(word, own)),
    )
    if ((isTopic ? matched : distinctive).length === 0) return { points: 0, nameShare }

    const points =
      Math.min(MAX_SUBJECT_POINTS, (matched.length - everyday) * POINTS.subject + everyday * POINTS.everydaySubject) +
      POINTS.wholeName * nameShare +
      POINTS.wholePart * Math.max(...parts.map((part) => shareOf(part, (word) => matched.includes(word)))) +
      POINTS.action * Number(action !== undefined && actions.has(action)) +
      POINTS.verb * Number(action === undefined && openers.some((word) => occursIn(word, core.slice(0, 1)))) +
      POINTS.server * Number(isNamed || isTopic)
    return { points, nameShare }
  }
}

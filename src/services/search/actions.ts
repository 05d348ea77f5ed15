import { type Concept, RELATED } from "./query.ts"
import { termsOf } from "./text.ts"

const termSet = (words: string): ReadonlySet<string> => new Set(termsOf(words))

/** The verbs that tools' names are made of, by what they do to data. */
const VERBS = {
  read: termSet("get list search find read show fetch retrieve query describe check view"),
  create: termSet("create add generate make insert new write save"),
  update: termSet("update edit modify set change patch replace rename move"),
  delete: termSet("delete remove clear drop cancel"),
}
const ACTIONS = ["read", "create", "update", "delete"] as const
type Action = (typeof ACTIONS)[number]

export const actionOf = (term: string): Action | undefined => ACTIONS.find((action) => VERBS[action].has(term))

/** What a tool does to data, going by the first such verb in its name. */
export const actionOfName = (terms: ReadonlyArray<string>): Action | undefined => terms.map(actionOf).find(Boolean)

/** The actions that a request asks for or suggests. */
export const actionsIn = (concepts: ReadonlyArray<Concept>): ReadonlySet<Action | undefined> =>
  new Set(
    concepts.flatMap(({ variants }) =>
      variants.flatMap(({ terms, weight }) => (weight >= RELATED ? terms.map(actionOf) : [])),
    ),
  )

const OTHER_GENERIC = termSet("send run open start stop call manage take info data detail current latest mcp tool")

/** Such a term fits tools on any subject, so alone it makes no match. */
export const isGeneric = (term: string): boolean => actionOf(term) !== undefined || OTHER_GENERIC.has(term)

import { actionOf } from "./actions.ts"
import { VERBS } from "./glossary.ts"
import { type Concept, LITERAL } from "./query.ts"
import type { Request } from "./request.ts"
import { termsOf } from "./text.ts"

/** What a message's wording says of it, whatever tools there are. */
export interface Intent {
  /** It is plainly about work on source code. */
  readonly aboutCode: boolean
  /** It asks for information. */
  readonly isLookUp: boolean
  /** It has a name, an id or an address that a tool could take. */
  readonly hasArgument: boolean
  /** Above zero if it reads like a request for a tool, and below if like one for a change to a program. */
  readonly points: number
}

const CODE_SYNTAX = /```|\w\.(?:[jt]sx?|py|go|rs|java|kt|cpp|cs|rb|php|vue|css)\b|\w\(\)/
const CODE_WORK =
  /\b(?:refactor|implement|debug|fix|compil|lint|crash)(?:e?s|e|ed|ing)?\b|\bunit test|\b(?:this|the) (?:repo|code|codebase|app)\b|\bthis project\b|重构|实现|修复|调试|编译|单元测试|(?:这个|这段)(?:项目|应用|代码|逻辑)/i
/** Programmers' words. Requests for tools have them too, so each is only a hint. */
const CODE_TERMS = new Set(
  termsOf(`bug function class method variable test endpoint script codebase algorithm complexity regex string array loop
  typescript javascript python css react vue component module package dependency import readme config interface hook
  middleware handler callback route backend frontend app cli parser logic validate cache error migrate
  button page screen form dialog sidebar dropdown widget toggle layout menu box ui`),
)
/** How a feature or a fault is described: what a program should do, or does and should not. Also a call for advice. */
const BEHAVIOUR =
  /^\W*(?:make|let|allow|support|handle|prevent|build|write|why)\b|\b(?:should|instead of|so that|whenever|make sure|make it|able to|how (?:is|does)|where (?:is|the|we)|difference between|best way|how (?:do|can) I)\b|^(?:写|做|支持|设计|接入)|为什么|原因|加上|加一?个|的时候|哪里|区别/i
const LOOK_UP =
  /(?:^|[.!?,] |\b(?:you|please|me) )(?:what|who|which|when (?:is|was|does)|how (?:many|much)|is there|are there|any|get|give|find|list|search|show|tell|check|look|fetch|retrieve|pull|provide)\b|查|搜|找|列[出一]|获取|看[看下一]|多少|几[点个号]|哪些|怎么样|是什么|有没有|吗|^(?:will|is|are|do|does|did|how)\b.*\?$/i
const PERSONAL = /\b(?:my|me)\b|(?<!帮)我/i
/** A small number is no sign of a tool call, nor is text in backticks, which is code. */
const ARGUMENT = /["“「《]|(?<!\w)'\w|\w@\w|https?:|(?<![:\d])\d{4}|#\d|\b0x|\bID\b|\b[A-Z]{2,}-\d/

const POINTS = { lookUp: 1, personal: 0.5, argument: 1.5, codeTerm: -0.75, behaviour: -2 }

const isCodeTerm = ({ variants }: Concept): boolean =>
  variants.some(({ terms, weight }) => weight >= LITERAL && terms.every((term) => CODE_TERMS.has(term)))

/** Such as "Oslo weather tomorrow", typed as into a search box. */
const isFragment = (prose: string): boolean => /^(?:\p{sc=Han}{2,10}|(?:\w+ ){1,4}\w+)$/u.test(prose.trim())

const isVerb = ({ key, variants }: Concept): boolean =>
  VERBS.has(key) || variants.some(({ terms }) => terms.some(actionOf))

export function intentOf(message: string, { prose, concepts, subjects }: Request): Intent {
  const aboutCode = CODE_SYNTAX.test(message) || CODE_WORK.test(prose)
  const isLookUp = LOOK_UP.test(prose.trim()) || (isFragment(prose) && !concepts.some(isVerb))
  const hasArgument = ARGUMENT.test(message)
  const points =
    Number(isLookUp) * POINTS.lookUp +
    Number(PERSONAL.test(prose)) * POINTS.personal +
    Number(hasArgument) * POINTS.argument +
    subjects.filter((subject) => subject.isWord && isCodeTerm(subject)).length * POINTS.codeTerm +
    Number(BEHAVIOUR.test(prose)) * POINTS.behaviour
  return { aboutCode, isLookUp, hasArgument, points }
}

import type { Tool } from "../../domain/catalog.ts"
import type { Intent } from "./intent.ts"
import type { Candidate, SearchedServer } from "./tool-index.ts"

/** Tools that work only together, and that a message rarely spells out: to check a page, one must first open it. */
interface Workflow {
  isAskedFor(message: string, intent: Intent): boolean
  /** Patterns of tool names, in the order of use. A server offers the workflow if it has the first two. */
  readonly steps: ReadonlyArray<RegExp>
}

const ADDRESS = String.raw`(?:https?://|www\.|localhost|127\.0\.0\.1|[\w.-]{1,60}\.(?:com|org|net|io|dev|app|cn)\b)`
const VISIT = new RegExp(
  String.raw`(?:\b(?:open|visit|go to|browse|navigate to|check|test|look at|screenshot of|(?:log|sign) ?in (?:to|at|on))|打开|访问|看看|看一?下|进入|登录)(?: up)? ?${ADDRESS}`,
  "i",
)
const LOCAL_SITE = /(?:http:\/\/|\b(?:on|at) )(?:localhost|127\.0\.0\.1)\b/i
const USE_BROWSER =
  /\b(?:use|using|open|launch|with|check|test|try|verify)\b[^.\n]{0,30}\bbrowser\b(?! \w+s\b)|(?:用|打开)浏览器|浏览器[里中上]?(?:打开|看|测|试|检查)/i
const USE_DRIVER = /(?:\b(?:use|using|with|via) |用 ?)(?:playwright|puppeteer)\b/i
const ACT_ON_SITE =
  /^(?:please )?(?:click|fill|log ?in|sign ?in)\b[^.\n]*\b(?:site|website|web ?page)\b|在(?:网页|网站)[上里]/i
const USE_GIT =
  /(?:^|[.,] |\b(?:and|then|please|you) )(?:commit|stash|rebase|cherry-pick|push (?:my|the) (?:changes|branch))\b|\bgit (?:status|log|diff|blame|show|branch|history)|提交一?下?(?:代码|改动|修改)|(?:代码|改动|修改)提交/i

const WORKFLOWS: ReadonlyArray<Workflow> = [
  {
    isAskedFor: (message) => [VISIT, LOCAL_SITE, USE_BROWSER, USE_DRIVER, ACT_ON_SITE].some((cue) => cue.test(message)),
    steps: [
      /navigate|go.?to|open.?url/i,
      /click/i,
      /snapshot|visible.?text|get.?(?:text|content)/i,
      /type|fill/i,
      /screenshot/i,
    ],
  },
  {
    isAskedFor: (message, { aboutCode, isLookUp }) =>
      !aboutCode &&
      (/(?:\b(?:run|execute)\b|执行|运行).{0,12}\bSQL\b/i.test(message) ||
        (isLookUp && /\b(?:in|from) (?:the|my|our) (?:database|db)\b|数据库[里中]/i.test(message))),
    steps: [/(?:execute|run|read).?(?:sql|query)|^query$/i, /list.?tables|search.?objects|schema/i, /describe.?table/i],
  },
  {
    isAskedFor: (message) => USE_GIT.test(message),
    steps: [/git.?status/i, /git.?diff/i, /git.?add/i, /git.?commit/i, /git.?log/i],
  },
]

/** A server's tool for each step, or none if it does not offer the workflow. Of several, the shortest name is the basic one. */
function toolsFor({ steps }: Workflow, tools: ReadonlyArray<Tool>): ReadonlyArray<Tool> {
  const found: Array<Tool> = []
  for (const [at, step] of steps.entries()) {
    const [tool] = tools.filter(({ name }) => step.test(name)).sort((a, b) => a.name.length - b.name.length)
    if (tool) found.push(tool)
    else if (at < 2) return []
  }
  return found
}

/** For each workflow that the message asks for, the first server that offers it. */
export const serversForWorkflows = (
  servers: ReadonlyArray<SearchedServer>,
  message: string,
  intent: Intent,
): ReadonlyArray<SearchedServer> =>
  WORKFLOWS.filter((workflow) => workflow.isAskedFor(message, intent)).flatMap(
    (workflow) => servers.find(({ tools }) => toolsFor(workflow, tools).length > 0) ?? [],
  )

export const workflowTools = (server: SearchedServer): ReadonlyArray<Candidate> =>
  WORKFLOWS.flatMap((workflow) => toolsFor(workflow, server.tools)).map((tool) => ({ server, tool }))

import { describe, describeProblem, describeReason } from "../../domain/explain.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { reviewReason } from "../../domain/reasons/review.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { type BoundServer, type Snapshot, statusOf, toolsOf } from "../projects/snapshot.ts"
import { newest, type Reports } from "../status/status-files.ts"

const keyOf = ({ server, upstream }: BoundServer): string => `${server.revision} ${upstream?.spec.project ?? ""}`

/** What other processes are told of these servers: of each in its project, and of the entry as it was last checked. */
export function reportsOf(servers: ReadonlyArray<BoundServer>): Reports {
  const reports = servers.map((bound) => {
    const { instances, ...status } = statusOf(bound)
    const toolCount = toolsOf(bound).allowed.length
    return {
      [bound.server.revision]: { status, toolCount },
      [keyOf(bound)]: { status: { ...status, instances }, toolCount },
    }
  })
  return newest(reports)
}

/** A project that no host has open is told how the same entry fares in another. */
export const reportOn = (bound: BoundServer, reports: Reports): Reports[string] | undefined =>
  reports[keyOf(bound)] ?? reports[bound.server.revision]

export interface Trouble {
  readonly message: Localized
  /** The same for a trouble that goes on, though its details change. */
  readonly key?: string
}

function troublesOfServer(bound: BoundServer): ReadonlyArray<Trouble> {
  const { name, revision } = bound.server
  const { state, error } = statusOf(bound)
  const catalog = bound.upstream?.tools.catalog()
  const withheld = (catalog?.withheld ?? []).map(({ name: tool, reason }) => ({
    message: statusReason("toolWithheld", name, tool, reason),
  }))
  // A known server that is back within its first retries is not worth a line.
  if (!error || state === "untrusted" || (state === "connecting" && catalog)) return withheld
  const test = `\`dsh-mcp test ${name}\``
  const message = say(
    `${name}: ${describe(error)} Then run ${test}.`,
    `${name}：${describe(error, "zh")}之后可运行 ${test}。`,
  )
  return [{ message, key: `${revision} ${error._tag}` }, ...withheld]
}

/** One line for a server, however many of its tools change, and in however many projects. */
function changedTools({ server: { id, name }, upstream }: BoundServer): ReadonlyArray<Trouble> {
  const changes = upstream?.tools.changes()
  if (!changes) return []
  const notice = reviewReason("changed", name, changes)
  const message = say(`${name}: ${describeReason(notice, "en")}`, `${name}：${describeReason(notice, "zh")}`)
  return [{ message, key: `${id} tools` }]
}

/** All that is wrong in a project, as lines for whoever runs the host. */
export function troublesOf({ root, servers, problems }: Snapshot): ReadonlyArray<Trouble> {
  const held = servers.flatMap(({ server }) => (server.approval ? [server.name] : [])).join(", ")
  const trust = `\`dsh-mcp trust ${/^[\w/:\\.-]+$/.test(root) ? root : `"${root}"`}\``
  return [
    ...problems.map((problem) => ({
      message: say(describeProblem(problem, "en"), describeProblem(problem, "zh")),
    })),
    ...(held
      ? [
          {
            message: statusReason("awaitingTrust", held, trust),
          },
        ]
      : []),
    ...servers.flatMap(troublesOfServer),
    ...servers.flatMap(changedTools),
  ]
}

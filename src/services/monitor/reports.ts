import { describe, describeProblem } from "../../domain/explain.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { type BoundServer, type Snapshot, statusOf, toolsOf } from "../projects/snapshot.ts"
import type { Reports } from "../status/status-files.ts"

/** What other processes are told of these servers. */
export const reportsOf = (servers: ReadonlyArray<BoundServer>): Reports =>
  Object.fromEntries(
    servers.map((bound) => [
      bound.server.revision,
      { status: statusOf(bound), toolCount: toolsOf(bound).allowed.length },
    ]),
  )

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
  ]
}

import type { ComponentChildren, VNode } from "preact"
import type { Problem } from "../../domain/entry.ts"
import { Section } from "../kit/layout.tsx"
import { ProblemList } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { type InProject, isAbout, type OfServer, rowsOf } from "../project.ts"
import { DeleteButton } from "./server-controls.tsx"

/** Not `.mcp.json` or a plugin's manifest. */
const FILE_WE_WRITE = /[\\/]mcp\.(?:json|yml)$/

export const OwnProblems = ({ project, server }: OfServer): VNode => (
  <ProblemList of={project.problems.filter((problem) => isAbout(problem, server))} />
)

/** The problems that no server's row shows. */
export function Problems({ project }: InProject): VNode | null {
  const rows = rowsOf(project)
  const problems = project.problems.filter((problem) => !rows.some((server) => isAbout(problem, server)))
  if (problems.length === 0) return null
  const removal = ({ server: name, file }: Problem): ComponentChildren =>
    name &&
    FILE_WE_WRITE.test(file) && <DeleteButton key={`${file} ${name}`} cwd={project.cwd} entry={{ name, file }} />
  return (
    <Section title={t("Problems in config files", "配置文件中的问题")}>
      <ProblemList of={problems} actions={removal} />
    </Section>
  )
}

import type { ComponentChildren, VNode } from "preact"
import type { Problem } from "../../domain/entry.ts"
import { Section } from "../kit/layout.tsx"
import { ProblemList } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { DeleteButton } from "./server-controls.tsx"

export function Problems({ project: { cwd, problems, servers } }: InProject): VNode | null {
  if (problems.length === 0) return null
  /** An entry too malformed to be listed has no row to delete it from. */
  const removal = ({ server: name, file }: Problem): ComponentChildren =>
    name &&
    !servers.some((server) => server.name === name && server.file === file) && (
      <DeleteButton cwd={cwd} name={name} file={file} />
    )
  return (
    <Section title={t("Problems in config files", "配置文件中的问题")}>
      <ProblemList of={problems} actions={removal} />
    </Section>
  )
}

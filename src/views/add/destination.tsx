import { type Signal } from "@preact/signals"
import type { VNode } from "preact"
import type { Destination } from "../../domain/requests.ts"
import { pathTail } from "../format.ts"
import { type Choices, SelectField } from "../kit/fields.tsx"
import { t } from "../locale.ts"
import type { InProject, Project } from "../project.ts"
import { bindKey } from "../state/hooks.ts"

/** What the ways of adding a server share. */
export interface AddProps extends InProject {
  readonly destination: Signal<Destination>
  readonly onDone: () => void
}

export const scopeChoices = ({ root }: Project): Choices<"user" | "project"> => [
  ["user", t("All my projects", "我的所有项目")],
  ["project", t(`Only ${pathTail(root, 1)}`, `仅 ${pathTail(root, 1)}`)],
]

export function DestinationFields({ project, destination }: Omit<AddProps, "onDone">): VNode {
  const { profile } = project
  const profiles: Choices<"profile"> = profile
    ? [["profile", t(`The ${profile} profile`, `仅 profile ${profile}`)]]
    : []
  return (
    <div class="columns">
      <SelectField<Destination["scope"]>
        label={t("Available in", "适用范围")}
        choices={[...scopeChoices(project), ...profiles]}
        {...bindKey(destination, "scope")}
      />
      <SelectField<Destination["format"]>
        label={t("File format", "文件格式")}
        choices={[
          [undefined, t("Automatic", "自动")],
          ["yml", "YAML"],
          ["json", "JSON"],
        ]}
        {...bindKey(destination, "format")}
      />
    </div>
  )
}

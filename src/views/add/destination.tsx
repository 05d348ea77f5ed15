import { type Signal } from "@preact/signals"
import type { VNode } from "preact"
import type { ConfigScope } from "../../domain/overview.ts"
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

/** The scopes that a plugin can be in. */
export const sharedScopes = ({ root }: Project): Choices<"user" | "project"> => [
  ["user", t("All my projects", "我的所有项目")],
  ["project", t(`Only ${pathTail(root, 1)}`, `仅 ${pathTail(root, 1)}`)],
]

export const scopeChoices = (project: Project): Choices<ConfigScope> => [
  ...sharedScopes(project),
  ["local", t(`Only ${pathTail(project.root, 1)}, and only for me`, `仅 ${pathTail(project.root, 1)}，且只供我用`)],
  ...(project.profile
    ? [["profile", t(`The ${project.profile} profile`, `仅 profile ${project.profile}`)] as const]
    : []),
]

export function DestinationFields({ project, destination }: Omit<AddProps, "onDone">): VNode {
  const { scope, format } = destination.value
  return (
    <div class="columns">
      <SelectField<Destination["scope"]>
        label={t("Available in", "适用范围")}
        choices={scopeChoices(project)}
        hint={
          scope === "project"
            ? t("It is saved in the repository, for the team.", "将保存在仓库中，供团队共用。")
            : undefined
        }
        value={scope}
        onChange={(chosen) => {
          // The local scope is always JSON.
          destination.value = { ...destination.value, scope: chosen, format: chosen === "local" ? undefined : format }
        }}
      />
      {scope !== "local" && (
        <SelectField<Destination["format"]>
          label={t("File format", "文件格式")}
          choices={[
            [undefined, t("Automatic", "自动")],
            ["yml", "YAML"],
            ["json", "JSON"],
          ]}
          {...bindKey(destination, "format")}
        />
      )}
    </div>
  )
}

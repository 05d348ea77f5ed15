import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import type { ToolList, ToolView } from "../../domain/overview.ts"
import type { SetToolRule } from "../../domain/requests.ts"
import { bytes, listed, matches } from "../format.ts"
import { Switch } from "../kit/button.tsx"
import { TextField } from "../kit/fields.tsx"
import { Disclosure, List, Output, Paged, Table, Tag } from "../kit/layout.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { bind, useAction } from "../state/hooks.ts"
import { type Parameter, parametersOf, shownValue } from "./parameters.ts"
import { TryTool } from "./try-tool.tsx"

export const ParameterTable = ({ parameters }: { readonly parameters: ReadonlyArray<Parameter> }): VNode =>
  parameters.length === 0 ? (
    <p class="muted">{t("It takes no parameters.", "没有参数。")}</p>
  ) : (
    <Table columns={[t("Parameter", "参数"), t("Type", "类型"), t("Required", "必填"), t("Choices", "可选值")]}>
      {parameters.map(({ name, type, required, description, choices }) => (
        <tr>
          <th scope="row">
            <span class="mono">{name}</span>
            {description && <span class="muted block">{description}</span>}
          </th>
          <td class="mono word">{type}</td>
          <td class="word">{required ? t("Yes", "是") : t("No", "否")}</td>
          <td class="mono">{listed(choices.map(shownValue)) || "–"}</td>
        </tr>
      ))}
    </Table>
  )

interface ToolProps extends OfServer {
  readonly tool: ToolView
}

function ToolBody({ tool, ...rest }: ToolProps): VNode {
  const parameters = parametersOf(tool.inputSchema)
  return (
    <>
      <p class="muted mono">{tool.publicName}</p>
      <ParameterTable parameters={parameters} />
      {!tool.off && <TryTool {...rest} tool={tool} parameters={parameters} />}
    </>
  )
}

function Annotations({ tool: { annotations = {} } }: Pick<ToolProps, "tool">): VNode {
  return (
    <>
      {annotations.readOnlyHint && <Tag tone="info">{t("Read-only", "只读")}</Tag>}
      {annotations.destructiveHint && !annotations.readOnlyHint && (
        <Tag tone="danger">{t("Destructive", "破坏性")}</Tag>
      )}
      {annotations.idempotentHint && <Tag>{t("Idempotent", "幂等")}</Tag>}
      {annotations.openWorldHint && <Tag>{t("Open world", "访问外部")}</Tag>}
    </>
  )
}

function ToolCard({ project, server, tool, onChanged }: ToolProps & { readonly onChanged: () => void }): VNode {
  const action = useAction()
  const { name } = tool
  function toggle(rule: SetToolRule["rule"]): Promise<void> {
    const payload = { ...refOf(project.cwd, server), tool: name, rule, on: !tool[rule] }
    return action.run(api.editing.setToolRule({ payload }), onChanged)
  }
  return (
    <li class="card tool" aria-label={name} data-off={tool.off}>
      <div class="line">
        <b class="mono grow">{name}</b>
        <Switch
          on={tool.ask}
          label={t(`Ask before each call of ${name}`, `询问：每次调用 ${name} 前先征求同意`)}
          onPress={() => toggle("ask")}
        >
          {t("Ask", "询问")}
        </Switch>
        <Switch
          on={tool.pin}
          label={t(`Pin ${name} in the model’s tool list`, `常驻：始终向模型列出 ${name}`)}
          onPress={() => toggle("pin")}
        >
          {t("Pin", "常驻")}
        </Switch>
        <Switch on={!tool.off} label={t(`Enable ${name}`, `启用 ${name}`)} onPress={() => toggle("off")}>
          {t("Enable", "启用")}
        </Switch>
      </div>
      {tool.description && <p class="small clamp lines">{tool.description}</p>}
      <div class="line wrap">
        <Annotations tool={tool} />
        {tool.annotations?.title && <span class="muted">{tool.annotations.title}</span>}
        <span class="muted">{bytes(tool.bytes)}</span>
      </div>
      <FailureNotice of={action.failure} />
      <Disclosure summary={t("Parameters and a test call", "参数与手动调用")}>
        <ToolBody project={project} server={server} tool={tool} />
      </Disclosure>
    </li>
  )
}

interface ToolsProps extends OfServer {
  readonly list: ToolList
  readonly onChanged: () => void
}

export function Tools({ list, ...rest }: ToolsProps): VNode {
  const query = useSignal("")
  const shown = list.tools.filter((tool) => matches(query.value, tool.name, tool.description))
  const filter = t("Filter tools", "筛选工具")
  return (
    <>
      {(list.tools.length > 5 || query.value) && (
        <TextField bare kind="search" label={filter} placeholder={filter} {...bind(query)} />
      )}
      {list.instructions && (
        <Disclosure summary={t("The server’s instructions to the model", "服务给模型的说明")}>
          <Output text={list.instructions} />
        </Disclosure>
      )}
      {shown.length === 0 && <p class="blank">{t("No tools.", "没有工具。")}</p>}
      <List key={query.value} items={shown}>
        {(tool) => <ToolCard key={tool.name} {...rest} tool={tool} />}
      </List>
      <Paged items={list.withheld} size={5}>
        {(page) =>
          page.map(({ name, reason }) => (
            <Notice tone="attention">
              <p>{t(`${name} is withheld from the model.`, `${name} 未提供给模型。`)}</p>
              <p class="muted">{pick(reason)}</p>
            </Notice>
          ))
        }
      </Paged>
    </>
  )
}

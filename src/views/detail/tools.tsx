import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import { marksOf } from "../../domain/consent.ts"
import type { ToolList, ToolView } from "../../domain/overview.ts"
import type { ServerRef, SetToolRule } from "../../domain/requests.ts"
import { bytes, filtered, listed, pathTail } from "../format.ts"
import { Switch } from "../kit/button.tsx"
import { CheckField, TextField } from "../kit/fields.tsx"
import { keptText } from "../kit/kept.ts"
import { Disclosure, List, Output, Paged, Table, Tag } from "../kit/layout.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import { isOnlyAdjusted, isShared, type OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { bind, useAction } from "../state/hooks.ts"
import { GrantList } from "./grants.tsx"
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

function Annotations({ tool }: Pick<ToolProps, "tool">): VNode {
  const { annotations = {} } = tool
  return (
    <>
      {annotations.readOnlyHint && <Tag tone="info">{t("Read-only", "只读")}</Tag>}
      {marksOf(tool) === "destructive" && (
        <Tag tone="danger">
          {annotations.destructiveHint ? t("Destructive", "破坏性") : t("May be destructive", "可能有破坏性")}
        </Tag>
      )}
      {annotations.idempotentHint && <Tag>{t("Idempotent", "幂等")}</Tag>}
      {annotations.openWorldHint && <Tag>{t("Open world", "访问外部")}</Tag>}
    </>
  )
}

interface CardProps extends ToolProps {
  /** Its rules are changed for this user in this project alone. */
  readonly isLocal: boolean
  readonly onChanged: () => void
}

function ToolCard({ project, server, tool, isLocal, onChanged }: CardProps): VNode {
  const action = useAction()
  const { name } = tool
  const file = pathTail(server.file)
  const ref: ServerRef = { ...refOf(project.cwd, server), scope: isLocal ? "local" : undefined }
  const rules = { ...tool, ask: tool.rule === "ask" }
  const toggle = (rule: SetToolRule["rule"]): Promise<void> =>
    action.run(api.editing.setToolRule({ payload: { ...ref, tool: name, rule, on: !rules[rule] } }), onChanged)
  const isGranted = tool.rule === "approve"
  const mayGrant = marksOf(tool) === "destructive" && !rules.ask
  const held = (tool.held ?? [])
    .filter(({ by }) => by === "pattern" || isLocal || isOnlyAdjusted(server))
    .filter(({ list }) => list !== "approve" || (mayGrant && isGranted))
  const isHeld = (list: string): boolean => held.some((rule) => rule.list === list)
  const toggleGrant = (): Promise<void> =>
    action.run(api.approvals[isGranted ? "revoke" : "grant"]({ payload: { ...ref, tools: [name] } }), onChanged)
  return (
    <li class="card tool" aria-label={name} data-off={tool.off}>
      <div class="line wrap">
        <b class="mono grow">{name}</b>
        <div class="line">
          <Switch
            on={rules.ask}
            disabled={isHeld("ask")}
            label={t(`Ask every time for ${name}, in every mode`, `每次询问：在任何模式下调用 ${name} 前都先征求同意`)}
            onPress={() => toggle("ask")}
          >
            {t("Ask every time", "每次询问")}
          </Switch>
          <Switch
            on={tool.pin}
            disabled={isHeld("pin")}
            label={t(`Pin ${name} in the model’s tool list`, `常驻：始终向模型列出 ${name}`)}
            onPress={() => toggle("pin")}
          >
            {t("Pin", "常驻")}
          </Switch>
          <Switch
            on={!tool.off}
            disabled={isHeld("deny")}
            label={t(`Enable ${name}`, `启用 ${name}`)}
            onPress={() => toggle("off")}
          >
            {t("Enable", "启用")}
          </Switch>
        </div>
      </div>
      {tool.description && <p class="small clamp lines">{tool.description}</p>}
      <div class="line wrap">
        <Annotations tool={tool} />
        <span class="muted">{tool.title ?? tool.annotations?.title}</span>
        <span class="muted">{bytes(tool.bytes)}</span>
        <span class="grow" />
        {mayGrant && (
          <Switch
            on={isGranted}
            disabled={isHeld("approve")}
            label={t(`Always allow ${name}`, `始终允许 ${name}`)}
            onPress={toggleGrant}
          >
            {t("Always allow", "始终允许")}
          </Switch>
        )}
      </div>
      {held.map(({ list, by }) => (
        <p class="muted">
          {by === "pattern"
            ? t(
                `A pattern in tools.${list} covers it. Edit that list to change this.`,
                `tools.${list} 中的通配符包含了它，如需更改请编辑该列表。`,
              )
            : t(
                `tools.${list} in ${file} names it, which only that file can change.`,
                `${file} 的 tools.${list} 列出了它，只能在该文件中更改。`,
              )}
        </p>
      ))}
      <FailureNotice of={action.failure} />
      <Disclosure keep={["tool", server.id, name]} summary={t("Parameters and a test call", "参数与手动调用")}>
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
  const { project, server } = rest
  const query = keptText("tools", project.cwd, server.id)
  const isLocal = useSignal(false)
  const shown = filtered(list.tools, query.value, ({ name, publicName, title, annotations, description }) => ({
    // Every full name has the server's name in it, so it counts only for a query that has the form of one.
    names: [name, title, annotations?.title, query.value.includes("__") ? publicName : undefined],
    about: [description],
  }))
  const filter = t("Filter tools", "筛选工具")
  return (
    <>
      {(list.tools.length > 5 || query.value) && (
        <TextField bare kind="search" label={filter} placeholder={filter} {...bind(query)} />
      )}
      {list.tools.length > 0 && isShared(server) && (
        <CheckField
          label={t("Change rules for me in this project only", "仅为我在本项目中修改规则")}
          {...bind(isLocal)}
        />
      )}
      {list.instructions && (
        <Disclosure summary={t("The server’s instructions to the model", "服务给模型的说明")}>
          <Output text={list.instructions} />
        </Disclosure>
      )}
      {shown.length === 0 && (
        <p class="blank">{query.value ? t("No tool matches.", "没有匹配的工具。") : t("No tools.", "没有工具。")}</p>
      )}
      <List key={query.value} items={shown}>
        {(tool) => <ToolCard key={tool.name} {...rest} tool={tool} isLocal={isLocal.value} />}
      </List>
      <GrantList {...rest} list={list} />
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

import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { invalid } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import type { ImportReport } from "../../domain/overview.ts"
import type { Import } from "../../domain/requests.ts"
import { revealed } from "../../domain/revealed.ts"
import { listed, plural, typedPath } from "../format.ts"
import { CheckField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { keeper, type Kept, keptText } from "../kit/kept.ts"
import { List, Section, Tag } from "../kit/layout.tsx"
import { Answer, Notice, ProblemList } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { reveal } from "../servers/reveal.ts"
import { transportLabel, vaultedSummary } from "../servers/wording.ts"
import { api, type Call } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"
import { type AddProps, DestinationFields } from "./destination.tsx"
import { TestOutcome } from "./entry-form.tsx"

interface CandidateProps {
  readonly server: ImportReport["servers"][number]
  readonly chosen: boolean
  readonly onToggle: () => void
}

/** Rules may come from the client's other files, so the user sees which ones each server gets. */
function restrictionsOf({ enabled, config: { tools = {} } }: CandidateProps["server"]): ReadonlyArray<string> {
  const rule = (label: string, globs: ReadonlyArray<string> | undefined): ReadonlyArray<string> =>
    globs ? [label + (listed(globs) || t("none", "无"))] : []
  return [
    ...(enabled ? [] : [t("Switched off", "已停用")]),
    ...rule(t("Only these tools: ", "仅提供这些工具："), tools.allow),
    ...rule(t("Tools that are off: ", "停用的工具："), tools.deny),
    ...rule(t("Tools that ask first: ", "调用前询问的工具："), tools.ask),
  ]
}

function Candidate({ server, chosen, onToggle }: CandidateProps): VNode {
  const { name, transport, action, takenIn, scope, target } = server
  const keys = [...(server.envKeys ?? []), ...(server.headerKeys ?? [])]
  return (
    <li class="card">
      <div class="line wrap">
        <CheckField label={name} value={chosen} onChange={onToggle} />
        <Tag>{transport === "none" ? t("Restrictions only", "仅含限制") : transportLabel(transport)}</Tag>
        {scope === "local" && <Tag>{t("For you in this project", "仅限你在本项目中")}</Tag>}
        {action === "overwrite" && !takenIn && (
          <Tag tone="attention">{t("Replaces the one of this name", "将覆盖同名服务")}</Tag>
        )}
      </div>
      {target && <p class="mono muted">{revealed(target)}</p>}
      {keys.length > 0 && <p class="mono muted">{listed(keys)}</p>}
      {restrictionsOf(server).map((restriction) => (
        <p class="small">{restriction}</p>
      ))}
      {takenIn && (
        <Notice tone="attention">
          {t(
            `${takenIn} has this server already. Tick it to have both: the higher layer is then used.`,
            `${takenIn} 中已有这个服务。勾选则同时保留两者，届时较高一级的生效。`,
          )}
        </Notice>
      )}
    </li>
  )
}

interface ChoiceProps {
  readonly request: Import
  readonly report: ImportReport
  /** The user has typed on since this preview. */
  readonly isStale: boolean
  readonly typed: Kept<string>
  readonly onDone: () => void
}

const ticks = keeper<ReadonlyMap<string, boolean>>()

/** A server whose name is taken starts unticked, so that nothing is replaced unless the user says so. */
function Choice({ request, report, isStale, typed, onDone }: ChoiceProps): VNode {
  const { toast } = useOverlays()
  const choices = ticks(Object.keys(request.from), () => new Map())
  const choiceKey = ({ name, action, file }: CandidateProps["server"]): string =>
    `${action} ${name} ${action === "add" ? "" : file}`
  const chosen = report.servers.filter((server) => choices.value.get(choiceKey(server)) ?? server.action === "add")
  const names = [...new Set(chosen.map(({ name }) => name))]
  const files = listed([...new Set(report.servers.map(({ file }) => file))])
  const payload = { ...request, names, overwrite: chosen.some(({ action }) => action === "overwrite") }
  function asPreviewed<A>(call: Call<A>): Call<A> {
    if (isStale)
      return invalid(say("The preview was not up to date. Check it, then try again.", "预览尚未更新。请核对后再试。"))
    return names.length > 0 ? call : invalid(say("No server is ticked.", "没有勾选任何服务。"))
  }
  const test = (): Call<VNode> =>
    Effect.map(asPreviewed(api.transfer.testImport({ payload })), (results) => (
      <>
        {results.length === 0 && (
          <p class="blank">
            {t("None of these is switched on, so none was tested.", "所选服务均未启用，因此没有测试。")}
          </p>
        )}
        {results.map((result) => (
          <TestOutcome result={result} />
        ))}
      </>
    ))
  function onAdded({ servers, vaulted }: ImportReport): void {
    const added = servers.filter(({ action }) => action !== "skip")
    toast(t(`Added ${plural(added.length, "server")}.`, `已添加 ${added.length} 个服务。`) + vaultedSummary(vaulted))
    const first = added.find(({ transport }) => transport !== "none")
    if (first) reveal(first)
  }
  function toggle(server: CandidateProps["server"]): void {
    choices.value = new Map(choices.value).set(choiceKey(server), !chosen.includes(server))
  }
  return (
    <Form
      typed={{ forget: () => [typed, choices].forEach((kept) => kept.forget()) }}
      submit={() => asPreviewed(api.transfer.importServers({ payload }))}
      submitLabel={t(`Add ${plural(names.length, "server")}`, `添加 ${names.length} 个服务`)}
      test={{ of: JSON.stringify([payload, isStale]), run: test }}
      onClose={onDone}
      onDone={onAdded}
    >
      <Section title={t("Preview", "预览")} about={files && t(`To be saved in ${files}`, `将保存到 ${files}`)}>
        <ProblemList of={report.problems} />
        <List items={report.servers} size={10}>
          {(server) => (
            <Candidate
              key={`${server.file} ${server.name}`}
              server={server}
              chosen={chosen.includes(server)}
              onToggle={() => toggle(server)}
            />
          )}
        </List>
      </Section>
    </Form>
  )
}

function Preview({
  from,
  destination,
  typed,
  onDone,
}: AddProps & Pick<Import, "from"> & Pick<ChoiceProps, "typed">): VNode {
  const request = { ...destination.value, from }
  const asked = JSON.stringify(request)
  const preview = useQuery(
    () =>
      api.transfer.importServers({ payload: { ...request, dryRun: true, overwrite: true } }).pipe(
        Effect.map((report) => ({ request, report })),
        Effect.delay("250 millis"),
      ),
    [asked],
  )
  return (
    <Answer to={preview}>
      {(previewed) => (
        <Choice {...previewed} isStale={JSON.stringify(previewed.request) !== asked} typed={typed} onDone={onDone} />
      )}
    </Answer>
  )
}

const EXAMPLES = `{ "mcpServers": { "docs": { "url": "https://example.com/mcp" } } }
https://example.com/mcp
npx -y @modelcontextprotocol/server-memory`

export function FromText(props: AddProps): VNode {
  const text = keptText("paste")
  return (
    <div class="stack">
      <TextField
        kind="code"
        rows={6}
        label={t("Any client’s config, a URL or a command line", "任意客户端的配置、URL 或命令行")}
        placeholder={EXAMPLES}
        {...bind(text)}
      />
      <DestinationFields {...props} />
      {text.value.trim() && <Preview {...props} typed={text} from={{ text: text.value }} />}
    </div>
  )
}

export function FromClient(props: AddProps): VNode {
  const { cwd } = props.project
  const sources = useQuery(() => api.transfer.importSources({ query: { cwd } }), [cwd])
  const source = keptText("import")
  return (
    <>
      <Answer
        to={sources}
        empty={t("No other client’s config was found on this machine.", "本机上没有找到其他客户端的配置。")}
      >
        {(found) => (
          <div class="stack tight" role="group" aria-label={t("Clients on this machine", "本机上的客户端")}>
            {found.map(({ label, file, servers }) => (
              <button
                type="button"
                class="card option"
                aria-pressed={file === source.value}
                onClick={() => bind(source).onChange(file)}
              >
                <span class="line">
                  <b class="grow">{label}</b>
                  <span class="muted">{t(plural(servers.length, "server"), `${servers.length} 个服务`)}</span>
                </span>
                <span class="muted mono">{file}</span>
              </button>
            ))}
          </div>
        )}
      </Answer>
      <TextField kind="code" label={t("Config file", "配置文件路径")} {...bind(source)} />
      <DestinationFields {...props} />
      {source.value.trim() && <Preview {...props} typed={source} from={{ source: typedPath(source.value) }} />}
    </>
  )
}

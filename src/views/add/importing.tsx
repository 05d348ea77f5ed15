import { useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { invalid } from "../../domain/errors.ts"
import type { ImportReport } from "../../domain/overview.ts"
import type { Import } from "../../domain/requests.ts"
import { revealed } from "../../domain/revealed.ts"
import { listed, plural } from "../format.ts"
import { CheckField, Form, TextField } from "../kit/fields.tsx"
import { List, Section, Tag } from "../kit/layout.tsx"
import { Answer, ProblemList } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { transportLabel, vaultedSummary } from "../servers/wording.ts"
import { api, type Call } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"
import { type AddProps, DestinationFields } from "./destination.tsx"

interface CandidateProps {
  readonly server: ImportReport["servers"][number]
  readonly chosen: boolean
  readonly onToggle: () => void
}

function Candidate({ server, chosen, onToggle }: CandidateProps): VNode {
  const keys = [...(server.envKeys ?? []), ...(server.headerKeys ?? [])]
  return (
    <li class="card">
      <div class="line">
        <CheckField label={server.name} value={chosen} onChange={onToggle} />
        <Tag>{transportLabel(server.transport)}</Tag>
        {server.action === "overwrite" && (
          <Tag tone="attention">{t("Replaces the one of this name", "将覆盖同名服务")}</Tag>
        )}
      </div>
      <p class="mono muted">{revealed(server.target)}</p>
      {keys.length > 0 && <p class="mono muted">{listed(keys)}</p>}
    </li>
  )
}

interface ChoiceProps {
  readonly request: Import
  readonly report: ImportReport
  /** The user has typed on since this preview. */
  readonly isStale: boolean
  readonly onDone: () => void
}

/** A server whose name is taken starts unticked, so that nothing is replaced unless the user says so. */
function Choice({ request, report, isStale, onDone }: ChoiceProps): VNode {
  const { toast } = useOverlays()
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map())
  const choiceKey = ({ name, action }: CandidateProps["server"]): string => `${action} ${name}`
  const chosen = report.servers.filter((server) => choices.get(choiceKey(server)) ?? server.action === "add")
  const names = chosen.map(({ name }) => name)
  const files = listed([...new Set(report.servers.map(({ file }) => file))])
  const overwrite = chosen.some(({ action }) => action === "overwrite")
  function submit(): Call<ImportReport> {
    if (isStale)
      return invalid({
        en: "The preview was not up to date. Check it, then add again.",
        zh: "预览尚未更新。请核对后再添加。",
      })
    if (names.length === 0) return invalid({ en: "No server is ticked.", zh: "没有勾选任何服务。" })
    return api.transfer.importServers({ payload: { ...request, names, overwrite } })
  }
  return (
    <Form
      submit={submit}
      submitLabel={t(`Add ${plural(names.length, "server")}`, `添加 ${names.length} 个服务`)}
      onClose={onDone}
      onDone={({ servers, vaulted }) => {
        const count = servers.filter(({ action }) => action !== "skip").length
        toast(t(`Added ${plural(count, "server")}.`, `已添加 ${count} 个服务。`) + vaultedSummary(vaulted))
      }}
    >
      <Section title={t("Preview", "预览")} about={files && t(`To be saved in ${files}`, `将保存到 ${files}`)}>
        <ProblemList of={report.problems} />
        <List items={report.servers} size={10}>
          {(server) => (
            <Candidate
              server={server}
              chosen={chosen.includes(server)}
              onToggle={() => setChoices(new Map(choices).set(choiceKey(server), !chosen.includes(server)))}
            />
          )}
        </List>
      </Section>
    </Form>
  )
}

function Preview({ from, destination, onDone }: AddProps & Pick<Import, "from">): VNode {
  const request = { ...destination.value, from }
  const typed = JSON.stringify(request)
  const preview = useQuery(
    () =>
      api.transfer.importServers({ payload: { ...request, dryRun: true, overwrite: true } }).pipe(
        Effect.map((report) => ({ request, report })),
        Effect.delay("250 millis"),
      ),
    [typed],
  )
  return (
    <Answer to={preview}>
      {(previewed) => <Choice {...previewed} isStale={JSON.stringify(previewed.request) !== typed} onDone={onDone} />}
    </Answer>
  )
}

const EXAMPLES = `{ "mcpServers": { "docs": { "url": "https://example.com/mcp" } } }
https://example.com/mcp
npx -y @modelcontextprotocol/server-memory`

export function FromText(props: AddProps): VNode {
  const text = useSignal("")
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
      {text.value.trim() && <Preview {...props} from={{ text: text.value }} />}
    </div>
  )
}

export function FromClient(props: AddProps): VNode {
  const { cwd } = props.project
  const sources = useQuery(() => api.transfer.importSources({ query: { cwd } }), [cwd])
  const source = useSignal("")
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
      {source.value.trim() && <Preview {...props} from={{ source: source.value.trim() }} />}
    </>
  )
}

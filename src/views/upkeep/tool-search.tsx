import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { type SearchResult, serverNamed } from "../../domain/overview.ts"
import { parametersOf } from "../detail/parameters.ts"
import { ParameterTable } from "../detail/tools.tsx"
import { listed, noted } from "../format.ts"
import { stateHealth } from "../health.ts"
import { Button } from "../kit/button.tsx"
import { TextField } from "../kit/fields.tsx"
import { keptText } from "../kit/kept.ts"
import { Disclosure } from "../kit/layout.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { InProject, Navigating } from "../project.ts"
import { api } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"

function Hit({ project, go, hit }: InProject & Navigating & { readonly hit: SearchResult["tools"][number] }): VNode {
  const server = serverNamed(project.servers, hit.server)
  return (
    <li class="card tool" aria-label={hit.tool}>
      <div class="line">
        <b class="mono grow">{hit.tool}</b>
        {server && <Button onPress={() => go({ to: "detail", id: server.id })}>{server.name}</Button>}
      </div>
      {hit.description && <p class="small clamp lines">{hit.description}</p>}
      <Disclosure summary={t("Parameters", "参数")}>
        <ParameterTable parameters={parametersOf(hit.inputSchema)} />
      </Disclosure>
    </li>
  )
}

function Hits({ project, go, query }: InProject & Navigating & { readonly query: string }): VNode {
  const search = api.inspection.search({ query: { cwd: project.cwd, query, limit: 10 } })
  const result = useQuery(() => Effect.delay(search, "150 millis"), [query])
  return (
    <Answer to={result}>
      {({ tools, unavailable }) => (
        <>
          {tools.length === 0 && <p class="blank">{t("No tool matches.", "没有匹配的工具。")}</p>}
          <ol class="stack tight">
            {tools.map((hit) => (
              <Hit key={`${hit.server} ${hit.tool}`} project={project} go={go} hit={hit} />
            ))}
          </ol>
          {unavailable.length > 0 && (
            <p class="muted clamp">
              {t("Unavailable: ", "暂不可用：")}
              {listed(unavailable.map(({ server, state }) => noted(server, stateHealth(state).label)))}
            </p>
          )}
        </>
      )}
    </Answer>
  )
}

export function ToolSearch({ project, go }: InProject & Navigating): VNode {
  const query = keptText("tool search")
  return (
    <>
      <TextField
        bare
        kind="search"
        label={t("Search tools", "搜索工具")}
        placeholder={t("Describe a task, such as “read a file”", "描述一项任务，例如“读取文件”")}
        hint={t(
          "The search that the model uses, over every server of this project.",
          "与模型所用的搜索相同，范围是本项目的所有服务。",
        )}
        {...bind(query)}
      />
      {query.value.trim() && <Hits project={project} go={go} query={query.value.trim()} />}
    </>
  )
}

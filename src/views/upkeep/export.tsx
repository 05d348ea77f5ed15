import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import { CLIENT_IDS, CLIENT_LABELS, type ClientId } from "../../domain/client-ids.ts"
import type { Exported } from "../../domain/export.ts"
import { pathTail } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { SelectField } from "../kit/fields.tsx"
import { Output, Paged, Section } from "../kit/layout.tsx"
import { Answer, Explained, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { api } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"

function File({ file, text, notes }: Exported): VNode {
  const { toast } = useOverlays()
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => toast(t("Copied.", "已复制。")),
      () => toast(t("The browser refused to copy. Download the file instead.", "浏览器不允许复制，请改为下载文件。")),
    )
  return (
    <>
      <Paged items={notes} size={5}>
        {(page) =>
          page.map(({ server, message }) => (
            <Notice tone="attention">
              <Explained subject={server} cause={message} next={message.next} />
            </Notice>
          ))
        }
      </Paged>
      <Output text={text} />
      <div class="line wrap">
        <Button onPress={copy}>{t("Copy", "复制")}</Button>
        <a
          class="button"
          download={pathTail(file, 1)}
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}
        >
          {t("Download", "下载")}
        </a>
        <span class="mono muted">{file}</span>
      </div>
    </>
  )
}

function ExportFor({
  project: { cwd, servers },
  client,
}: InProject & { readonly client: ClientId | undefined }): VNode {
  const changes = servers.map(({ revision }) => revision).join()
  const exported = useQuery(() => api.transfer.exportFile({ payload: { cwd, client } }), [changes])
  return <Answer to={exported}>{(file) => <File {...file} />}</Answer>
}

export function Export({ project }: InProject): VNode {
  const client = useSignal<ClientId | undefined>(undefined)
  const isAsked = useSignal(false)
  return (
    <Section
      title={t("Export", "导出")}
      about={t(
        "This project’s servers as another client reads them, with a variable in place of each secret.",
        "把本项目的服务导出为其他客户端的配置，其中的密钥会替换为变量。",
      )}
    >
      <div class="line toolbar">
        <SelectField<ClientId | undefined>
          bare
          label={t("Export for", "导出给")}
          choices={[
            [undefined, t("This plugin (mcp.json)", "本插件（mcp.json）")],
            ...CLIENT_IDS.map((id) => [id, CLIENT_LABELS[id]] as const),
          ]}
          {...bind(client)}
        />
        <Button onPress={() => bind(isAsked).onChange(true)}>{t("Export", "导出")}</Button>
      </div>
      {isAsked.value && <ExportFor key={client.value} project={project} client={client.value} />}
    </Section>
  )
}

import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Finding } from "../../domain/overview.ts"
import { json } from "../format.ts"
import type { Health } from "../health.ts"
import { Button } from "../kit/button.tsx"
import { List, Output, Section } from "../kit/layout.tsx"
import { Light } from "../kit/light.tsx"
import { Explained, FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { api } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"

const WORST_FIRST: ReadonlyArray<Finding["level"]> = ["error", "warning", "ok"]

function FindingRow({ level, subject, message, fix }: Finding): VNode {
  const levels: Record<Finding["level"], Health> = {
    ok: { tone: "good", label: t("OK", "正常") },
    warning: { tone: "attention", label: t("Warning", "警告") },
    error: { tone: "bad", label: t("Error", "错误") },
  }
  return (
    <li class="finding">
      <Light tone={levels[level].tone} />
      <div class="grow">
        <span class="unseen">{levels[level].label}: </span>
        <b>{subject}</b>
        <Explained cause={message} next={fix} />
      </div>
    </li>
  )
}

export function Doctor({ project: { cwd } }: InProject): VNode {
  const action = useAction()
  const [findings, setFindings] = useState<ReadonlyArray<Finding>>([])
  const check = (): Promise<void> => action.run(api.diagnosis.doctor({ payload: { cwd } }), setFindings)
  return (
    <Section
      title={t("Doctor", "诊断")}
      about={t(
        "Checks the whole set-up, and tests every server that may run.",
        "检查整体配置，并测试每个可以运行的服务。",
      )}
      actions={<Button onPress={check}>{t("Run doctor", "开始诊断")}</Button>}
    >
      <FailureNotice of={action.failure} />
      <div aria-live="polite">
        <List items={WORST_FIRST.flatMap((level) => findings.filter((finding) => finding.level === level))} ruled>
          {(finding) => <FindingRow {...finding} />}
        </List>
      </div>
    </Section>
  )
}

export function Export({ project: { cwd } }: InProject): VNode {
  const { toast } = useOverlays()
  const action = useAction()
  const [text, setText] = useState<string>()
  const load = (): Promise<void> =>
    action.run(api.transfer.exportServers({ payload: { cwd } }), (value) => setText(json(value)))
  const copy = (value: string): Promise<void> =>
    navigator.clipboard.writeText(value).then(
      () => toast(t("Copied.", "已复制。")),
      () => toast(t("The browser refused to copy. Download the file instead.", "浏览器不允许复制，请改为下载文件。")),
    )
  return (
    <Section
      title={t("Export", "导出")}
      about={t(
        "This project’s servers as JSON for other clients, with a variable in place of each secret.",
        "把本项目的服务导出为其他客户端可用的 JSON，其中的密钥会替换为变量。",
      )}
      actions={<Button onPress={load}>{t("Export", "导出")}</Button>}
    >
      <FailureNotice of={action.failure} />
      {text && (
        <>
          <Output text={text} />
          <div class="line">
            <Button onPress={() => copy(text)}>{t("Copy", "复制")}</Button>
            <a class="button" download="mcp.json" href={`data:application/json,${encodeURIComponent(text)}`}>
              {t("Download", "下载")}
            </a>
          </div>
        </>
      )}
    </Section>
  )
}

import type { VNode } from "preact"
import type { Finding } from "../../domain/overview.ts"
import type { Health } from "../health.ts"
import { Button } from "../kit/button.tsx"
import { List, Section } from "../kit/layout.tsx"
import { Light } from "../kit/light.tsx"
import { Explained, FailureNotice } from "../kit/notice.tsx"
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
  const action = useAction<ReadonlyArray<Finding>>()
  const findings = action.value ?? []
  const check = (): Promise<void> => action.run(api.diagnosis.doctor({ payload: { cwd } }))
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

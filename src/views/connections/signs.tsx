import type { VNode } from "preact"
import type { ConnectionView } from "../../domain/overview.ts"
import type { Reason } from "../../domain/reason.ts"
import { checkHealth, checkLabel, unlessStale } from "../health.ts"
import { Icon } from "../kit/icon.tsx"
import { Tag } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { Explained, Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { InProject } from "../project.ts"

// What the settings and the lights both show of a connection.

export type OfConnection = InProject & { readonly connection: ConnectionView }

export const Checks = ({ project, connection }: OfConnection): VNode => (
  <>
    {Object.keys(connection.checks).map((check) => (
      <Status name={checkLabel(check)} health={unlessStale(project, checkHealth(connection.results[check]))} />
    ))}
  </>
)

export const ConfirmTag = (): VNode => (
  <Tag tone="danger">
    <Icon name="warning" />
    {t("Asks first", "需确认")}
  </Tag>
)

export const MissingHalf = ({ of: reason }: { readonly of: Reason | undefined }): VNode | null =>
  reason ? (
    <Notice tone="attention">
      <Explained cause={reason} next={reason.next} />
    </Notice>
  ) : null

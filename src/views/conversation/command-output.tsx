import { signal } from "@preact/signals"
import type { VNode } from "preact"
import { IconButton } from "../kit/button.tsx"
import { Light } from "../kit/light.tsx"
import { Surface, type SurfaceProps } from "../kit/surface.tsx"
import { t } from "../locale.ts"

/** What `/mcp` answered, as the host passes it on. */
export interface CommandOutcome {
  readonly kind: string
  readonly text?: string
}

interface OutputProps {
  /** What was typed after `/mcp`. */
  readonly args?: string | null | undefined
  /** None while it runs. */
  readonly outcome: CommandOutcome | null
  readonly onClose?: () => void
}

/** A login's address stands on a line of its own. */
const ADDRESS_LINE = /^(https?:\/\/\S+)$/m

function Output({ args, outcome, onClose }: OutputProps): VNode {
  const hasFailed = outcome?.kind === "error"
  const parts = (outcome ? (outcome.text ?? "") : t("Working…", "执行中…")).split(ADDRESS_LINE)
  return (
    <div class="command-output" data-failed={hasFailed}>
      <div class="line muted">
        {hasFailed && <Light tone="bad" />}
        <span class="mono grow">/mcp {args?.trim()}</span>
        {hasFailed && <span>{t("Failed", "失败")}</span>}
        {onClose && <IconButton icon="close" label={t("Close", "关闭")} onPress={onClose} />}
      </div>
      <pre class="output" tabIndex={0}>
        {parts.map((part, at) =>
          at % 2 ? (
            <a href={part} target="_blank" rel="noopener noreferrer">
              {part}
            </a>
          ) : (
            part
          ),
        )}
      </pre>
    </div>
  )
}

/** The host's own row shows one line, cut off at the window's edge. */
export const CommandOutput = ({ toast, ...shown }: SurfaceProps & OutputProps): VNode => (
  <Surface toast={toast}>
    <Output {...shown} />
  </Surface>
)

/** The last `/mcp` that was sent from this page. */
export const lastCommand = signal<{ readonly sessionId: string; readonly outcome: CommandOutcome }>()

/** For a new conversation, whose rows the host does not show until its first message. */
export function LastCommand({ toast, sessionId }: SurfaceProps & { readonly sessionId: string }): VNode {
  const last = lastCommand.value
  function close(): void {
    lastCommand.value = undefined
  }
  return (
    <Surface toast={toast}>
      {last?.sessionId === sessionId && (
        <div class="last-command" role="status">
          <Output outcome={last.outcome} onClose={close} />
        </div>
      )}
    </Surface>
  )
}

import * as Effect from "effect/Effect"
import type { Endpoint } from "../../domain/connection.ts"
import type { ConfirmationNeeded } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { api, type Call } from "../state/api.ts"
import type { Action } from "../state/action.ts"

/** `confirmed` is the label of the `confirm` endpoint that the user has agreed to. */
type Change = (confirmed: string | undefined) => Call<void>

interface Step {
  readonly call: Call<ConfirmationNeeded | void>
  readonly onDone: (needed: ConfirmationNeeded | void) => void
}

/**
 * For a change that may send calls to a `confirm` endpoint, which takes a second, deliberate step. The host says when
 * it does, since another tab may have switched.
 */
export function useRerouting(): (change: Change, onChanged?: () => void, confirmed?: string) => Step {
  const { confirm } = useOverlays()
  return function step(change, onChanged, confirmed): Step {
    const ask = (needed: ConfirmationNeeded): void =>
      confirm({
        title:
          needed.from === "now"
            ? t(`Switch to ${needed.label}?`, `切换到“${needed.label}”？`)
            : t(`Start with ${needed.label}?`, `启动时使用“${needed.label}”？`),
        consequence: pick(explain(needed).cause),
        label: needed.from === "now" ? t("Switch", "切换") : t("Confirm", "确认"),
        ...step(change, onChanged, needed.label),
      })
    return {
      call: Effect.catchTag(change(confirmed), "ConfirmationNeeded", Effect.succeed),
      onDone: (needed) => (needed ? ask(needed) : onChanged?.()),
    }
  }
}

/** Makes an endpoint the active one. */
export function useSwitch(name: string, action: Action, onSwitched?: () => void): (to: Endpoint) => Promise<void> {
  const { toast } = useOverlays()
  const rerouting = useRerouting()
  return ({ label }) => {
    const { call, onDone } = rerouting(
      (confirmed) => api.connections.useEndpoint({ payload: { name, label, confirmed } }),
      () => {
        toast(t(`${name} now uses ${label}.`, `${name} 已切换到“${label}”。`))
        onSwitched?.()
      },
    )
    return action.run(call, onDone)
  }
}

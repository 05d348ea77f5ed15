import * as Effect from "effect/Effect"
import type { ComponentChildren, VNode } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { invalid } from "../../domain/errors.ts"
import { explainFailure, fieldOf } from "../failures.ts"
import { t } from "../locale.ts"
import type { Action } from "../state/action.ts"
import type { Call, Failure } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"
import { Button } from "./button.tsx"
import { FormContext } from "./field-error.ts"
import { FailureNotice, Notice } from "./notice.tsx"

export interface Override {
  readonly consequence: string
  readonly label: string
}

export interface FormProps<A> {
  /** `insists`: the user has pressed the button of `override`. */
  readonly submit: (insists: boolean) => Call<A>
  readonly submitLabel: string
  readonly danger?: boolean
  /** For a refusal that the user may deliberately overrule: what that would do, and its button's label. */
  readonly override?: (refusal: Failure) => Override | undefined
  /** It writes nothing of ours, so Cancel can stop it. A write runs to its end, and meanwhile has no Cancel. */
  readonly cancellable?: boolean
  /** Holds the run, where that has to outlive the form. */
  readonly action?: Action<A>
  /** Shows the value of the last submission. */
  readonly result?: (value: A) => ComponentChildren
  /** Tries what is typed without saving it. Its outcome goes when `of` changes. */
  readonly test?: { readonly of: unknown; readonly run: () => Call<VNode> }
  readonly onDone?: (value: A) => void
  /** Closes the form: after a success, and from a Cancel button. */
  readonly onClose?: () => void
  /** What was typed. It is forgotten when the form is closed so, and kept if the user leaves in any other way. */
  readonly typed?: { readonly forget: () => void }
  /** Further buttons. */
  readonly extra?: ComponentChildren
  readonly children?: ComponentChildren
}

/** In place of the browser's own check, which speaks the browser's language and takes spaces for an answer. */
function unlessBlank<A>(form: HTMLFormElement | null, call: () => Call<A>): Call<A> {
  const blank = [...(form?.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>(":required") ?? [])].find(
    (control) => (control instanceof HTMLTextAreaElement ? control.value : control.value.trim()) === "",
  )
  return blank ? invalid({ field: blank.id, en: "Fill this in.", zh: "请填写此项。" }) : Effect.suspend(call)
}

const Cancelled = (): VNode => (
  <Notice tone="off" role="status">
    {t(
      "Cancelled. A server that had the request was told to stop, but may have done some of it.",
      "已取消。如果服务已收到请求，已通知它停止，但它可能已执行了一部分。",
    )}
  </Notice>
)

/** Keeps what was typed when the submission fails, and says why it did: at the field, if the failure names one. */
export function Form<A>(props: FormProps<A>): VNode {
  const { submit, cancellable, test, onClose, typed } = props
  const element = useRef<HTMLFormElement>(null)
  const own = useAction<A>()
  const trial = useAction<VNode>()
  const action = props.action ?? own
  const [claimed, setClaimed] = useState<Failure>()
  const failure = action.failure ?? trial.failure
  const field = failure && fieldOf(failure)
  const error =
    failure && field ? { ...explainFailure(failure), field, failure, claim: () => setClaimed(failure) } : undefined
  const isWriting = action.isRunning && !cancellable

  function endTrial(): void {
    trial.cancel()
    trial.clear()
  }
  useLayoutEffect(() => endTrial, [test?.of])
  // Escape closes a dialog without its Cancel button.
  useLayoutEffect(() => (cancellable && onClose ? () => action.cancel() : undefined), [])

  function close(): void {
    typed?.forget()
    onClose?.()
  }
  function send(insists: boolean): void {
    if (action.isRunning) return
    endTrial()
    void action.run(
      unlessBlank(element.current, () => submit(insists)),
      (value) => {
        if (onClose) close()
        props.onDone?.(value)
      },
    )
  }
  function cancel(): void {
    if (onClose) return close()
    action.cancel()
    element.current?.querySelector<HTMLElement>("[type=submit]")?.focus()
  }
  function runTest(run: () => Call<VNode>): Promise<void> {
    action.clear()
    return trial.run(unlessBlank(element.current, run))
  }
  function clearFieldError(): void {
    if (failure && failure === claimed) for (const each of [action, trial]) each.clear()
  }

  const override = action.failure && props.override?.(action.failure)
  return (
    <form
      ref={element}
      class="stack form"
      noValidate
      onSubmit={(event) => {
        event.preventDefault()
        send(false)
      }}
      onInput={clearFieldError}
      onKeyDown={(event) => event.key === "Escape" && isWriting && event.preventDefault()}
    >
      <FormContext.Provider value={{ error }}>{props.children}</FormContext.Provider>
      {trial.value}
      {failure !== claimed && <FailureNotice of={failure} />}
      {override && (
        <Notice tone="attention" actions={<Button onPress={() => send(true)}>{override.label}</Button>}>
          {override.consequence}
        </Notice>
      )}
      <div class="line wrap actions">
        {test && (
          <Button icon="test" onPress={() => runTest(test.run)}>
            {t("Test", "测试")}
          </Button>
        )}
        {props.extra}
        <span class="grow" />
        {(onClose || (cancellable && action.isRunning)) && (
          <Button disabled={isWriting} onPress={cancel}>
            {t("Cancel", "取消")}
          </Button>
        )}
        <button
          type="submit"
          class="button"
          data-kind={props.danger ? "danger" : "primary"}
          aria-busy={action.isRunning}
        >
          {props.submitLabel}
        </button>
      </div>
      {action.wasCancelled && <Cancelled />}
      {action.value !== undefined && props.result?.(action.value)}
    </form>
  )
}

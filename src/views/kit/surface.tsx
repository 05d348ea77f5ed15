import { type ComponentChildren, createContext, type VNode } from "preact"
import { useContext, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks"
import { t } from "../locale.ts"
import type { Call } from "../state/api.ts"
import { Button } from "./button.tsx"
import { Form, type FormProps } from "./form.tsx"
import { Notice } from "./notice.tsx"
import { guardPresses } from "./presses.ts"

export interface SurfaceProps {
  readonly toast: (text: string) => void
}

interface Confirmation<A> extends Pick<FormProps<A>, "onDone" | "action" | "cancellable"> {
  readonly title: string
  readonly consequence: string
  readonly label: string
  readonly call: Call<A>
}

interface OpenDialog {
  readonly title: string
  readonly content: (close: () => void) => VNode
}

interface Overlays extends SurfaceProps {
  /** The dialog outlives the view that opened it, which a change of state may remove. `until` closes it. */
  readonly openDialog: (title: string, content: OpenDialog["content"], until?: AbortSignal) => void
}

const OverlayContext = createContext<Overlays>({ toast: () => {}, openDialog: () => {} })

export function useOverlays(): Overlays & { readonly confirm: <A>(confirmation: Confirmation<A>) => void } {
  const overlays = useContext(OverlayContext)
  function confirm<A>({ title, consequence, label, call, ...form }: Confirmation<A>): void {
    overlays.openDialog(title, (close) => (
      <Form danger submit={() => call} submitLabel={label} onClose={close} {...form}>
        <p class="lines">{consequence}</p>
      </Form>
    ))
  }
  return { ...overlays, confirm }
}

function Dialog({ title, content, close }: OpenDialog & { readonly close: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const element = dialog.current
    // Closing a panel first puts the focus on its button, where the dialog can then return it.
    element?.parentElement?.querySelector<HTMLElement>(":popover-open")?.hidePopover()
    element?.showModal()
    return () => element?.close()
  }, [])
  return (
    // The browser reports a close a frame late, and Escape at once.
    <dialog ref={dialog} aria-label={title} onCancel={close} onClose={close}>
      <div class="stack">
        <h2>{title}</h2>
        {content(close)}
      </div>
    </dialog>
  )
}

/** The host closes Settings at Escape, which also closes a dialog and dismisses an input method's candidates. */
function keepEscape(event: KeyboardEvent): void {
  const isOurs = event.target instanceof Element && event.target.closest("dialog, form, .input")
  if (event.key === "Escape" && isOurs) event.stopPropagation()
}

/** The root of each view in the host's page: it scopes the styles, guards presses, and holds dialogs and rendering errors. */
export function Surface({ toast, children }: SurfaceProps & { readonly children: ComponentChildren }): VNode {
  const root = useRef<HTMLDivElement>(null)
  const [dialogs, setDialogs] = useState<ReadonlyArray<OpenDialog>>([])
  const [error, reset] = useErrorBoundary()
  useLayoutEffect(() => (root.current ? guardPresses(root.current) : undefined), [])
  const closerOf = (dialog: OpenDialog) => (): void => setDialogs((open) => open.filter((each) => each !== dialog))
  function openDialog(title: string, content: OpenDialog["content"], until?: AbortSignal): void {
    const dialog = { title, content }
    setDialogs((open) => [...open, dialog])
    until?.addEventListener("abort", closerOf(dialog))
  }
  return (
    <div class="mcp-switchboard" ref={root} onKeyDown={keepEscape}>
      <OverlayContext.Provider value={{ toast, openDialog }}>
        {error ? (
          <Notice tone="bad" role="alert" actions={<Button onPress={reset}>{t("Retry", "重试")}</Button>}>
            {String(error)}
          </Notice>
        ) : (
          children
        )}
        {!error && dialogs.map((dialog) => <Dialog key={dialog} {...dialog} close={closerOf(dialog)} />)}
      </OverlayContext.Provider>
    </div>
  )
}

import { type ComponentChildren, createContext, type VNode } from "preact"
import { useContext, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks"
import { t } from "../locale.ts"
import type { Call } from "../state/api.ts"
import { Button } from "./button.tsx"
import { Form } from "./fields.tsx"
import { Notice } from "./notice.tsx"

export interface SurfaceProps {
  readonly toast: (text: string) => void
}

interface Confirmation<A> {
  readonly title: string
  readonly consequence: string
  readonly label: string
  readonly call: Call<A>
  readonly onDone?: (value: A) => void
}

interface Overlays extends SurfaceProps {
  /** The dialog outlives the view that opened it, which a change of state may remove. */
  readonly openDialog: (title: string, content: (close: () => void) => VNode) => void
}

const OverlayContext = createContext<Overlays>({ toast: () => {}, openDialog: () => {} })

export function useOverlays(): Overlays & { readonly confirm: <A>(confirmation: Confirmation<A>) => void } {
  const overlays = useContext(OverlayContext)
  const confirm = <A,>({ title, consequence, label, call, onDone }: Confirmation<A>): void =>
    overlays.openDialog(title, (close) => (
      <Form danger submit={() => call} submitLabel={label} onDone={onDone} onClose={close}>
        <p class="lines">{consequence}</p>
      </Form>
    ))
  return { ...overlays, confirm }
}

interface DialogProps {
  readonly title: string
  readonly content: (close: () => void) => VNode
  readonly onClosed: () => void
}

function Dialog({ title, content, onClosed }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    // Closing a panel first puts the focus on its button, where the dialog can then return it.
    dialog.current?.parentElement?.querySelector<HTMLElement>(":popover-open")?.hidePopover()
    dialog.current?.showModal()
  }, [])
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClosed}
      // Escape closes this dialog alone, and not the host's Settings behind it.
      onKeyDown={(event) => event.key === "Escape" && event.stopPropagation()}
    >
      <div class="stack">
        <h2>{title}</h2>
        {content(() => dialog.current?.close())}
      </div>
    </dialog>
  )
}

/** The root of each view in the host's page: it scopes the styles, and holds dialogs and rendering errors. */
export function Surface({ toast, children }: SurfaceProps & { readonly children: ComponentChildren }): VNode {
  const [dialog, setDialog] = useState<Omit<DialogProps, "onClosed">>()
  const [error, reset] = useErrorBoundary()
  // The browser reports a close a frame late, when the next dialog may be open.
  const onClosed = (): void => setDialog((shown) => (shown === dialog ? undefined : shown))
  return (
    <div class="mcp-switchboard">
      <OverlayContext.Provider value={{ toast, openDialog: (title, content) => setDialog({ title, content }) }}>
        {error ? (
          <Notice tone="bad" role="alert" actions={<Button onPress={reset}>{t("Retry", "重试")}</Button>}>
            {String(error)}
          </Notice>
        ) : (
          children
        )}
        {dialog && !error && <Dialog key={dialog} {...dialog} onClosed={onClosed} />}
      </OverlayContext.Provider>
    </div>
  )
}

import type { ComponentChildren, ComponentProps, VNode } from "preact"
import { useState } from "preact/hooks"
import { Icon, type IconName } from "./icon.tsx"

type Handler = () => Promise<void> | void

/** Ignores further presses until the handler's promise settles. Unlike `disabled`, that keeps the focus. */
export function usePress(handler: Handler): [busy: boolean, press: () => void] {
  const [busy, setBusy] = useState(false)
  function press(): void {
    const work = busy ? undefined : handler()
    if (!(work instanceof Promise)) return
    setBusy(true)
    void work.finally(() => setBusy(false))
  }
  return [busy, press]
}

interface Pressed {
  readonly onPress: Handler
  /** Unlike the HTML attribute, this lets it keep the focus, as at a list's last page. */
  readonly disabled?: boolean
  readonly children?: ComponentChildren
}

/** A button that shows as busy while its handler works. `label` names one that has no words of its own. */
function Pressable({
  onPress,
  label,
  disabled,
  ...rest
}: Pressed & ComponentProps<"button"> & { readonly label?: string }): VNode {
  const [busy, press] = usePress(disabled ? () => {} : onPress)
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      aria-busy={busy}
      aria-disabled={disabled}
      onClick={press}
      {...rest}
    />
  )
}

interface ButtonProps extends Pressed {
  readonly kind?: "primary" | "danger"
  readonly icon?: IconName
}

export const Button = ({ onPress, kind, icon, disabled, children }: ButtonProps): VNode => (
  <Pressable class="button" data-kind={kind} disabled={disabled} onPress={onPress}>
    {icon && <Icon name={icon} />}
    {children}
  </Pressable>
)

interface IconButtonProps extends Pressed {
  readonly icon: IconName
  readonly label: string
  readonly pressed?: boolean
  /** It is harmless, and is pressed several times in a row. */
  readonly repeats?: boolean
}

export const IconButton = ({ onPress, icon, label, pressed, disabled, repeats }: IconButtonProps): VNode => (
  <Pressable
    class="icon-button"
    data-icon={icon}
    label={label}
    aria-pressed={pressed}
    disabled={disabled}
    data-repeats={repeats}
    onPress={onPress}
  >
    <Icon name={icon} />
  </Pressable>
)

/** `children` is a word to show beside it. */
export const Switch = ({ on, label, onPress, disabled, children }: Pressed & { on: boolean; label: string }): VNode => (
  <Pressable role="switch" class="switch" label={label} aria-checked={on} disabled={disabled} onPress={onPress}>
    {children}
    <span class="track" />
  </Pressable>
)

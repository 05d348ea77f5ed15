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
  readonly children?: ComponentChildren
}

/** A button that shows as busy while its handler works. `label` names one that has no words of its own. */
function Pressable({
  onPress,
  label,
  ...rest
}: Pressed & ComponentProps<"button"> & { readonly label?: string }): VNode {
  const [busy, press] = usePress(onPress)
  return <button type="button" title={label} aria-label={label} aria-busy={busy} onClick={press} {...rest} />
}

interface ButtonProps extends Pressed {
  readonly kind?: "primary" | "danger"
  readonly icon?: IconName
}

export const Button = ({ onPress, kind, icon, children }: ButtonProps): VNode => (
  <Pressable class="button" data-kind={kind} onPress={onPress}>
    {icon && <Icon name={icon} />}
    {children}
  </Pressable>
)

interface IconButtonProps extends Pressed {
  readonly icon: IconName
  readonly label: string
  readonly pressed?: boolean
  /** Unlike the HTML attribute, this lets it keep the focus, as at a list's last page. */
  readonly disabled?: boolean
}

export const IconButton = ({ onPress, icon, label, pressed, disabled }: IconButtonProps): VNode => (
  <Pressable
    class="icon-button"
    data-icon={icon}
    label={label}
    aria-pressed={pressed}
    aria-disabled={disabled}
    onPress={disabled ? () => {} : onPress}
  >
    <Icon name={icon} />
  </Pressable>
)

/** `children` is a word to show beside it. */
export const Switch = ({ on, label, onPress, children }: Pressed & { on: boolean; label: string }): VNode => (
  <Pressable role="switch" class="switch" label={label} aria-checked={on} onPress={onPress}>
    {children}
    <span class="track" />
  </Pressable>
)

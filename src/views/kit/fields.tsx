import type { ComponentChildren, VNode } from "preact"
import { t } from "../locale.ts"
import type { Call } from "../state/api.ts"
import { type Binding, useAction, useUniqueId } from "../state/hooks.ts"
import { Button, usePress } from "./button.tsx"
import { FailureNotice } from "./notice.tsx"

interface FieldProps<A> extends Binding<A> {
  readonly label: string
  readonly hint?: string
  /** Keeps the label for screen readers only. */
  readonly bare?: boolean
  readonly required?: boolean
}

interface ControlProps {
  readonly id: string
  readonly required: boolean | undefined
  readonly "aria-describedby": string | undefined
}

function Field(
  props: Omit<FieldProps<never>, keyof Binding<never>> & { readonly children: (control: ControlProps) => VNode },
): VNode {
  const { label, hint, bare, required, children } = props
  const id = useUniqueId()
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : "label"}>
        {label}
      </label>
      {children({ id, required, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} class="muted">
          {hint}
        </p>
      )}
    </div>
  )
}

interface TextProps extends FieldProps<string> {
  readonly placeholder?: string
  readonly kind?: "code" | "secret" | "search"
  /** Allows line breaks, and shows at least this many lines. */
  readonly rows?: number
}

export function TextField({ value, onChange, placeholder, kind, rows, ...field }: TextProps): VNode {
  const shared = {
    class: kind === "code" || kind === "secret" ? "input mono" : "input",
    value,
    placeholder,
    spellcheck: false,
    onInput: (event: { readonly currentTarget: { readonly value: string } }) => onChange(event.currentTarget.value),
  }
  return (
    <Field {...field}>
      {(control) => {
        if (rows) return <textarea {...control} {...shared} rows={rows} style={{ "--rows": rows }} />
        if (kind === "secret") return <input {...control} {...shared} type="password" autocomplete="new-password" />
        if (kind === "search") return <input {...control} {...shared} type="search" autocomplete="off" />
        return <input {...control} {...shared} type="text" autocomplete="off" />
      }}
    </Field>
  )
}

export type Choices<A> = ReadonlyArray<readonly [value: A, label: string]>

export function SelectField<A>(props: FieldProps<A> & { readonly choices: Choices<A> }): VNode {
  const { value, onChange, choices, ...field } = props
  function choose(index: number): void {
    const choice = choices[index]
    if (choice) onChange(choice[0])
  }
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} class="input" onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {choices.map(([choice, label]) => (
            <option selected={choice === value}>{label}</option>
          ))}
        </select>
      )}
    </Field>
  )
}

export const CheckField = ({ label, hint, value, onChange }: FieldProps<boolean>): VNode => (
  <label class="check">
    <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    <span class="grow">
      {label}
      {hint && <span class="muted block">{hint}</span>}
    </span>
  </label>
)

interface FormProps<A> {
  readonly submit: () => Call<A>
  readonly submitLabel: string
  readonly danger?: boolean
  readonly onDone?: (value: A) => void
  /** Closes the form: after a success, and from a Cancel button. */
  readonly onClose?: () => void
  /** Further buttons. */
  readonly extra?: ComponentChildren
  readonly children?: ComponentChildren
}

/** Keeps what was typed when the submission fails, and says why it did. */
export function Form<A>({ submit, submitLabel, danger, onDone, onClose, extra, children }: FormProps<A>): VNode {
  const action = useAction()
  function succeed(value: A): void {
    onClose?.()
    onDone?.(value)
  }
  const [busy, press] = usePress(() => action.run(submit(), succeed))
  return (
    <form
      class="stack form"
      onSubmit={(event) => {
        event.preventDefault()
        press()
      }}
      // The host closes Settings at Escape, which also dismisses an input method's candidates.
      onKeyDown={(event) => event.key === "Escape" && event.stopPropagation()}
    >
      {children}
      <FailureNotice of={action.failure} />
      <div class="line actions">
        {extra}
        <span class="grow" />
        {onClose && <Button onPress={onClose}>{t("Cancel", "取消")}</Button>}
        <button
          type="submit"
          class="button"
          data-kind={danger ? "danger" : "primary"}
          aria-busy={busy}
          // A quick answer can come between the two clicks of a double click, and the second would order again.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {submitLabel}
        </button>
      </div>
    </form>
  )
}

import type { VNode } from "preact"
import { type Binding, useUniqueId } from "../state/hooks.ts"
import { type FieldError, useFieldError } from "./field-error.ts"
import { Explained } from "./notice.tsx"

interface FieldProps<A> extends Binding<A> {
  readonly label: string
  /** The fields of the request that it fills. Its form shows their errors here. */
  readonly name?: string | ReadonlyArray<string>
  readonly hint?: string
  /** Keeps the label for screen readers only. */
  readonly bare?: boolean
  readonly required?: boolean
}

interface ControlProps {
  readonly id: string
  readonly required: boolean | undefined
  readonly "aria-invalid": true | undefined
  readonly "aria-describedby": string | undefined
}

export const ErrorText = ({
  id,
  of: error,
}: {
  readonly id: string
  readonly of: FieldError | undefined
}): VNode | null =>
  error ? (
    <div id={`${id}-error`} class="field-error" role="alert">
      <Explained cause={error.cause} next={error.next} />
    </div>
  ) : null

function Field(
  props: Omit<FieldProps<never>, keyof Binding<never>> & { readonly children: (control: ControlProps) => VNode },
): VNode {
  const { label, name = [], hint, bare, required, children } = props
  const id = useUniqueId()
  const error = useFieldError(id, [id, name].flat())
  const described = error ? `${id}-error` : hint ? `${id}-hint` : undefined
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : "label"}>
        {label}
      </label>
      {children({ id, required, "aria-invalid": error && true, "aria-describedby": described })}
      <ErrorText id={id} of={error} />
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
            <option selected={choice === value} value={choice === "" ? "" : undefined}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}

export const CheckField = ({ label, hint, value, onChange }: FieldProps<boolean>): VNode => (
  <label class="check">
    <input
      type="checkbox"
      checked={value}
      onChange={({ currentTarget }) => {
        // It shows `value`, also where the change is refused.
        currentTarget.checked = value
        onChange(!value)
      }}
    />
    <span class="grow">
      {label}
      {hint && <span class="muted block">{hint}</span>}
    </span>
  </label>
)

/** Any number of the choices. */
export function ChecksField(
  props: FieldProps<ReadonlyArray<string>> & { readonly choices: ReadonlyArray<string> },
): VNode {
  const { label, name = [], hint, choices, value, onChange } = props
  const id = useUniqueId()
  const error = useFieldError(id, name)
  return (
    <fieldset id={id} class="field">
      <legend class="label">{label}</legend>
      {choices.map((choice) => (
        <CheckField
          label={choice}
          value={value.includes(choice)}
          onChange={(isTicked) =>
            onChange(choices.filter((each) => (each === choice ? isTicked : value.includes(each))))
          }
        />
      ))}
      <ErrorText id={id} of={error} />
      {hint && <p class="muted">{hint}</p>}
    </fieldset>
  )
}

import type { ComponentChildren, VNode } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { isCredentialName, MASK } from "../../domain/secrets.ts"
import { hasPlaceholder } from "../../domain/variables.ts"
import { t } from "../locale.ts"
import { type Binding, useUniqueId } from "../state/hooks.ts"
import type { Pair } from "../state/parse.ts"
import { Button, IconButton } from "./button.tsx"
import { useFieldError } from "./field-error.ts"
import { ErrorText, TextField } from "./fields.tsx"

interface EditorProps<A> extends Binding<ReadonlyArray<A>> {
  readonly label: string
  /** The field of the request that it fills. */
  readonly name?: string
  readonly hint?: string
  readonly addLabel: string
}

interface RowsProps<A> extends EditorProps<A> {
  readonly blank: A
  readonly children: (row: Binding<A>, position: number) => ComponentChildren
}

export function Rows<A>({ label, name, hint, addLabel, value, onChange, blank, children }: RowsProps<A>): VNode {
  const group = useRef<HTMLFieldSetElement>(null)
  const shown = useRef(value.length)
  const id = useUniqueId()
  const error = useFieldError(id, name ?? [])
  useLayoutEffect(() => {
    const added = value.length > shown.current
    const target = added ? ":scope > .editor-row:last-of-type :is(.input, .button)" : ":scope > .button"
    if (value.length !== shown.current) group.current?.querySelector<HTMLElement>(target)?.focus()
    shown.current = value.length
  }, [value.length])
  return (
    <fieldset id={id} class="field" ref={group}>
      <legend class="label">{label}</legend>
      {value.map((row, index) => (
        // Rows have no identity, so all are made anew when one goes: no button or state passes to another row.
        <div key={`${index} of ${value.length}`} class="editor-row">
          {children({ value: row, onChange: (changed) => onChange(value.with(index, changed)) }, index + 1)}
          <IconButton
            icon="close"
            label={t(`Remove row ${index + 1}`, `删除第 ${index + 1} 行`)}
            onPress={() => onChange(value.toSpliced(index, 1))}
          />
        </div>
      ))}
      <ErrorText id={id} of={error} />
      {hint && value.length > 0 && <p class="muted">{hint}</p>}
      <Button icon="plus" onPress={() => onChange([...value, blank])}>
        {addLabel}
      </Button>
    </fieldset>
  )
}

export const ListEditor = (props: EditorProps<string>): VNode => (
  <Rows {...props} blank="">
    {(row, position) => <TextField bare kind="code" rows={1} label={`${props.label} ${position}`} {...row} />}
  </Rows>
)

function PairRow({ value: [key, value], onChange, position }: Binding<Pair> & { readonly position: number }): VNode {
  const [shown, setShown] = useState(false)
  const [multiline] = useState(value.includes("\n"))
  const secret = isCredentialName(key) && !hasPlaceholder(value) && !value.includes(MASK)
  return (
    <>
      <TextField
        bare
        kind="code"
        label={t(`Name ${position}`, `名称 ${position}`)}
        placeholder={t("Name", "名称")}
        value={key}
        onChange={(typed) => onChange([typed, value])}
      />
      <TextField
        bare
        kind={secret && !shown ? "secret" : "code"}
        rows={multiline ? 1 : undefined}
        label={t(`Value ${position}`, `值 ${position}`)}
        placeholder={t("Value", "值")}
        value={value}
        onChange={(typed) => onChange([key, typed])}
      />
      {secret && (
        <IconButton
          icon="eye"
          label={t("Show the value", "显示该值")}
          pressed={shown}
          onPress={() => setShown(!shown)}
        />
      )}
    </>
  )
}

export const PairsEditor = (props: EditorProps<Pair>): VNode => (
  <Rows<Pair> {...props} blank={["", ""]}>
    {(row, position) => <PairRow {...row} position={position} />}
  </Rows>
)

export const secretsHint = (): string =>
  t(
    "Credentials are moved into the vault. ${NAME} reads a secret or a variable. Leave *** to keep a saved value.",
    "凭据会存入密钥库；${NAME} 可引用密钥或环境变量；保留 *** 即沿用已保存的值。",
  )

export const HeadersEditor = (props: Binding<ReadonlyArray<Pair>>): VNode => (
  <PairsEditor
    {...props}
    name="headers"
    label={t("Headers", "请求头")}
    addLabel={t("Add header", "添加请求头")}
    hint={secretsHint()}
  />
)

import * as Predicate from "effect/Predicate"
import type { VNode } from "preact"
import { noted } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { SelectField, TextField } from "../kit/fields.tsx"
import { Rows } from "../kit/list-editors.tsx"
import { t } from "../locale.ts"
import type { Binding } from "../state/hooks.ts"
import { type Parameter, shownValue } from "./parameters.ts"
import { blankOf, type Fields, isNumeric, optionsOf, type Typed, withOthers } from "./typed-arguments.ts"

interface ArgumentProps extends Binding<Typed> {
  readonly parameter: Parameter
  readonly path: string
  /** For an item of a list, which has no name to show. */
  readonly itemLabel?: string
  readonly hint?: string | undefined
}

function ArgumentField({ parameter, path, itemLabel, hint, value, onChange }: ArgumentProps): VNode {
  const { name, type, required } = parameter
  const label = itemLabel ?? name
  const [item, properties] = [parameter.item(), parameter.properties()]
  const field = { label, name: path, hint, required, bare: itemLabel !== undefined }

  if (!Predicate.isString(value) && "json" in value)
    return (
      <TextField
        {...field}
        bare={false}
        label={noted(label, "JSON")}
        kind="code"
        rows={1}
        value={value.json}
        onChange={(json) => onChange(json ? { json } : "")}
      />
    )
  if (item) {
    return (
      <Rows<Typed>
        label={label}
        hint={hint}
        addLabel={t(`Add to ${label}`, `向 ${label} 添加一项`)}
        blank={blankOf(item)}
        value={!Predicate.isString(value) && "items" in value ? value.items : []}
        onChange={(items) => onChange(items.length > 0 || required ? { items } : "")}
      >
        {(row, position) => (
          <ArgumentField
            parameter={item}
            path={`${path}[${position - 1}]`}
            itemLabel={`${label} ${position}`}
            {...row}
          />
        )}
      </Rows>
    )
  }
  if (properties.length > 0) {
    const given = !Predicate.isString(value) && "fields" in value ? value : undefined
    return (
      <fieldset class="field">
        <legend class={itemLabel ? "unseen" : "label"}>{label}</legend>
        {given && (
          <div class="stack tight nested">
            <ArgumentFields described parameters={properties} path={path} value={given} onChange={onChange} />
          </div>
        )}
        {!(given && (required || itemLabel)) && (
          <Button icon={given ? "close" : "plus"} onPress={() => onChange(given ? "" : blankOf(parameter))}>
            {given ? t(`Leave out ${label}`, `不填 ${label}`) : t(`Fill in ${label}`, `填写 ${label}`)}
          </Button>
        )}
      </fieldset>
    )
  }
  const text = { ...field, value: Predicate.isString(value) ? value : "", onChange }
  const options = optionsOf(parameter).map((option) => [JSON.stringify(option), shownValue(option)] as const)
  if (options.length) return <SelectField<string> {...text} choices={[["", ""], ...options]} />
  const usual = type === "object" ? '{ "name": "value" }' : type
  const placeholder = parameter.default === undefined ? usual : shownValue(parameter.default)
  return <TextField {...text} kind="code" rows={isNumeric(parameter) ? undefined : 1} placeholder={placeholder} />
}

interface FieldsProps extends Binding<Fields> {
  readonly parameters: ReadonlyArray<Parameter>
  /** The table above the form describes only the top level. */
  readonly described?: boolean
  readonly path: string
}

export const ArgumentFields = ({
  parameters,
  described,
  path,
  value: { fields },
  onChange,
}: FieldsProps): ReadonlyArray<VNode> =>
  withOthers(parameters, fields.keys()).map((parameter) => (
    <ArgumentField
      key={parameter.name}
      parameter={parameter}
      hint={described ? parameter.description : undefined}
      path={`${path}.${parameter.name}`}
      value={fields.get(parameter.name) ?? ""}
      onChange={(typed) => onChange({ fields: new Map(fields).set(parameter.name, typed) })}
    />
  ))

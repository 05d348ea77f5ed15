import type { Signal } from "@preact/signals"
import type { VNode } from "preact"
import type { EntryConfig } from "../../domain/entry.ts"
import type { Reason } from "../../domain/reason.ts"
import type { Input, Typed } from "../../domain/recipe.ts"
import { revealed } from "../../domain/revealed.ts"
import { targetOf } from "../../domain/summary.ts"
import { listed } from "../format.ts"
import { SelectField, TextField } from "../kit/fields.tsx"
import { Explained, Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { Binding } from "../state/hooks.ts"

type Texts = Readonly<Record<string, string>>

const textOf = (texts: Texts, { name }: Input): string => (Object.hasOwn(texts, name) && texts[name]) || ""

/** A secret's field has one line. */
const takesLines = ({ repeated, secret, choices }: Input): boolean => repeated && !secret && !choices

/** What was typed for these inputs, as the API takes it. */
export const typedFor = (inputs: ReadonlyArray<Input>, texts: Texts): Typed =>
  Object.fromEntries(inputs.map((input) => [input.name, textOf(texts, input).split("\n")]))

function InputField({ input, ...binding }: Binding<string> & { readonly input: Input }): VNode {
  const { name, description, secret, format, example } = input
  const byDefault = listed(input.default)
  const hint = [
    description,
    takesLines(input) && t("One a line.", "每行一个。"),
    secret && t("Kept in the vault.", "将存入密钥库。"),
  ]
  const field = {
    label: name,
    name: `values.${name}`,
    hint: hint.filter(Boolean).join(" · "),
    required: input.required && !byDefault,
    ...binding,
  }
  const choices = input.choices ?? (format === "boolean" ? ["true", "false"] : undefined)
  if (!choices)
    return (
      <TextField
        {...field}
        kind={secret ? "secret" : "code"}
        rows={takesLines(input) ? 2 : undefined}
        placeholder={byDefault || example}
      />
    )
  const unchosen = byDefault ? t(`Default (${byDefault})`, `默认（${byDefault}）`) : t("Not set", "未设置")
  return <SelectField {...field} choices={[["", unchosen], ...choices.map((choice) => [choice, choice] as const)]} />
}

export const InputFields = ({
  inputs,
  texts,
}: {
  readonly inputs: ReadonlyArray<Input>
  readonly texts: Signal<Texts>
}): ReadonlyArray<VNode> =>
  inputs.map((input) => (
    <InputField
      key={input.name}
      input={input}
      value={textOf(texts.value, input)}
      onChange={(text) => (texts.value = { ...texts.value, [input.name]: text })}
    />
  ))

/** Nothing here is clipped or folded: the user agrees to all of it. */
export function EntryPreview({
  entry,
  sha256,
}: {
  readonly entry: EntryConfig
  readonly sha256?: string | undefined
}): VNode {
  const each = (map: object | undefined, separator: string): string =>
    Object.entries(map ?? {})
      .map(([name, value]) => revealed(`${name}${separator}${value}`))
      .join("\n")
  const rows: ReadonlyArray<readonly [label: string, text: string | undefined | false]> = [
    ["url" in entry ? t("Connects to", "将连接") : t("Runs", "将运行"), revealed(targetOf(entry))],
    [t("Environment", "环境变量"), "command" in entry && each(entry.env, "=")],
    [t("Headers", "请求头"), "url" in entry && each(entry.headers, ": ")],
    [t("Folder", "工作目录"), "command" in entry && entry.cwd],
    ["SHA-256", sha256],
  ]
  return (
    <dl class="panel">
      {rows.flatMap(([label, text]) => (text ? [<dt>{label}</dt>, <dd class="mono lines">{text}</dd>] : []))}
    </dl>
  )
}

export const Warnings = ({ of: warnings }: { readonly of: ReadonlyArray<Reason> }): ReadonlyArray<VNode> =>
  warnings.map((warning) => (
    <Notice tone="attention">
      <Explained cause={warning} next={warning.next} />
    </Notice>
  ))

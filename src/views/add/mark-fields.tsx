import type { VNode } from "preact"
import type { EntryConfig } from "../../domain/entry.ts"
import { CheckField } from "../kit/fields.tsx"
import { Disclosure } from "../kit/layout.tsx"
import { t } from "../locale.ts"
import type { Binding } from "../state/hooks.ts"
import { judged, type Marked } from "./marks.ts"

/** Says which values go into the vault, and lets the user overrule that for each. */
export function MarkFields({
  of: config,
  value: marked,
  onChange,
}: Binding<Marked> & { readonly of: EntryConfig }): VNode | null {
  const values = [...judged(config)]
  if (values.length === 0) return null
  const count = values.filter(([word, byItself]) => marked.get(word) ?? byItself).length
  function mark(word: string, isSecret: boolean, byItself: boolean): void {
    const marks = new Map(marked)
    // Unmarked, only the secret part of an address or a connection string leaves the file.
    if (isSecret === byItself) marks.delete(word)
    else marks.set(word, isSecret)
    onChange(marks)
  }
  return (
    <Disclosure
      summary={t(`Secret values: ${count} of ${values.length}`, `作为密钥保存的值：${count} / ${values.length}`)}
    >
      <p class="muted">
        {t(
          "A ticked value goes into the vault. The others stay in the file, and are shown.",
          "勾选的值会存入密钥库，其余的以明文保留在文件中。",
        )}
      </p>
      {values.map(([word, byItself]) => (
        <CheckField
          key={word}
          label={word}
          value={marked.get(word) ?? byItself}
          onChange={(isSecret) => mark(word, isSecret, byItself)}
        />
      ))}
    </Disclosure>
  )
}

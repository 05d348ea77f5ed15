import type { EntryConfig } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import { importReason } from "../../../domain/reasons/import.ts"
import { mapFields } from "../../../domain/variables.ts"
import { type Fields, fieldsOf, isMapping, type Mapping, propertyOf } from "./fields.ts"
import { approvalCaveats } from "./tool-rules.ts"

const FOREIGN_VARIABLE = /\{(file:|command:|config:|workspaceFolder:|\s*process\.env)/

/** These ask for nothing that we do not do anyway. */
const DEFAULTS = new Set<unknown>([false, "local", "dynamic_discovery"])

const keysSet = (fields: Fields, ...names: ReadonlyArray<string>): ReadonlyArray<string> =>
  names
    .flatMap((name) => propertyOf(fields, name) ?? [])
    .flatMap(({ key, value }) => (DEFAULTS.has(value) ? [] : [key]))

/** What a usable entry asks for that only its own client can do. */
export function caveatsOf(raw: Mapping, config: EntryConfig): ReadonlyArray<Reason> {
  const fields = fieldsOf(raw)
  const oauth = propertyOf(fields, "oauth")?.value
  const loginKeys = [
    ...keysSet(fields, "authprovidertype"),
    ...(isMapping(oauth) ? keysSet(fieldsOf(oauth), "authorizationurl", "tokenurl", "authservermetadataurl") : []),
  ]
  const references = new Set<string>()
  mapFields(config, (text) => {
    const kind = text.includes("`") ? undefined : FOREIGN_VARIABLE.exec(text)?.[1]
    if (kind) references.add(kind.trim())
    return text
  })
  return [
    ...keysSet(fields, "headershelper", "httpheadershelper").map((key) => fieldReason("helperNotRun", key)),
    ...keysSet(fields, "sandboxenabled", "experimentalenvironment", "environmentid").map((key) =>
      importReason("notConfined", key),
    ),
    ...loginKeys.slice(0, 1).map((key) => importReason("loginLost", key)),
    ...Array.from(references, (kind) => fieldReason("foreignVariable", kind)),
    ...approvalCaveats(fields),
  ]
}

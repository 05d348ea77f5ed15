import { ToolRules } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import { importReason } from "../../../domain/reasons/import.ts"
import { intersection } from "../globs.ts"
import { refuse } from "../refusal.ts"
import { type Fields, fieldsOf, isFilled, isMapping, propertyOf } from "./fields.ts"
import { compact, flag, get, names, oneOf, type Reader, text } from "./values.ts"

const approvalMode = oneOf("auto", "prompt", "writes", "approve")
const policy = oneOf("always_allow", "always_ask", "always_deny")

/** Codex keeps a table for each tool under `tools`, and Claude Code a list of objects. Others cache their tools there. */
function perTool(fields: Fields): ReadonlyArray<{ readonly name: string; readonly settings: Fields }> {
  const tools = propertyOf(fields, "tools")?.value
  const pairs = Array.isArray(tools)
    ? tools.filter(isMapping).map((tool) => [tool["name"], tool] as const)
    : Object.entries(isMapping(tools) ? tools : {})
  return pairs.flatMap(([name, tool]) =>
    name && isMapping(tool) ? { name: text(name, "tools.name"), settings: fieldsOf(tool) } : [],
  )
}

/** Codex's approval modes: the server's own as `*`, then each tool's. */
const modesOf = (fields: Fields) =>
  [
    { name: "*", mode: get(fields, "defaulttoolsapprovalmode", approvalMode) },
    ...perTool(fields).map(({ name, settings }) => ({ name, mode: get(settings, "approvalmode", approvalMode) })),
  ].filter(({ mode }) => mode !== undefined)

const asks = ({ mode }: { readonly mode: string | undefined }): boolean => mode === "prompt" || mode === "writes"

const ownRules: Reader<ToolRules | undefined> = (value, key) => {
  if (Array.isArray(value) && value.some(isMapping)) return undefined
  if (!isMapping(value)) return names(value, key).includes("*") ? undefined : { allow: names(value, key) }
  const rules = fieldsOf(value)
  const read: Reader<ReadonlyArray<string> | undefined> = (list, rule) => {
    if (!isMapping(list)) return names(list, rule)
    // Codex's table for a tool that happens to have a rule's name.
    return fieldsOf(list).has("approvalmode") ? undefined : refuse(fieldReason("notList", rule))
  }
  const own = compact(Object.fromEntries(Object.keys(ToolRules.fields).map((rule) => [rule, get(rules, rule, read)])))
  return Object.keys(own).length === 0 && Object.values(value).some(isMapping) ? undefined : own
}

/** An entry's tool rules, in any client's spelling. Where a rule is spelt in several ways, each of them holds. */
export function toolRulesOf(fields: Fields): ToolRules | undefined {
  const own = get(fields, "tools", ownRules)
  const lists = (field: string) => (fields.get(field) ?? []).filter(isFilled).map(({ value, key }) => names(value, key))
  const tools = perTool(fields)
  const withPolicy = (wanted: string) =>
    tools.flatMap(({ name, settings }) => (get(settings, "permissionpolicy", policy) === wanted ? [name] : []))
  const switchedOff = tools.flatMap(({ name, settings }) => (get(settings, "enabled", flag) === false ? [name] : []))
  // Gemini CLI also takes a name with its parameters: `search(query)`.
  const allowed = lists("includetools").map((list) => list.map((name) => name.replace(/\(.*/, "")))
  const denied = [...lists("excludetools"), ...withPolicy("always_deny"), ...switchedOff]
  const asking = [
    ...withPolicy("always_ask"),
    ...modesOf(fields)
      .filter(asks)
      .map(({ name }) => name),
  ]
  if (allowed.length + denied.flat().length + asking.length === 0) return own
  return {
    ...own,
    ...(allowed.length > 0 && { allow: (own?.allow ? [...allowed, own.allow] : allowed).reduce(intersection) }),
    ...(denied.length > 0 && { deny: [...new Set([...denied.flat(), ...(own?.deny ?? [])])] }),
    ...(asking.length > 0 && { ask: asking.includes("*") ? ["*"] : [...new Set([...asking, ...(own?.ask ?? [])])] }),
  }
}

/** What Codex's approval modes say that our rules cannot. */
export function approvalCaveats(fields: Fields): ReadonlyArray<Reason> {
  const modes = modesOf(fields)
  const exceptions = modes.some((each) => each.name === "*" && asks(each)) ? modes.filter((each) => !asks(each)) : []
  return [
    modes.some(({ mode }) => mode === "writes") && importReason("writesAsk"),
    exceptions.length > 0 &&
      importReason(
        "exceptionLost",
        exceptions.map(({ name }) => name),
      ),
    exceptions.length === 0 && modes.some(({ mode }) => mode === "approve") && importReason("approvalsLeft"),
  ].filter((caveat) => caveat !== false)
}

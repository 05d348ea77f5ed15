import type { RemoteConfig, StdioConfig } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { exportReason } from "../../../domain/reasons/export.ts"
import {
  builtInValue,
  type Field,
  mapFields,
  mapReferences,
  PER_REQUEST,
  type Places,
  type Reference,
} from "../../../domain/variables.ts"
import { digest } from "../../digest.ts"
import { variableName } from "../../secrets/stash.ts"

/** How a client writes variables. */
export interface Syntax {
  /** A reference to a variable that stands in `text`, unless the client expands none there. */
  readonly spell: (name: string, text: string, field: Field) => string | undefined
  /** It takes `${NAME:-default}`. */
  readonly hasDefaults?: boolean
  /** A variable that is not set does not reach the server as typed. */
  readonly mayBeUnset?: boolean
  /** It asks the user for an `${input:id}`. */
  readonly hasInputs?: boolean
  /** Its spelling of our built-in variables. */
  readonly builtIn?: Readonly<Record<string, string>>
}

/** Other clients take ASCII names only. A hash stands for the letters that are lost, so that two names stay two. */
function portableName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name
  return /^[ -~]*$/.test(name) ? variableName(name) : variableName("MCP", name, digest(name).slice(0, 6))
}

/** An entry with its variables in a client's spelling, and what that could not keep. */
export function respell<C extends StdioConfig | RemoteConfig>(
  config: C,
  syntax: Syntax,
  client: string,
  places: Places,
) {
  const lost = { notExpanded: new Set<string>(), defaultLost: new Set<string>(), thisMachine: new Set<string>() }
  const inputs = new Map<string, string | undefined>()
  /** The variables that the client must find in its environment. */
  const needs = new Set<string>()

  function spellBuiltIn(name: string, value: string): string {
    const own = syntax.builtIn?.[name === "CLAUDE_PROJECT_DIR" ? "workspaceFolder" : name]
    if (!own) lost.thisMachine.add(`\${${name}}`)
    return own ?? value
  }

  function spell({ name: typed, fallback, isInput }: Reference, text: string, field: Field): string {
    const value = builtInValue(typed, places)
    if (value !== undefined) return spellBuiltIn(typed, value)
    if (isInput && syntax.hasInputs) {
      inputs.set(typed, fallback)
      return `\${input:${typed}}`
    }
    const name = portableName(typed)
    const spelled = syntax.spell(name, text, field)
    if (!spelled) lost.notExpanded.add(`\${${name}}`)
    else if (fallback !== undefined && syntax.hasDefaults) return `\${${name}:-${fallback}}`
    else if (fallback !== undefined && (fallback || !syntax.mayBeUnset)) lost.defaultLost.add(name)
    else if (fallback === undefined) needs.add(name)
    return spelled ?? `\${${name}}`
  }

  const respelled = mapFields(config, (typed, field) => {
    const text = typed.replace(/^~(?=[\\/]|$)/, "${userHome}")
    const [perRequest] = (field.kind === "header" && PER_REQUEST.exec(text)) || []
    if (perRequest) lost.notExpanded.add(perRequest)
    return mapReferences(text, (reference) => spell(reference, text, field))
  })
  const notes: ReadonlyArray<Reason> = (["notExpanded", "defaultLost", "thisMachine"] as const).flatMap((kind) =>
    lost[kind].size > 0 ? [exportReason(kind, client, [...lost[kind]])] : [],
  )
  return { config: respelled, inputs, notes, needs }
}

/** Where a JSON or YAML value stands in its text. */
export interface Tree {
  readonly start: number
  readonly end: number
  /** Absent for a scalar or an alias. */
  readonly members?: ReadonlyArray<Member>
  /** A collection laid out by indentation rather than in brackets. */
  readonly block?: boolean
}

export interface Member {
  /** Absent in a list. */
  readonly key?: string
  /** The offset of its key or dash. */
  readonly start: number
  /** The offset after its colon or dash. */
  readonly valueFrom: number
  readonly value: Tree
}

export interface Parsed {
  /** YAML can hold several. */
  readonly documents: ReadonlyArray<unknown>
  /** One for each document, where the parser gives positions. */
  readonly trees: ReadonlyArray<Tree>
}

/** A YAML value under a tag such as `!!js`, which only its own program can work out. */
export class Tagged {
  readonly tag: string

  constructor(tag: string) {
    this.tag = tag
  }
}

/** A number or a switch keeps its spelling where reading would change it: `1.10` and `007` may be arguments. */
export const asWritten = (value: number | boolean, source: string): number | boolean | string =>
  String(value) === source ? value : source

/** The members that a later one with the same key overrides. */
export function overridden({ members = [] }: Tree): ReadonlyArray<Member> {
  const last = new Map(members.map((member) => [member.key, member]))
  return members.flatMap((member) =>
    member.key !== undefined && last.get(member.key) !== member ? [member] : overridden(member.value),
  )
}

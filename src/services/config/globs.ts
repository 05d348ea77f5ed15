// Globs as other clients have them: `*` and `?`, and nothing else special.

/** The globs of which the rest of a name must match one, for a name that starts with `prefix` to match `glob`. */
export function afterPrefix(glob: string, prefix: string): ReadonlyArray<string> {
  // Most of a file's globs are for other servers, and differ before their first wildcard.
  for (let at = 0; at < prefix.length && glob[at] !== "*" && glob[at] !== "?"; at++)
    if (glob[at] !== prefix[at]) return []
  function afterLetter(rest: string, letter: string): ReadonlyArray<string> {
    if (rest.startsWith("*")) return [rest, ...afterLetter(rest.slice(1), letter)]
    return rest.startsWith(letter) || (rest.startsWith("?") && letter !== "*") ? [rest.slice(1)] : []
  }
  let rests = [glob.replace(/\*+/g, "*")]
  for (const letter of prefix) {
    if (rests.length === 0) break
    rests = [...new Set(rests.flatMap((rest) => afterLetter(rest, letter)))]
  }
  return rests.includes("*") ? ["*"] : rests
}

/** Whether `glob` matches a name, or every name that another glob matches. */
export const covers = (glob: string, name: string): boolean =>
  afterPrefix(glob, name).some((rest) => rest === "" || rest === "*")

export const isGlob = (text: string): boolean => /[*?[{]/.test(text)

/** False only if no name can match both. */
export function mayOverlap(one: string, other: string): boolean {
  if (!isGlob(one) || !isGlob(other)) return covers(one, other) || covers(other, one)
  const [head = "", otherHead = ""] = [one, other].map((glob) => glob.split(/[*?]/, 1)[0])
  return head.startsWith(otherHead) || otherHead.startsWith(head)
}

/** The globs of each list that the other covers. Two that only overlap are dropped, so it never allows too much. */
export function intersection(one: ReadonlyArray<string>, other: ReadonlyArray<string>): ReadonlyArray<string> {
  const within = (globs: ReadonlyArray<string>) => (name: string) => globs.some((glob) => covers(glob, name))
  return [...new Set([...one.filter(within(other)), ...other.filter(within(one))])]
}

/** One of our rules as globs over a server's own tool names, also if it was written over full names. */
export const ownGlobs = (server: string, glob: string): ReadonlyArray<string> =>
  glob.includes("mcp__") ? afterPrefix(glob, `mcp__${server}__`).filter(Boolean) : [glob]

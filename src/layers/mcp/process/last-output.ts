const SHOWN_LINES = 10
/** How far back the cause of an exit is looked for. */
const KEPT_LINES = 100

/** The lines of a stack trace that say where, not why: in Node, Java and .NET, Python, Go and Rust. */
const TRACE = [
  /^\s+at \S|^\s*\.\.\. \d+ (?:more|common frames)|^\s*(?:throw \w+;.*|[\^~]+|[\]}],?)$|^Node\.js v\d|^node:\S+$/,
  /^Traceback \(most recent|^[\s|]+File ".*", line \d+/,
  /^goroutine \d+ \[|^\s+\S+\.go:\d+|^\S+\((?:|\.\.\.|[{}\s,?]*0x.*)\)$|^\s+\d+: +(?:0x|\S+::)/,
]
const CAUSE =
  /^[\s|]*(?:Caused by: |Exception in thread |Unhandled exception|[\w.$]*(?:Error|Exception)(?: \[\w+\])?: |panic: |fatal\b|npm (?:error|ERR!) (?:code|404 Not))/i

/** What a server printed last, to explain its exit. */
export class LastOutput {
  readonly #lines: Array<string> = []

  add(line: string): void {
    if (TRACE.some((pattern) => pattern.test(line))) return
    if (this.#lines.push(line) > KEPT_LINES) this.#lines.shift()
  }

  /** The last lines without stack frames, after the last line that names an error if that came earlier. */
  lines(): ReadonlyArray<string> {
    const last = this.#lines.slice(-SHOWN_LINES)
    const cause = this.#lines.findLast((line) => CAUSE.test(line))
    return cause === undefined || last.includes(cause) ? last : [cause, ...last]
  }
}

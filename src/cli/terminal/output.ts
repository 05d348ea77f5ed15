import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import { dim, type Lines, paragraph, render, visible } from "./text.ts"

/** The command line up to any `--`. */
export const ownWords: ReadonlyArray<string> = Arr.takeWhile(process.argv.slice(2), (word) => word !== "--")

/** Known before parsing, so that a command line that does not parse is answered in JSON too. */
export const wantsJson: boolean = ownWords.includes("--json")

/** Opens when nobody reads the output any more, as after `| head`. */
export const readerLeft: Latch.Latch = Latch.makeUnsafe()

const isBrokenPipe = (error: Error): boolean => "code" in error && (error.code === "EPIPE" || error.code === "EOF")

/** Completes once the system has the text, so that exiting cannot cut it off. */
export const write = (stream: NodeJS.WriteStream, text: string): Effect.Effect<void> =>
  Effect.callback((resume) => {
    // The callback gets the error; with no listener, it would be thrown as well.
    if (stream.listenerCount("error") === 0) stream.on("error", () => {})
    stream.write(text, (error) => {
      if (!error || stream === process.stderr) return resume(Effect.void)
      resume(isBrokenPipe(error) ? Effect.asVoid(readerLeft.open) : Effect.die(error))
    })
  })

export function printTo(stream: NodeJS.WriteStream, lines: Lines): Effect.Effect<void> {
  const colour = stream.isTTY && stream.hasColors()
  return write(stream, lines.map((line) => `${render(line, colour)}\n`).join(""))
}

export const print = (lines: Lines): Effect.Effect<void> => printTo(process.stdout, lines)

/** For the person, beside the output that a program may be reading. */
export const tell = (lines: Lines): Effect.Effect<void> => printTo(process.stderr, lines)

export const jsonLines = (value: unknown): ReadonlyArray<string> => paragraph(JSON.stringify(value, null, 2))

/** What a command has to say, in both forms. */
export interface Report {
  readonly json: unknown
  readonly text: Lines
  /** Exit with 1 once it is printed. */
  readonly failed?: boolean
}

export const show = ({ json, text }: Report): Effect.Effect<void> => print(wantsJson ? jsonLines(json) : text)

const FRAMES = "|/-\\"
const CLEAR_LINE = "\r\u001b[K"

let progressPauses = 0

/** Keeps the spinner off the terminal while `work` uses it. */
export const withoutProgress = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.acquireUseRelease(
    Effect.sync(() => progressPauses++),
    () => Effect.andThen(process.stderr.isTTY ? write(process.stderr, CLEAR_LINE) : Effect.void, work),
    () => Effect.sync(() => progressPauses--),
  )

/** Shows a spinner on a terminal while slow work runs. */
export const withProgress =
  (label: string | (() => string)) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> => {
    const { stderr } = process
    if (!stderr.isTTY || process.env["TERM"] === "dumb") return work
    const spin = Effect.gen(function* () {
      for (let tick = 1; ; tick++) {
        yield* Effect.sleep("125 millis")
        if (progressPauses > 0) continue
        const seconds = render(dim(`${Math.floor(tick / 8)} s`), stderr.hasColors())
        // A line that wraps cannot be drawn over. The margin is for the seconds and for wide characters.
        const text = visible(typeof label === "string" ? label : label()).slice(0, (stderr.columns || 80) - 25)
        yield* write(stderr, `${CLEAR_LINE}${FRAMES[tick % FRAMES.length]} ${text} ${seconds}`)
      }
    })
    return Effect.raceFirst(work, spin).pipe(Effect.ensuring(write(stderr, CLEAR_LINE)))
  }

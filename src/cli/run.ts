import os from "node:os"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FileSystem from "effect/FileSystem"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Path from "effect/Path"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Stdio from "effect/Stdio"
import { Terminal } from "effect/Terminal"
import manifest from "../../package.json" with { type: "json" }
import { AmbiguousFlags } from "./commands/add.ts"
import { PROGRAM } from "./define.ts"
import { errorJson, maskedMessage, showError } from "./failure.ts"
import { presenterFor, specOf } from "./help.ts"
import { BUILT_INS } from "./parameters.ts"
import { root } from "./root.ts"
import { separateServerWords } from "./server-words.ts"

const EXIT = { ok: 0, failed: 1, usage: 2 } as const

// effect/cli asks for these on behalf of kinds of flag that we do not use, and the real ones slow every start.
const unusedPlatform = Layer.mergeAll(
  FileSystem.layerNoop({}),
  Path.layer,
  Layer.mock(ChildProcessSpawner, {}),
  Stdio.layerTest({}),
  Layer.mock(Terminal, { "~effect/Terminal": "~effect/Terminal" }),
)

const { words, ambiguous } = separateServerWords(process.argv.slice(2), specOf(root, [PROGRAM, "add"]).flags)

const program = Command.runWith(root, { version: manifest.version })(words).pipe(
  Effect.as(EXIT.ok),
  Effect.catchTags({
    ShowHelp: ({ errors }) => Effect.succeed(errors.length > 0 ? EXIT.usage : EXIT.ok),
    Unsuccessful: () => Effect.succeed(EXIT.failed),
    UsageError: (error) => Effect.as(showError(errorJson(error)), EXIT.usage),
  }),
  Effect.catch((error) =>
    CliError.isCliError(error) ? Effect.die(error) : Effect.as(showError(errorJson(error)), EXIT.failed),
  ),
  Effect.catchDefect((defect) =>
    Effect.as(showError({ type: "Unexpected", message: maskedMessage(defect) }), EXIT.failed),
  ),
  Effect.provideService(AmbiguousFlags, ambiguous),
  Effect.provideService(CliConfig.CliConfig, { builtIns: BUILT_INS }),
  Effect.provideService(CliOutput.Presenter, presenterFor(root)),
  Effect.provideService(Logger.LogToStderr, true),
  Effect.provide(unusedPlatform),
)

// A signal interrupts the program, which closes its scopes and so ends every server that it started.
let stoppedBy: NodeJS.Signals = "SIGINT"
const fiber = Effect.runFork(program)
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => {
    stoppedBy = signal
    fiber.interruptUnsafe()
  })
}
// Waiting on a timer or a socket that is unreferenced must not end the process early.
setInterval(() => {}, 2 ** 30)
fiber.addObserver((exit) => {
  if (Exit.isSuccess(exit)) process.exit(exit.value)
  process.exit(Exit.hasInterrupts(exit) ? 128 + os.constants.signals[stoppedBy] : EXIT.failed)
})

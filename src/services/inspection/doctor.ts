import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { StringMap } from "../../domain/entry.ts"
import type { SwitchboardError } from "../../domain/errors.ts"
import { explain, placeOf } from "../../domain/explain.ts"
import type { Finding, HostRow, TestResult } from "../../domain/overview.ts"
import type { Reason } from "../../domain/reason.ts"
import { doctorReason } from "../../domain/reasons/doctor.ts"
import { reviewReason } from "../../domain/reasons/review.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import type { InProject } from "../../domain/requests.ts"
import { secretReason } from "../../domain/reasons/secret.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import type { Incident } from "../../domain/status.ts"
import { listProfiles } from "../desired/layers.ts"
import type { Server } from "../desired/server.ts"
import { findUnused } from "../editing/unused-secrets.ts"
import { Redactor } from "../secrets/redactor.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { hostRecords } from "../status/host-records.ts"
import { overviewOf } from "./overview.ts"
import { PatchFiles } from "../transfer/patch-files.ts"
import { test } from "../running/actions.ts"

const OURS = "dsh-mcp-switchboard"
const OLDER = "dsh-project-mcp-manager"

const decodeManifest = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Struct({ dependencies: StringMap })))

const finding = (level: Finding["level"], subject: string, reason: Reason): Finding => ({
  level,
  subject,
  message: reason,
  fix: reason.next,
})

function failure(subject: string, error: SwitchboardError): Finding {
  const { cause, next } = explain(error)
  return { level: error._tag === "Untrusted" ? "warning" : "error", subject, message: cause, fix: next }
}

const stateFolder = Effect.gen(function* () {
  const files = yield* Files
  const { stateDir, pid } = yield* Environment
  const trial = path.join(stateDir, `doctor-${pid}`)
  return yield* files.write(trial, "").pipe(
    Effect.andThen(files.remove(trial)),
    Effect.match({
      onSuccess: () => finding("ok", stateDir, doctorReason("writable")),
      onFailure: (error) => failure(stateDir, error),
    }),
  )
})

const installationIn = Effect.fnUntraced(function* (profile: string) {
  const manifest = path.join((yield* Environment).home, "profiles", profile, "package.json")
  const read = yield* Effect.result((yield* Files).read(manifest))
  if (read._tag === "Failure") return [failure(profile, read.failure)]
  const installed = Option.getOrUndefined(decodeManifest(read.success))?.dependencies ?? {}
  if (!(OURS in installed)) return []
  if (!(OLDER in installed)) return [finding("ok", profile, doctorReason("installed"))]
  const removal = `dsh plugin --profile ${profile} remove ${OLDER}`
  return [finding("warning", profile, doctorReason("alsoInstalled", OLDER, removal))]
})

const installations = Effect.gen(function* () {
  const findings = (yield* Effect.forEach(yield* listProfiles, installationIn)).flat()
  return findings.length > 0 ? findings : [finding("warning", (yield* Environment).home, doctorReason("notInstalled"))]
})

/** Each profile's latest host, with what failed in it. `current` incidents are listed already. */
const hosts = Effect.fnUntraced(function* (current: ReadonlyArray<Incident>) {
  const isPast = (incident: Incident): boolean => !current.some(({ reason }) => reason.en === incident.reason.en)
  return (yield* (yield* hostRecords).all).flatMap(({ profile, version = "?", startedAt, features, incidents }) => [
    finding("ok", profile, doctorReason("host", version, startedAt, features)),
    ...incidents.filter(isPast).map(({ subject, reason }) => finding("warning", `${profile} · ${subject}`, reason)),
  ])
})

function ofTest({ name, error, tools, withheld, skipped = [], toolChanges }: TestResult): ReadonlyArray<Finding> {
  if (error) return [failure(name, error)]
  return [
    finding("ok", name, doctorReason("answers", tools.length)),
    ...(toolChanges ? [finding("warning", name, reviewReason("changed", name, toolChanges))] : []),
    ...skipped.map((document) => finding("warning", name, statusReason("documentSkipped", document))),
    ...withheld.map(({ name: tool, reason }) => finding("warning", name, doctorReason("toolWithheld", tool, reason))),
  ]
}

function ofEntry({ name, written: config, layer }: Server, inVault: ReadonlyArray<string>): ReadonlyArray<Finding> {
  if (layer.scope !== "project" || isDeepStrictEqual(maskSecrets(config, inVault), config)) return []
  return [finding("warning", name, doctorReason("credentialInProject", layer.file))]
}

function ofHostRow({ name, file, hidden, migratable }: HostRow): ReadonlyArray<Finding> {
  if (migratable) return [finding("warning", name, doctorReason("notMigrated", file))]
  return hidden ? [finding("warning", name, doctorReason("rowHidden", file))] : []
}

const unusedSecrets = (request: InProject) =>
  Effect.match(findUnused(request), {
    onSuccess: (unused) =>
      unused.map(({ kind, name, project }) => finding("warning", name, secretReason("unused", kind, project))),
    // It is not known what that file uses.
    onFailure: ({ file, reason }) => [finding("warning", file, reason)],
  })

export const doctor = Effect.fnUntraced(function* (request: InProject) {
  const snapshot = yield* snapshotOf(request)
  const { problems, incidents, hostRows } = yield* overviewOf(snapshot)
  const inVault = (yield* Redactor).vaulted()
  const patchProblems = (yield* (yield* PatchFiles).current).flatMap((patch) => patch.problems)
  return [
    yield* stateFolder,
    ...(yield* installations),
    ...(yield* hosts(incidents)),
    ...incidents.map(({ subject, reason }) => finding("error", subject, reason)),
    ...problems.map((problem) =>
      finding("error", placeOf(problem), { next: doctorReason("correctFile"), ...problem.message }),
    ),
    ...patchProblems.map((problem) => finding("warning", placeOf(problem), problem.message)),
    ...hostRows.flatMap(ofHostRow),
    ...snapshot.servers.flatMap(({ server }) => ofEntry(server, inVault)),
    ...(yield* unusedSecrets(request)),
    ...(yield* test(request)).flatMap(ofTest),
  ]
})

import * as Schema from "effect/Schema"
import { Strings } from "./entry.ts"
import { Reason } from "./reason.ts"

// Fields hold no secret: whoever makes an error redacts the outside text in it. `explain.ts` words them.

/** Keeps what was thrown as the error's `cause`. It may hold secrets, so it is not a field and is never serialised. */
export const causedBy = <E extends Error>(cause: unknown, error: E): E =>
  Object.defineProperty(error, "cause", { value: cause, enumerable: false })

export class CommandNotFound extends Schema.TaggedError<CommandNotFound>()("CommandNotFound", {
  command: Schema.String,
}) {}

export class SpawnFailed extends Schema.TaggedError<SpawnFailed>()("SpawnFailed", {
  command: Schema.String,
  detail: Schema.String,
}) {}

export class Exited extends Schema.TaggedError<Exited>()("Exited", {
  code: Schema.NullOr(Schema.Int),
  signal: Schema.NullOr(Schema.String),
  lastLines: Strings,
  /** The next step, if its output suggests one. */
  advice: Schema.optional(Reason),
}) {}

/** npm has not installed or updated a package. A `stalled` install goes on without whoever waited for it. */
export class InstallFailed extends Schema.TaggedError<InstallFailed>()("InstallFailed", {
  package: Schema.String,
  how: Schema.Literals(["failed", "unreachable", "stalled"]),
  lastLines: Strings,
}) {}

/** A further instance could not start, because another holds its port or its lock. */
export class RunsOnlyOnce extends Schema.TaggedError<RunsOnlyOnce>()("RunsOnlyOnce", {
  server: Schema.String,
  detail: Schema.String,
  advice: Reason,
}) {}

export class Refused extends Schema.TaggedError<Refused>()("Refused", { host: Schema.String }) {}

export class DnsFailure extends Schema.TaggedError<DnsFailure>()("DnsFailure", { host: Schema.String }) {}

export class TlsFailure extends Schema.TaggedError<TlsFailure>()("TlsFailure", {
  host: Schema.String,
  detail: Schema.String,
}) {}

export class ConnectionLost extends Schema.TaggedError<ConnectionLost>()("ConnectionLost", { detail: Schema.String }) {}

export class TimedOut extends Schema.TaggedError<TimedOut>()("TimedOut", {
  during: Schema.Literals(["start", "call", "probe"]),
  limitMs: Schema.Finite,
  /** What the server printed instead of an answer. */
  strayText: Schema.optional(Schema.String),
}) {}

export class Unauthorized extends Schema.TaggedError<Unauthorized>()("Unauthorized", {
  server: Schema.String,
  /** False when the entry's own credentials were refused, so that a login would not help. */
  canLogIn: Schema.Boolean,
  detail: Schema.String,
}) {}

export class WrongTransport extends Schema.TaggedError<WrongTransport>()("WrongTransport", { detail: Schema.String }) {}

export class ProtocolFault extends Schema.TaggedError<ProtocolFault>()("ProtocolFault", { detail: Schema.String }) {}

export class RateLimited extends Schema.TaggedError<RateLimited>()("RateLimited", { detail: Schema.String }) {}

export class LimitExceeded extends Schema.TaggedError<LimitExceeded>()("LimitExceeded", { limit: Reason }) {}

export class MissingVariable extends Schema.TaggedError<MissingVariable>()("MissingVariable", {
  names: Strings,
  /** The entry is the user's, and `secret set` alone would replace the project's secret of that name. */
  needsUserScope: Schema.optionalKey(Schema.Boolean),
}) {}

export class InvalidInput extends Schema.TaggedError<InvalidInput>()(
  "InvalidInput",
  { reason: Reason },
  { httpApiStatus: 400 },
) {}

export const invalid = (reason: Reason): InvalidInput => new InvalidInput({ reason })

export class Untrusted extends Schema.TaggedError<Untrusted>()("Untrusted", { server: Schema.String }) {}

export class Disabled extends Schema.TaggedError<Disabled>()("Disabled", { server: Schema.String }) {}

/** Why a server cannot be used. */
export const ServerError = Schema.Union([
  CommandNotFound,
  SpawnFailed,
  Exited,
  InstallFailed,
  RunsOnlyOnce,
  Refused,
  DnsFailure,
  TlsFailure,
  ConnectionLost,
  TimedOut,
  Unauthorized,
  WrongTransport,
  ProtocolFault,
  RateLimited,
  LimitExceeded,
  MissingVariable,
  InvalidInput,
  Untrusted,
  Disabled,
])
export type ServerError = typeof ServerError.Type

/** A request got no answer. It is safe to send again only if `mayHaveRun` is false. */
export class Unanswered extends Schema.TaggedError<Unanswered>()(
  "Unanswered",
  { server: Schema.String, mayHaveRun: Schema.Boolean, reason: ServerError },
  { httpApiStatus: 502 },
) {}

/** The server answered a request with a JSON-RPC error. */
export class Rejected extends Schema.TaggedError<Rejected>()(
  "Rejected",
  {
    code: Schema.Int,
    detail: Schema.String,
    /** What was asked for, if it was not a tool's call. */
    about: Schema.optionalKey(Schema.Literals(["resource", "prompt", "list"])),
  },
  { httpApiStatus: 422 },
) {}

/** We did not send a call, by a rule of the user's. */
export class CallRefused extends Schema.TaggedError<CallRefused>()(
  "CallRefused",
  { reason: Reason },
  { httpApiStatus: 403 },
) {}

export const refused = (reason: Reason): CallRefused => new CallRefused({ reason })

export class NotFound extends Schema.TaggedError<NotFound>()(
  "NotFound",
  {
    kind: Schema.Literals(["server", "tool", "connection", "endpoint", "secret", "source", "instance"]),
    wanted: Schema.String,
    suggestions: Strings,
  },
  { httpApiStatus: 404 },
) {}

export class AlreadyExists extends Schema.TaggedError<AlreadyExists>()(
  "AlreadyExists",
  {
    taken: Schema.String,
    where: Schema.String,
    /** What an entry of another layer has in common with the new one. `override` adds that all the same. */
    clash: Schema.optionalKey(Schema.Literals(["name", "target"])),
  },
  { httpApiStatus: 409 },
) {}

/** The entry is no longer the one that the user saw. */
export class ChangedMeanwhile extends Schema.TaggedError<ChangedMeanwhile>()(
  "ChangedMeanwhile",
  { server: Schema.String, file: Schema.String },
  { httpApiStatus: 409 },
) {}

/** The change would send calls to an endpoint that is marked `confirm`. Repeat it with `confirmed` set to `label`. */
export class ConfirmationNeeded extends Schema.TaggedError<ConfirmationNeeded>()(
  "ConfirmationNeeded",
  {
    connection: Schema.String,
    label: Schema.String,
    baseUrl: Schema.String,
    /** `start`: calls stay where they are until a host starts. */
    from: Schema.Literals(["now", "start"]),
  },
  { httpApiStatus: 409 },
) {}

/** The entry is declared somewhere that we never write. */
export class ReadOnlySource extends Schema.TaggedError<ReadOnlySource>()(
  "ReadOnlySource",
  { server: Schema.String, file: Schema.String },
  { httpApiStatus: 409 },
) {}

/** A file could not be read, parsed, locked or written. It is left as it was. */
export class FileError extends Schema.TaggedError<FileError>()(
  "FileError",
  { file: Schema.String, reason: Reason },
  { httpApiStatus: 500 },
) {}

export class LoginFailed extends Schema.TaggedError<LoginFailed>()(
  "LoginFailed",
  { server: Schema.String, reason: Reason },
  { httpApiStatus: 502 },
) {}

/** A registry, or the host of a bundle, did not deliver. A `transient` failure may not happen again. */
export class DownloadFailed extends Schema.TaggedError<DownloadFailed>()(
  "DownloadFailed",
  { host: Schema.String, status: Schema.optional(Schema.Int), transient: Schema.Boolean, reason: Reason },
  { httpApiStatus: 502 },
) {}

/** Why something that a user asked for was not done. */
export const ActionError = Schema.Union([
  InvalidInput,
  Unanswered,
  Rejected,
  CallRefused,
  NotFound,
  AlreadyExists,
  ChangedMeanwhile,
  ConfirmationNeeded,
  ReadOnlySource,
  FileError,
  LoginFailed,
  DownloadFailed,
])
export type ActionError = typeof ActionError.Type

export type SwitchboardError = ServerError | ActionError

import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { InstallFailed, ServerError } from "../../domain/errors.ts"
import type { Launch } from "../../domain/launch.ts"
import type { Installing, PackageStatus } from "../../domain/packages.ts"

export interface PackageRequest {
  readonly launch: Launch
  /** How long to wait for an install that makes no progress. The install itself goes on. */
  readonly startupTimeoutMs: number
}

export interface StartRequest extends PackageRequest {
  readonly onLog: (line: string) => void
  /** With nothing, once the wait for the install has ended. */
  readonly onInstalling: (progress: Installing | undefined) => Effect.Effect<void>
  /** What is about to run: nothing if the launch runs as it is declared. */
  readonly onPackage: (status: PackageStatus | undefined) => Effect.Effect<void>
}

export type Connect<A> = (launch: Launch) => Effect.Effect<A, ServerError, Scope.Scope>

export interface UpdateRequest extends PackageRequest {
  /** A registry that was asked at or after this time is not asked again. */
  readonly since: number
  /** Without it, a package that is not installed is left so. */
  readonly installs: boolean
}

export interface Updated {
  /** None if it had to be installed. */
  readonly from: string | undefined
  readonly status: PackageStatus
}

/** The npm packages of the servers that are declared through npx. */
export class Packages extends Context.Service<
  Packages,
  {
    /**
     * Connects with the package's own program in place of npx, after installing it if need be. Any other launch is
     * passed on as it is. The package is not replaced while the scope lasts.
     */
    start<A>(request: StartRequest, connect: Connect<A>): Effect.Effect<A, ServerError, Scope.Scope>
    /** Nothing for a launch that `start` passes on. An installed package's failure to update is in its status. */
    update(request: UpdateRequest): Effect.Effect<Updated | undefined, InstallFailed>
    /** The installs under way now, whichever process began them. */
    readonly underWay: Effect.Effect<(launch: Launch) => Installing | undefined>
  }
>()("switchboard/Packages") {}

import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { Role } from "../../domain/settings.ts"
import type { ConnectionStore } from "../connections/connection-store.ts"
import { RestChecks } from "../checks/rest-checks.ts"
import type { Resolver } from "../desired/resolver.ts"
import type { TrustStore } from "../desired/trust-store.ts"
import type { Environment } from "../ports/environment.ts"
import type { Files } from "../ports/files.ts"
import type { Logins } from "../ports/logins.ts"
import type { Calls } from "../projects/calls.ts"
import { Projects } from "../projects/projects.ts"
import { PendingLogins } from "../login/pending-logins.ts"
import type { Vault } from "../secrets/vault.ts"
import { reportsOf } from "../monitor/reports.ts"
import type { ServerLogs } from "../status/server-logs.ts"
import type { StatusCache } from "../status/status-cache.ts"
import { StatusFiles } from "../status/status-files.ts"
import type { Upstreams } from "../upstreams/upstreams.ts"
import * as connections from "../editing/connections.ts"
import * as credentials from "../login/actions.ts"
import * as editing from "../editing/entries.ts"
import { exportServers } from "../transfer/exporting.ts"
import { Management } from "./management.ts"
import * as overview from "../inspection/overview.ts"
import { PatchFiles } from "../transfer/patch-files.ts"
import { newPlugin } from "../editing/plugins.ts"
import * as running from "../running/actions.ts"
import { setToolRule } from "../editing/tool-rules.ts"
import * as trust from "../editing/trust.ts"

type Services =
  | Calls
  | ConnectionStore
  | Environment
  | Files
  | Logins
  | PatchFiles
  | PendingLogins
  | Projects
  | Resolver
  | RestChecks
  | ServerLogs
  | StatusCache
  | StatusFiles
  | TrustStore
  | Upstreams
  | Vault

/** What a command has found out stays as the last known status. */
const leaveStatus = Effect.gen(function* () {
  const servers = (yield* Projects).snapshots().flatMap((snapshot) => snapshot.servers)
  const tried = servers.filter(({ upstream }) => upstream?.wasTried())
  if (tried.length > 0) yield* (yield* StatusFiles).signOff(reportsOf(tried))
})

const make = Effect.gen(function* () {
  const services = yield* Effect.context<Services>()
  const { keepChecking } = yield* RestChecks
  if ((yield* Role) === "command") yield* Effect.addFinalizer(() => leaveStatus)

  const run = <A, E>(action: Effect.Effect<A, E, Services | Scope>): Effect.Effect<A, E> =>
    Effect.provideContext(Effect.scoped(action), services)
  const bind =
    <I, A, E>(action: (request: I) => Effect.Effect<A, E, Services | Scope>) =>
    (request: I): Effect.Effect<A, E> =>
      run(action(request))
  /** For the actions that bring parsers of their own. */
  const lazily = <I, A, E>(load: () => Promise<(request: I) => Effect.Effect<A, E, Services | Scope>>) =>
    bind((request: I) => Effect.flatMap(Effect.promise(load), (action) => action(request)))

  return Management.of({
    overview: bind(overview.overview),
    events: (request) =>
      Stream.provideContext(
        Stream.unwrap(Effect.promise(async () => (await import("../inspection/events.ts")).events(request))),
        services,
      ),
    keepChecking,
    checkResults: bind(connections.checkResults),
    projects: run(overview.knownProjects),
    get: bind(overview.get),
    logs: bind(overview.logs),
    recentCalls: bind(overview.recentCalls),
    search: bind(overview.search),
    doctor: lazily(async () => (await import("../inspection/doctor.ts")).doctor),

    add: bind(editing.add),
    update: bind(editing.update),
    remove: bind(editing.remove),
    setEnabled: bind(editing.setEnabled),
    testDraft: bind(editing.testDraft),
    setToolRule: bind(setToolRule),
    newPlugin: bind(newPlugin),

    tools: bind(running.tools),
    test: bind(running.test),
    refresh: bind(running.refresh),
    restart: bind(running.restart),
    call: bind(running.call),
    resources: bind(running.resources),
    readResource: bind(running.readResource),
    prompts: bind(running.prompts),
    getPrompt: bind(running.getPrompt),

    approve: bind(trust.approve),
    untrust: bind(trust.untrust),
    trusted: run(trust.trusted),

    importSources: lazily(async () => (await import("../transfer/importing.ts")).importSources),
    import: lazily(async () => (await import("../transfer/importing.ts")).importServers),
    export: bind(exportServers),
    migrate: lazily(async () => (await import("../transfer/migrate.ts")).migrate),

    addEndpoint: bind(connections.addEndpoint),
    editEndpoint: bind(connections.editEndpoint),
    editConnection: bind(connections.editConnection),
    removeEndpoint: bind(connections.removeEndpoint),
    useEndpoint: bind(connections.useEndpoint),
    setDefault: bind(connections.setDefault),
    testEndpoints: bind(connections.testEndpoints),

    secrets: run(credentials.secrets),
    setSecret: bind(credentials.setSecret),
    removeSecret: bind(credentials.removeSecret),
    beginLogin: bind(credentials.beginLogin),
    finishLogin: bind(credentials.finishLogin),
    logout: bind(credentials.logout),
  })
})

export const layerManagement = Layer.provide(Layer.effect(Management, make), [
  RestChecks.layer,
  PatchFiles.layer,
  PendingLogins.layer,
])

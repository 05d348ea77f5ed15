import * as Layer from "effect/Layer"
import { Background } from "../services/background/background.ts"
import { Incidents } from "../services/background/incidents.ts"
import { Ticker } from "../services/background/ticker.ts"
import { CatalogCache } from "../services/catalog/catalog-cache.ts"
import { ConnectionStore } from "../services/connections/connection-store.ts"
import { DesiredState } from "../services/desired/desired-state.ts"
import { Resolver } from "../services/desired/resolver.ts"
import { TrustStore } from "../services/desired/trust-store.ts"
import { History } from "../services/history/history.ts"
import { Calls } from "../services/projects/calls.ts"
import { Projects } from "../services/projects/projects.ts"
import { AcceptedStore } from "../services/review/accepted-store.ts"
import { Redactor } from "../services/secrets/redactor.ts"
import { Vault } from "../services/secrets/vault.ts"
import { GrantStore } from "../services/session/consent-grants.ts"
import { OpenPrompts } from "../services/session/consent-prompts.ts"
import { HostOrders } from "../services/status/host-orders.ts"
import { ServerLogs } from "../services/status/server-logs.ts"
import { StatusCache } from "../services/status/status-cache.ts"
import { StatusFiles } from "../services/status/status-files.ts"
import { Pools } from "../services/upstreams/pools.ts"
import { Refusals } from "../services/upstreams/refusals.ts"
import { Upstreams } from "../services/upstreams/upstreams.ts"
import { layerJournals } from "./node/journals.ts"
import { layerNotifier } from "./node/notifier.ts"
import { layerPackages } from "./node/npx/layer.ts"

/** What every stage stands on: secrets and their redaction, and work in the background. */
export const layerBase = Ticker.layer.pipe(
  Layer.provideMerge(Background.layer),
  Layer.provideMerge(Incidents.layer),
  Layer.provideMerge(Layer.merge(Redactor.layer, layerNotifier)),
  Layer.provideMerge(Vault.layer),
)

/** What is kept on disk. */
export const layerStores = Layer.mergeAll(
  ConnectionStore.layer,
  TrustStore.layer,
  GrantStore.layer,
  AcceptedStore.layer,
  CatalogCache.layer,
  ServerLogs.layer,
  HostOrders.layer,
  Layer.provideMerge(History.layer, layerJournals),
).pipe(Layer.provideMerge(Layer.merge(StatusFiles.layer, StatusCache.layer)), Layer.provideMerge(layerBase))

/** The stages from declared servers to calls, over the stores and a `Connector`. */
export const layerStages = Layer.mergeAll(Projects.layer, Calls.layer, OpenPrompts.layer).pipe(
  Layer.provideMerge(Layer.mergeAll(DesiredState.layer, Upstreams.layer)),
  Layer.provideMerge(Layer.mergeAll(Resolver.layer, Pools.layer, Refusals.layer, layerPackages)),
)

import * as Layer from "effect/Layer"
import { Management } from "../services/management/management.ts"
import { layerLogins } from "./mcp/logins.ts"
import { layerDownloads } from "./node/downloads.ts"
import { layerRest } from "./node/rest.ts"

/** `Management`, with the adapters that nothing else needs. */
export const layerManagementOnNode = Layer.provide(Management.layer, [layerLogins, layerRest, layerDownloads])

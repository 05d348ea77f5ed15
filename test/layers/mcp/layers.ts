import * as Layer from "effect/Layer"
import { layerConnector } from "../../../src/layers/mcp/connector.ts"
import { layerLogins } from "../../../src/layers/mcp/logins.ts"
import { layerBase } from "../../../src/layers/core.ts"

export const mcpLayers = Layer.provideMerge(Layer.merge(layerConnector, layerLogins), layerBase)

export const remote = ({ url }, more = {}) => ({
  kind: "remote",
  type: undefined,
  url,
  headers: {},
  oauth: {},
  ...more,
})

export const requestOf = (launch, more = {}) => ({
  server: "test",
  launch,
  startupTimeoutMs: 60_000,
  redact: (text) => text.replaceAll("hunter2-secret", "***"),
  onLog() {},
  onToolsChanged() {},
  onSignOfLife() {},
  ...more,
})

export const callOf = (name, args = {}, more = {}) => ({
  tool: { name, description: "", inputSchema: { type: "object" } },
  arguments: args,
  timeoutMs: 60_000,
  ...more,
})

import path from "node:path"
import { NODE, ROOT } from "../support/host.ts"

/** Nobody is asked before a call. */
export const APPROVED = { tools: { approve: ["*"] } }

/** An entry for a program in the checkout, such as `node_modules/<package>/cli.js`. */
export const nodeServer = (program, ...args) => ({ command: NODE, args: [path.join(ROOT, program), ...args] })

/** Calls a server's tool as a model does: by its own name if that is listed, else through `mcp_call`. */
export const toolsOf =
  (chat, server) =>
  (tool, input = {}) =>
    chat.names().includes(`mcp__${server}__${tool}`)
      ? chat.call(`mcp__${server}__${tool}`, input)
      : chat.call("mcp_call", { server, tool, arguments: input })

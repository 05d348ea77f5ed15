import { type CallToolResult, isCallToolResult, type Tool } from "@modelcontextprotocol/server"
import type { SkippedDocument } from "../domain/catalog.ts"
import { messageOf } from "../domain/message.ts"
import type { Plugin } from "../services/plugins/plugin.ts"
import { log } from "./log.ts"
import { Interpreter } from "./runtime/interpreter.ts"

/** So that a script that never finishes loading costs only itself. */
const LOAD_LIMIT_MS = 30_000

interface ServedTool {
  readonly plugin: Plugin
  /** As the plugin registered it. */
  readonly tool: Tool
  readonly position: number
}

/** Some plugins in one interpreter, which is replaced when it ends. Its methods must run one at a time. */
export class PluginHost {
  readonly #cacheFolder: string
  readonly #loaded = new Map<Plugin, ReadonlyArray<Tool>>()
  readonly #served = new Map<string, ServedTool>()
  #python: Interpreter
  #isClosed = false

  constructor(cacheFolder: string) {
    this.#cacheFolder = cacheFolder
    this.#python = new Interpreter(cacheFolder)
  }

  get tools(): Array<Tool> {
    return Array.from(this.#served, ([name, { tool }]) => ({ ...tool, name }))
  }

  get skipped(): ReadonlyArray<SkippedDocument> {
    return this.#python.skipped
  }

  /** Offers the tools of these plugins in place of any earlier ones, and counts the plugins that loaded. */
  async offer(plugins: ReadonlyArray<Plugin>): Promise<number> {
    this.#served.clear()
    for (const plugin of this.#loaded.keys()) if (!plugins.includes(plugin)) this.#loaded.delete(plugin)
    let count = 0
    for (const plugin of plugins) {
      try {
        const tools = await this.#load(plugin)
        tools.forEach((tool, position) => this.#add({ plugin, tool, position }))
        count++
      } catch (error) {
        if (!this.#isClosed) log(messageOf(error))
      }
    }
    return count
  }

  /** Undefined if there is no such tool. */
  async call(name: string, args: unknown, signal: AbortSignal): Promise<CallToolResult | undefined> {
    signal.throwIfAborted()
    const served = this.#served.get(name)
    if (!served) return undefined
    const { plugin, tool, position } = served
    const tools = await this.#load(plugin)
    if (tools[position]?.name !== tool.name) throw new Error(`${plugin.id} registered other tools when it restarted.`)
    const result = await this.#python
      .ask<unknown>({ folder: plugin.folder, tool: position, args }, signal)
      // If the call ended Python, restart it now, so that the start is not counted in the next call's time limit.
      .finally(() => this.#restartIfEnded())
    if (isCallToolResult(result)) return result
    throw new Error(`${tool.name} returned a dict with a "content" list that is not a valid MCP result.`)
  }

  close(): Promise<void> {
    this.#isClosed = true
    return this.#python.stop()
  }

  #add(served: ServedTool): void {
    const { plugin, tool } = served
    const name = [tool.name, `${plugin.id}.${tool.name}`].find((candidate) => !this.#served.has(candidate))
    if (name) this.#served.set(name, served)
    else log(`The tool ${tool.name} of ${plugin.id} is left out: its name is taken.`)
  }

  #restartIfEnded(): void {
    if (!this.#python.ended || this.#isClosed) return
    this.#python = new Interpreter(this.#cacheFolder)
    this.#loaded.clear()
  }

  async #load(plugin: Plugin): Promise<ReadonlyArray<Tool>> {
    this.#restartIfEnded()
    const loaded = this.#loaded.get(plugin)
    if (loaded) return loaded
    await this.#python.ready
    const { id, folder, entry } = plugin
    const limit = AbortSignal.timeout(LOAD_LIMIT_MS)
    const tools = await this.#python.ask<Array<Tool>>({ id, folder, entry }, limit).catch((error: unknown) => {
      const how = limit.aborted ? ` within ${LOAD_LIMIT_MS / 1000} s` : ""
      throw new Error(`The plugin ${id} did not load${how}: ${messageOf(error)}`)
    })
    this.#loaded.set(plugin, tools)
    return tools
  }
}

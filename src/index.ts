export const name = "mcp-switchboard"

export const inject = ["tools", "systemPrompt"]

// Compiling is about a quarter of what we add to a boot. Node's cache serves only the modules that load after this call.
process.getBuiltinModule("node:module").enableCompileCache?.()

export const { Config, apply } = await import("./layers/dsh/plugin.ts")

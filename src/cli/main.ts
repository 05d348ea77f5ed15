#!/usr/bin/env node
const { createRequire, enableCompileCache } = process.getBuiltinModule("node:module")

// Node 20 has no compile cache. It serves only modules that load after this call.
enableCompileCache?.()
createRequire(import.meta.url)("./cli/run.cjs")

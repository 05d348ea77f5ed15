import { defineConfig, type UserConfig } from "tsdown"
import { configSchema } from "./scripts/config-schema.ts"
import { dictionary } from "./scripts/dictionary.ts"
import { licences } from "./scripts/licences.ts"
import { pageModules } from "./scripts/page-modules.ts"

const forNode = {
  outDir: "lib",
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: false,
  deps: { onlyBundle: false },
  alias: {
    // Its main build is UMD, whose inner requires a bundler cannot follow.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    "node:process": `${import.meta.dirname}/src/layers/node/global-process.ts`,
    "when-exit": `${import.meta.dirname}/src/layers/node/when-exit.ts`,
  },
} satisfies UserConfig

// Every file costs time at a start. A group takes the modules that match, with all that they import statically.
export default defineConfig([
  {
    ...forNode,
    entry: { index: "src/index.ts", serve: "src/serve/main.ts", "python-worker": "src/serve/runtime/worker.ts" },
    // The names of functions stay, for stack traces. V8 keeps ASCII source in half the memory.
    minify: { compress: true, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
    outputOptions: {
      comments: false,
      codeSplitting: {
        groups: [
          // The document server needs these, and nothing else that a boot loads.
          { name: "common", test: /picomatch|src.domain.(limits|message)\.ts/, priority: 2 },
          { name: "boot", test: /src.layers.dsh.plugin\.ts/, priority: 1 },
        ],
      },
    },
    plugins: [licences("LICENSES.md"), dictionary(), configSchema("mcp.schema.json")],
    copy: [{ from: "src/serve/python", to: "lib" }],
  },
  // A process of its own, which must start quickly and needs no host.
  {
    ...forNode,
    entry: { "npx-installer": "src/layers/node/npx/installer.ts" },
    minify: true,
    plugins: [licences("LICENSES.installer.md")],
  },
  // These threads share no chunk with the host, so that each loads only what it uses.
  {
    ...forNode,
    entry: {
      "registry-worker": "src/services/registry/index-worker.ts",
      "bundle-worker": "src/services/install/bundle-worker.ts",
    },
    minify: true,
    // The bundle library's entry also imports its prompts and its packer.
    treeshake: { moduleSideEffects: (id) => !/@anthropic-ai.mcpb|inquirer|galactus/.test(id) },
    outputOptions: { chunkFileNames: "threads/[name]-[hash].js" },
    plugins: [licences("LICENSES.threads.md")],
  },
  { ...forNode, entry: { cli: "src/cli/main.ts" } },
  // The command is bundled apart, so that it and the host each load only the parts of Effect that they use.
  {
    ...forNode,
    entry: { "cli/run": "src/cli/run.ts" },
    // Importing one of Node's modules runs all of its lazy getters. Requiring it does not.
    format: "cjs",
    // V8 reads ASCII source faster.
    minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
    outputOptions: {
      chunkFileNames: "cli/[name]-[hash].cjs",
      codeSplitting: { groups: [{ name: "start", test: /src.cli.run\.ts/ }] },
    },
    plugins: [licences("LICENSES.cli.md")],
  },
  {
    entry: { client: "src/layers/dsh/client.ts" },
    outDir: "lib",
    // The host loads one script and no style sheet, so the sheets go into it as text.
    css: false,
    loader: { ".css": "text" },
    format: "cjs",
    target: "es2022",
    outExtensions: () => ({ js: ".js" }),
    dts: false,
    minify: true,
    plugins: [licences("LICENSES.client.md")],
    deps: { onlyBundle: false, neverBundle: ["react", "react-dom", "@deepseek-ai/dsh-client-ui-primitives"] },
    inputOptions: { platform: "browser", preserveEntrySignatures: "allow-extension" },
    outputOptions: { ...pageModules, comments: false },
  },
])

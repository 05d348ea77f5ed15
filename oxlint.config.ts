import fs from "node:fs"
import { defineConfig } from "oxlint"

/** The folders of `src/services/`. Each may import only those before it. */
const SERVICES = `
  ports storage secrets background cache results status history search config plugins connections desired review catalog upstreams projects
  session monitor checks running packages endpoints editing login transfer registry install inspection qmt management`
  .trim()
  .split(/\s+/)

const unplaced = fs
  .readdirSync(`${import.meta.dirname}/src/services`, { withFileTypes: true })
  .find((entry) => entry.isDirectory() && !SERVICES.includes(entry.name))
if (unplaced) throw new Error(`Give src/services/${unplaced.name} a place in the import order.`)

const BARREL = { name: "effect", message: "Import one module at a time: the barrel slows boot." }
const HOST = { group: ["@deepseek-ai/**"], message: "Only layers/dsh and index.ts import the host." }
const OUTER = ["layers", "cli", "slash", "tools", "serve"].map((folder) => `../**/${folder}/**`)

const forbidding = (files: string, group: ReadonlyArray<string>, message: string) => ({
  files: [files],
  rules: { "no-restricted-imports": ["error", { paths: [BARREL], patterns: [HOST, { group, message }] }] },
})

export default defineConfig({
  plugins: ["typescript", "unicorn", "oxc", "import"],
  categories: { correctness: "error" },
  options: { typeAware: true, denyWarnings: true },
  rules: { "require-yield": "off", eqeqeq: "error", "prefer-const": "error", "import/no-cycle": "error" },
  overrides: [
    {
      files: ["src/**"],
      rules: {
        "typescript/no-explicit-any": "error",
        "typescript/no-non-null-assertion": "error",
        "typescript/consistent-type-assertions": ["error", { assertionStyle: "never" }],
        "no-restricted-imports": ["error", { paths: [BARREL], patterns: [HOST] }],
      },
    },
    { files: ["src/layers/dsh/**", "src/index.ts"], rules: { "no-restricted-imports": "off" } },
    forbidding("src/domain/**", ["**", "!effect/**", "!./**", "!../*.ts"], "domain imports only effect."),
    forbidding(
      "src/views/**",
      ["node:*", "**/services/**", ...OUTER, "../**/http/**", "!../**/http/api.ts"],
      "views import only domain and the API contract.",
    ),
    ...SERVICES.map((folder, at) =>
      forbidding(
        `src/services/${folder}/**`,
        [
          ...SERVICES.slice(at + 1).flatMap((later) => [`../${later}/**`, `../../${later}/**`]),
          ...OUTER,
          "../**/http/**",
          "../**/views/**",
        ],
        "Imports in services/ run one way; see oxlint.config.ts.",
      ),
    ),
  ],
})

import os from "node:os"
import { defineConfig } from "vitest/config"

/** The tests that touch the host's surface. They also run on a stand-in for each later generation of the host. */
const ON_EVERY_HOST = [
  "approvals",
  "exposure",
  "host",
  "host-login",
  "page-conversation",
  "page-host",
  "page-lights",
  "parity",
  "results",
]

export default defineConfig({
  test: {
    // An end-to-end test keeps about one core busy, and waits on timers for the rest.
    maxWorkers: Math.max(2, Math.floor(os.availableParallelism() / 2)),
    // No test may reach the real registry. Those that make their own variables set this too.
    env: { DSH_MCP_REGISTRY: "off" },
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: "0.1.0", include: ["test/**/*.test.{ts,tsx}"] } },
      ...["0.1.7", "0.2.2", "0.2.3"].map((name) => ({
        extends: true,
        test: {
          name,
          include: ON_EVERY_HOST.map((file) => `test/e2e/${file}.test.ts`),
          env: { SWITCHBOARD_HOST: name },
        },
      })),
    ],
  },
})

import os from "node:os"
import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    // An end-to-end test keeps about one core busy, and waits on timers for the rest.
    maxWorkers: Math.max(2, Math.floor(os.availableParallelism() / 2)),
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
})

import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/windows/*.wine.ts"],
    globalSetup: ["test/windows/wine.ts"],
    testTimeout: 240_000,
    maxWorkers: 2,
    reporters: ["verbose"],
  },
})

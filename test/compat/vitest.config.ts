import { defineConfig } from "vitest/config"

export default defineConfig({
  test: { include: ["test/compat/*.compat.ts"], testTimeout: 240_000, maxWorkers: 2, reporters: ["verbose"] },
})

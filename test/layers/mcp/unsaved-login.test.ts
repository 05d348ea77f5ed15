import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { FileError } from "../../../src/domain/errors.ts"
import { fileReason } from "../../../src/domain/reasons/file.ts"
import { Incidents } from "../../../src/services/background/incidents.ts"
import { Files } from "../../../src/services/ports/files.ts"
import { scratch } from "../../support/scratch.ts"
import { oauthServer } from "../../support/servers/oauth.ts"
import { failure, harness, remote, until } from "./harness.ts"

/** Logs in, fills the disk, and has the one-use refresh token replaced twice, on two links. */
async function rotatedOnFullDisk() {
  const disk = { isFull: false }
  const home = scratch()
  const filling = Files.useSync((files) => ({
    ...files,
    modify: (file, ...rest) =>
      Effect.suspend(() =>
        disk.isFull ? new FileError({ file, reason: fileReason("diskFull") }) : files.modify(file, ...rest),
      ),
  }))
  const kit = harness({ home: { ...home, layer: Layer.provideMerge(Layer.effect(Files, filling), home.layer) } })
  const server = await oauthServer()
  const launch = remote(server)
  await kit.logIn(launch)
  disk.isFull = true
  for (let round = 0; round < 2; round++) {
    server.expireAccessTokens()
    const link = await kit.connect(launch)
    expect(await link.text("who")).toBe("fixture")
    await link.close()
  }
  const incidents = () => kit.runtime.runPromise(Incidents.use(({ current }) => current))
  expect(await incidents()).toMatchObject([{ reason: { code: "login.notSaved" } }])
  return { ...kit, home, disk, server, launch, incidents }
}

it("a rotated token that cannot be saved stays in use, and is saved when it can be", async () => {
  const { home, disk, server, launch, incidents } = await rotatedOnFullDisk()
  disk.isFull = false
  await until(async () => expect(await incidents()).toEqual([]))
  server.expireAccessTokens()
  expect(await (await harness({ home }).connect(launch)).text("who")).toBe("fixture")
})

it("it outlasts another process that finds the used-up one void", async () => {
  const { home, disk, launch, incidents } = await rotatedOnFullDisk()
  const other = harness({ home })
  expect(await other.refusal(launch)).toMatchObject({ _tag: "Unauthorized" })
  disk.isFull = false
  await until(async () => expect(await incidents()).toEqual([]))
  expect(await (await other.connect(launch)).text("who")).toBe("fixture")
})

it("it does not undo a logout", async () => {
  const { home, disk, launch, incidents, connect, stored } = await rotatedOnFullDisk()
  const link = await connect(launch)
  await harness({ home }).logout(launch)
  expect(await failure(link.call("who"))).toMatchObject({ reason: { _tag: "Unauthorized" } })
  disk.isFull = false
  await until(async () => expect(await incidents()).toEqual([]))
  expect((await stored())?.tokens).toBeUndefined()
})

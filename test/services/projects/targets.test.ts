// Random edits, damage, approvals, switches, sleeps and calls, against a model of where each call may go.
import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import { trackSwitches } from "../../../src/services/session/switches.ts"
import { visibleServersOf } from "../../../src/services/session/visible-servers.ts"
import { at, inCommand, outcomeOf, removedLongAgo, sleepHost, startHost } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"

const NAMES = ["db", "desk", "vaulted", "bystander"]
const STEPS = 120

/** The one place that a name may lead to; undefined for nowhere. */
function targetIn({ entry, approved, active, secret, damaged }, name) {
  if (name === "bystander") return "bystander"
  if (name === "desk") return damaged.has("connections") ? undefined : active
  if (name === "vaulted") return damaged.has("vault") ? undefined : secret
  if (!entry) return "prod"
  if (damaged.has("trust")) return undefined
  if (!approved) return "prod"
  return approved.tag === entry.tag && approved.description === entry.description ? entry.tag : undefined
}

it.live.each([1, 2, 3, 4, 5, 6])("sends every call where the user pointed it, or nowhere: sequence %i", (seed) =>
  Effect.gen(function* () {
    const place = scratch({ DB_URL: at("environment").url })
    const files = {
      project: path.join(place.cwd, ".mcp.json"),
      trust: path.join(place.stateDir, "trust.json"),
      connections: path.join(place.stateDir, "connections.json"),
      vault: path.join(place.stateDir, "vault.json"),
    }
    const model = { entry: { tag: "staging", description: "a" }, active: "paper", secret: "first", damaged: new Set() }
    const whole = new Map()
    const saveEntry = ({ tag, description }) => write(files.project, { mcpServers: { db: at(tag, { description }) } })
    const mcpServers = {
      db: at("prod"),
      desk: at("impostor"),
      vaulted: { url: "${DB_URL}" },
      bystander: at("bystander"),
    }
    write(path.join(place.home, "mcp.json"), { mcpServers })
    saveEntry(model.entry)

    const host = yield* startHost(place)
    for (const label of ["paper", "live"])
      yield* host.connections.addEndpoint({ name: "desk", label, baseUrl: at(label).url, override: true })
    yield* host.connections.setDefault({ name: "desk", label: "live" })
    yield* host.secrets.setSecret({ name: "DB_URL", value: at("first").url })
    yield* host.trustAll
    model.approved = model.entry

    const switches = trackSwitches(false)
    const planned = new Map()
    const counts = { arrived: 0, refused: 0 }
    const history = []

    function judge(name, outcome, isStale = false) {
      const target = isStale ? undefined : targetIn(model, name)
      const isRefused = outcome.startsWith("refused")
      counts[isRefused ? "refused" : "arrived"]++
      // A running host may go on with a damaged file's last good entry, and a new command cannot.
      const mayRefuse = !target || (name === "db" && model.damaged.has("project") && target !== "prod")
      if (!(isRefused && mayRefuse)) expect(outcome, `${name} after ${history.join(", ")}`).toBe(target)
    }

    const unlessDamaged = (file, step) => () => (model.damaged.has(file) ? Effect.void : Effect.gen(step))
    const steps = {
      edit: unlessDamaged("project", function* () {
        model.entry = {
          tag: yield* Random.choice(["staging", "staging", "qa"]),
          description: yield* Random.choice(["a", "b"]),
        }
        saveEntry(model.entry)
      }),
      checkout: unlessDamaged("project", function* () {
        model.entry = undefined
        removedLongAgo(files.project)
      }),
      approve: unlessDamaged("trust", function* () {
        if (!model.entry || model.damaged.has("project") || model.damaged.has("connections")) return
        yield* host.trustAll
        model.approved = model.entry
      }),
      revoke: unlessDamaged("trust", function* () {
        yield* host.trust.untrust({})
        model.approved = undefined
      }),
      switch: unlessDamaged("connections", function* () {
        const label = yield* Random.choice(["paper", "live"])
        yield* host.connections.useEndpoint({ name: "desk", label })
        if (label !== model.active) planned.set("desk", "an earlier endpoint")
        model.active = label
      }),
      secret: unlessDamaged("vault", function* () {
        model.secret = yield* Random.choice(["first", "second"])
        yield* host.secrets.setSecret({ name: "DB_URL", value: at(model.secret).url })
      }),
      damage: Effect.fnUntraced(function* () {
        const which = yield* Random.choice(Object.keys(files))
        if (model.damaged.has(which) || !fs.existsSync(files[which])) return
        const text = fs.readFileSync(files[which], "utf8")
        whole.set(which, text)
        model.damaged.add(which)
        const cut = text.slice(0, yield* Random.nextIntBetween(1, text.length - 3))
        write(files[which], yield* Random.choice([cut, `<<<<<<< HEAD\n${text}\n=======\n`]))
      }),
      repair: Effect.fnUntraced(function* () {
        for (const which of model.damaged) write(files[which], whole.get(which))
        model.damaged.clear()
      }),
      sleep: () => Effect.sync(() => sleepHost(place, 40_000)),
      plan: Effect.fnUntraced(function* () {
        const snapshot = yield* host.project.current
        switches.begin({ snapshot, visibleServers: visibleServersOf(snapshot, false) })
        for (const name of NAMES) if (targetIn(model, name)) planned.set(name, targetIn(model, name))
      }),
      model: Effect.fnUntraced(function* () {
        for (const name of NAMES) {
          const claimant = { conversation: "one", wasTold: () => true }
          const call = host.calls.withTarget(host.project, name, "write", (target) =>
            Effect.andThen(switches.check(target), target.send({}, {}, claimant)),
          )
          judge(name, yield* outcomeOf(call), planned.get(name) !== targetIn(model, name))
        }
      }),
      command: () =>
        inCommand(place, ({ call }) =>
          Effect.forEach(NAMES, (name) => Effect.map(call(name), (outcome) => judge(name, outcome))),
        ),
    }

    yield* steps.plan()
    for (let count = 0; count < STEPS; count++) {
      const step = yield* Random.choice([...Object.keys(steps), "edit", "approve", "plan", "model", "model"])
      history.push(step)
      yield* steps[step]()
      // As the host's ticker does, so that its last good entry is the last one that was saved.
      yield* host.project.current
    }
    expect(Math.min(counts.arrived, counts.refused)).toBeGreaterThan(5)
  }).pipe(Random.withSeed(seed)),
)

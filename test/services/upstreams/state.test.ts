import { expect, it } from "vitest"
import { Refused, Unauthorized } from "../../../src/domain/errors.ts"
import { isoTime } from "../../../src/domain/status.ts"
import { initialState, statusOf, transition } from "../../../src/services/upstreams/state.ts"

const error = new Refused({ host: "127.0.0.1:1" })
const unauthorized = new Unauthorized({ server: "s", canLogIn: true, detail: "401" })

const added = { type: "added" }
const connected = { type: "connected", hasSession: true }
const removed = { type: "removed" }
const UP = [added, connected]
const refusal = { type: "refusal", refusal: { state: "unauthorized", error: unauthorized } }
const claimed = (conversation) => ({ type: "claimed", conversation, inTurn: true })

/** An event every 10 s, about the instance `a` unless it names another. */
const after = (...events) =>
  events.reduce((state, event, at) => transition(state, { id: "a", ...event }, at * 10_000), initialState(undefined))

it.each([
  ["nothing", [], { state: "untested" }],
  ["a listing elsewhere", [{ type: "listedElsewhere", listedAt: 5 }], { state: "idle", checkedAt: isoTime(5) }],
  ["a start", [added], { state: "connecting" }],
  ["a start that is abandoned", [added, removed], { state: "untested" }],
  ["a handshake", UP, { state: "connected", checkedAt: isoTime(10_000) }],
  ["an answer", [...UP, { type: "answered" }], { state: "connected", checkedAt: isoTime(20_000) }],
  ["a stop", [...UP, removed], { state: "idle", checkedAt: isoTime(10_000) }],
  ["a long call", [...UP, { type: "busy" }], { state: "connected", busy: true, checkedAt: isoTime(10_000) }],
  [
    "a call with no answer",
    [...UP, { type: "unanswered", error }],
    { state: "connecting", error, checkedAt: isoTime(10_000) },
  ],
  [
    "an early failure",
    [added, { type: "failed", error, retryInMs: 500, isPassing: true }],
    { state: "connecting", error, checkedAt: isoTime(10_000), nextRetryAt: isoTime(10_500) },
  ],
  [
    "a failure that nobody retries",
    [added, { type: "failed", error, retryInMs: 500, isPassing: true }, removed],
    { state: "disconnected", error, checkedAt: isoTime(10_000) },
  ],
  [
    "a late answer of a link that has failed",
    [...UP, { type: "failed", error, isPassing: false }, { type: "answered" }, { type: "busy" }],
    { state: "disconnected", error, checkedAt: isoTime(20_000) },
  ],
  [
    "a refused handshake",
    [added, { type: "failed", error: unauthorized, isPassing: true }],
    { state: "unauthorized", error: unauthorized, checkedAt: isoTime(10_000) },
  ],
  ["a refused call and a good probe", [...UP, refusal, { type: "answered" }], refusal.refusal],
  ["a logout while idle", [...UP, removed, refusal], refusal.refusal],
  ["a new login", [...UP, refusal, { type: "refusal" }], { state: "connected", checkedAt: isoTime(10_000) }],
  [
    "a failure of a second instance",
    [...UP, { ...added, id: "b" }, { type: "failed", id: "b", error, isPassing: false }],
    { state: "connected", checkedAt: isoTime(10_000) },
  ],
])("the status after %s", (_title, events, expected) => {
  const { instances: _instances, ...status } = statusOf(after(...events), 1)
  expect(status).toEqual(expected)
})

it("counts starts and handovers, by which a conversation knows whether its state is still there", () => {
  const crash = [{ type: "failed", error, retryInMs: 1, isPassing: true }, connected]
  expect(after(...UP, claimed("x"), claimed("x")).instances).toMatchObject([{ starts: 1, handovers: 0 }])
  const passedOn = [...UP, claimed("x"), claimed("y"), claimed("x")]
  expect(after(...passedOn).instances).toMatchObject([{ starts: 1, handovers: 2 }])
  expect(after(...passedOn, ...crash).instances).toMatchObject([{ starts: 2, handovers: 0 }])
})

it("starts the idle time at the end of a turn only if that turn used the instance", () => {
  const [began, ended] = ["turnBegan", "turnEnded"].map((type) => ({ type, conversation: "x" }))
  expect(after(...UP, claimed("x"), ended, began).instances).toMatchObject([{ turn: "reserved", usedAt: 30_000 }])
  expect(after(...UP, claimed("x"), ended, began, ended).instances).toMatchObject([{ turn: undefined, usedAt: 30_000 }])
})

import * as Effect from "effect/Effect"
import { isReadOnly } from "../../domain/catalog.ts"
import { ChangedMeanwhile, invalid, NotFound } from "../../domain/errors.ts"
import type { Grant, Grants, KeepAnswer, OpenPrompt, PromptRef, Revoke } from "../../domain/grants.ts"
import { consentReason } from "../../domain/reasons/consent.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { ServerRef } from "../../domain/requests.ts"
import { isoTime } from "../../domain/status.ts"
import { literalGlob, matcherOf, publicNameOf } from "../catalog/server-tools.ts"
import { layersOf } from "../desired/layers.ts"
import { destinationOf, type Server } from "../desired/server.ts"
import { pick, pickToAdjust, snapshotOf } from "../projects/lookup.ts"
import { type BoundServer, toolsOf } from "../projects/snapshot.ts"
import * as running from "../running/actions.ts"
import { suggest } from "../search/suggest.ts"
import { type ConversationGrant, GrantStore } from "../session/consent-grants.ts"
import { OpenPrompts } from "../session/consent-prompts.ts"
import { changeOptions, type OptionsChange } from "./options.ts"

// Only the user grants: no tool of the model's reaches these actions.

const locate = Effect.fnUntraced(function* (ref: ServerRef) {
  const snapshot = yield* snapshotOf(ref)
  const bound = yield* pickToAdjust(snapshot, ref)
  const { root } = snapshot
  const { server } = bound
  const isItsOwn = (given: ConversationGrant): boolean => given.entry === server.id
  return { root, bound, server, isItsOwn, isLocal: ref.scope === "local" }
})

const approvedIn = ({ config }: Server): ReadonlyArray<string> => config.tools?.approve ?? []

type Change = Omit<OptionsChange, "author">

const saveApproved = (change: Change, approve: ReadonlyArray<string>) =>
  changeOptions({ ...change, author: "user" }, (options) =>
    Effect.succeed({ ...options, tools: { ...options.tools, approve } }),
  )

/** Those that go to the local scope, or are there already, are bound to the server's target before they are saved. */
const addApproved = Effect.fnUntraced(function* (change: Change, globs: ReadonlyArray<string>) {
  const { root, server, isLocal } = change
  const store = yield* GrantStore
  const inForce = yield* store.approvedOf(server)
  const local = (yield* layersOf(root)).find(({ scope }) => scope === "local")
  const adjusts = (glob: string): boolean =>
    isLocal || server.layer.kind === "shared" || approvedIn(server).includes(glob)
  const toBind = globs.filter((glob) => !inForce.includes(glob) && adjusts(glob))
  if (local && toBind.length > 0) yield* store.bind(local.file, server, toBind)
  return yield* saveApproved(change, [...new Set([...approvedIn(server), ...globs])])
})

export const grants = Effect.fnUntraced(function* (ref: ServerRef) {
  const { bound, server, isItsOwn } = yield* locate(ref)
  const always = yield* (yield* GrantStore).approvedOf(server)
  const covers = matcherOf(always)
  const stillAsk = toolsOf(bound).allowed.filter(
    ({ tool, publicName, rule }) =>
      covers(tool.name, publicName) && (rule === "ask" || (server.endpoint?.confirm && !isReadOnly(tool))),
  )
  const given = (yield* (yield* GrantStore).conversations).filter(isItsOwn)
  const listed: Grants = {
    server: server.name,
    always,
    stillAsk: stillAsk.map(({ tool }) => tool.name),
    conversations: given.map(({ conversation, at }) => ({ id: conversation, since: isoTime(at) })),
  }
  return listed
})

/** What goes into `tools.approve` for a tool's name, its full name, or a glob that matches some tool. */
const globFor = Effect.fnUntraced(function* (bound: BoundServer, wanted: string) {
  const { byName } = toolsOf(bound)
  const all = [...byName.values()]
  const named = byName.get(wanted) ?? all.find(({ publicName }) => publicName === wanted)
  if (named?.rule === "ask") return yield* invalid(consentReason("askWins", named.tool.name))
  if (named) return literalGlob(named.tool.name)
  const matches = matcherOf([wanted])
  if (all.some(({ tool, publicName }) => matches(tool.name, publicName))) return wanted
  return yield* new NotFound({ kind: "tool", wanted, suggestions: suggest(wanted, byName.keys()) })
})

export const grant = Effect.fnUntraced(function* ({ tools, ...ref }: Grant) {
  const { bound, ...change } = yield* locate(ref)
  const { name, layer } = change.server
  // Names are checked against the server's tools. This also refuses an entry that awaits the user's trust.
  yield* running.tools({ cwd: ref.cwd, name, file: layer.file })
  const globs = yield* Effect.forEach(tools, (wanted) => globFor(bound, wanted))
  const { file } = yield* addApproved(change, globs)
  return { ...(yield* grants(ref)), file }
})

/** It needs no list of tools, so it also works on a server that is down, off or awaiting trust. */
export const revoke = Effect.fnUntraced(function* ({ tools, conversations, ...ref }: Revoke) {
  const { isItsOwn, ...change } = yield* locate(ref)
  const { name } = change.server
  const isAll = !tools && !conversations
  const before = approvedIn(change.server)
  const spellingsOf = (tool: string): ReadonlyArray<string> => [tool, literalGlob(tool), publicNameOf(name, tool)]
  const isNamed = (glob: string, tool: string): boolean =>
    spellingsOf(tool).includes(glob) || publicNameOf(name, glob) === tool
  const kept = isAll ? [] : before.filter((glob) => !tools?.some((tool) => isNamed(glob, tool)))
  for (const tool of tools ?? []) {
    const isGlob = before.includes(tool) && tool !== literalGlob(tool)
    if (!isGlob && matcherOf(kept)(tool, publicNameOf(name, tool)))
      return yield* invalid(entryReason("coveredByGlob", "approve", tool))
    if (!before.some((glob) => isNamed(glob, tool))) return yield* invalid(consentReason("notGranted", tool, name))
  }
  if (isAll || conversations) {
    yield* (yield* GrantStore).remove(
      (given) => isItsOwn(given) && (conversations?.includes(given.conversation) ?? true),
    )
  }
  const file = kept.length < before.length ? (yield* saveApproved(change, kept)).file : undefined
  return { ...(yield* grants(ref)), file }
})

export const prompt = Effect.fnUntraced(function* ({ sessionId, callId }: PromptRef) {
  const open = (yield* OpenPrompts).all().find((each) => each.sessionId === sessionId && each.callId === callId)
  if (!open) return yield* invalid(consentReason("promptClosed"))
  const { id, text, whole, offers } = open
  return { id, text, whole, offers } satisfies OpenPrompt
})

/** Grants what an open prompt offers. The call itself still waits for the host's approval. */
export const keepAnswer = Effect.fnUntraced(function* ({ id, lasting }: KeepAnswer) {
  const open = (yield* OpenPrompts).all().find((each) => each.id === id)
  if (!open) return yield* invalid(consentReason("promptClosed"))
  if (!open.subject || !open.offers.some((offer) => offer.lasting === lasting))
    return yield* invalid(consentReason("notOffered"))
  const { root, server: name, tool, grant: wanted } = open.subject
  const { server } = yield* pick(yield* snapshotOf({ cwd: root }), { name })
  // An entry that awaits trust has no destination.
  if (server.id !== wanted.entry || destinationOf(server) !== wanted.destination) {
    return yield* new ChangedMeanwhile({ server: name, file: server.layer.file })
  }
  if (lasting === "conversation") return yield* (yield* GrantStore).add(wanted)
  yield* addApproved({ root, server }, [literalGlob(tool)])
})

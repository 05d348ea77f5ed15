import * as Effect from "effect/Effect"
import type { JsonObject } from "../../domain/catalog.ts"
import { type AllowedBy, decide, type Lasting, marksOf, type Mode, type WhyAsk } from "../../domain/consent.ts"
import { type CallRefused, refused } from "../../domain/errors.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { consentReason } from "../../domain/reasons/consent.ts"
import { revealed } from "../../domain/revealed.ts"
import { destinationOf } from "../desired/server.ts"
import type { Target } from "../projects/calls.ts"
import { GrantStore } from "./consent-grants.ts"
import type { ApprovalPrompt } from "./consent-prompts.ts"
import { argumentsText, LONGEST_TEXT } from "./consent-text.ts"

/** The user's word, or why they could not be asked. */
export type Answer = "allowed" | "rejected" | "nobodyToAsk" | "inSubagent" | "promptsOff" | "fullAccess"

/** The person behind an agent, as far as the host can reach them. */
export interface User {
  ask(prompt: ApprovalPrompt): Effect.Effect<Answer>
  /** The host's permission mode for the agent. Undefined if it cannot be read. */
  mode(): Mode | undefined
}

type Subject = Pick<Target, "server" | "serverTool">

const refuseUnlessAllowed = (answer: Answer, remedy: string): Effect.Effect<void, CallRefused> =>
  answer === "allowed"
    ? Effect.void
    : refused(answer === "rejected" ? consentReason(answer) : consentReason(answer, remedy))

/** Asks, and refuses unless the answer is yes. `remedy` is for the model, in a run where nobody can be asked. */
export const askUser = (user: User, text: Localized, remedy: string): Effect.Effect<void, CallRefused> =>
  Effect.flatMap(user.ask({ text, offers: [] }), (answer) => refuseUnlessAllowed(answer, remedy))

const placeOf = ({ server: { name, endpoint } }: Subject): string => (endpoint ? `${name} → ${endpoint.label}` : name)

/** Where a change of the entry's `tools.approve` reaches beyond this user and this target. */
function reachOf({ endpoint, layer }: Subject["server"]): "endpoints" | "team" | undefined {
  if (endpoint) return "endpoints"
  return layer.scope === "project" && layer.kind !== "shared" ? "team" : undefined
}

function remedyFor(why: WhyAsk, subject: Subject): string {
  const [server, tool] = [subject.server.name, subject.serverTool.tool.name]
  return {
    confirmEndpoint: `The endpoint ${placeOf(subject)} is marked confirm; the user can make the call in the web interface.`,
    askRule: `The user can take ${tool} out of tools.ask of ${server}.`,
    unknownMode:
      "The host's permission mode cannot be read, so only read-only tools run unasked. `dsh-mcp doctor` says more.",
    readOnlyMode: `The mode is Read only, and ${tool} is not marked read-only. The user can switch to Workspace write.`,
    destructive: `It may be destructive. The user can add it to tools.approve: \`dsh-mcp approve ${server} ${tool}\`.`,
  }[why]
}

function promptFor(subject: Subject, args: JsonObject, why: WhyAsk, offers: ReadonlyArray<Lasting>): ApprovalPrompt {
  const { server, serverTool } = subject
  const tool = revealed(serverTool.tool.name).replaceAll("\n", "\\n")
  const title = consentReason(why, tool, placeOf(subject))
  const withArguments = (longest: number): Localized =>
    say(`${title.en}\n${argumentsText(args, "en", longest)}`, `${title.zh}\n${argumentsText(args, "zh", longest)}`)
  const [text, whole] = [withArguments(LONGEST_TEXT), withArguments(Infinity)]
  const means = {
    conversation: consentReason("conversation", placeOf(subject)),
    always: consentReason("always", tool, server.name, reachOf(server)),
  }
  return {
    text,
    whole: whole.en === text.en ? undefined : whole,
    offers: offers.map((lasting) => ({ lasting, means: means[lasting] })),
  }
}

/** Gives the function that gets consent for a call in this conversation, and says who or what allowed the call. */
export const makeConsent = Effect.fnUntraced(function* (conversation: string, root: string) {
  const grants = yield* GrantStore

  return Effect.fnUntraced(function* (
    subject: Subject,
    args: JsonObject,
    user: User,
  ): Effect.fn.Return<AllowedBy, CallRefused> {
    const { server, serverTool } = subject
    const { tool } = serverTool
    const rule = (yield* grants.rulesOf(server))(serverTool)
    const mode = user.mode()
    const call = { mode, marks: marksOf(tool), rule, isOnConfirmEndpoint: server.endpoint?.confirm === true }
    // Most calls need no grant, and so no look at the disk.
    const ungranted = decide({ ...call, grant: undefined })
    if ("allowedBy" in ungranted) return ungranted.allowedBy

    const [entry, destination = ""] = [server.id, destinationOf(server)]
    const grant = (yield* grants.conversations).find(
      (given) => given.conversation === conversation && given.entry === entry && given.destination === destination,
    )
    const decision = decide({ ...call, grant })
    if ("allowedBy" in decision) return decision.allowedBy

    const { why, offers } = decision
    const wanted = { conversation, entry, destination, coversReadOnlyMode: why !== "destructive" }
    const prompt = promptFor(subject, args, why, offers)
    const answer = yield* user.ask({
      ...prompt,
      subject: { root, server: server.name, tool: tool.name, grant: wanted },
    })
    yield* refuseUnlessAllowed(answer, remedyFor(why, subject))
    return "user"
  })
})

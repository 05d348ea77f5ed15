import { Toast } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ComponentChild, h, render } from "preact"
import { createElement, type ReactElement, useCallback, useLayoutEffect, useRef, useState } from "react"
import type { Locale } from "../../domain/localized.ts"
import { ApprovalCard } from "../../views/conversation/approval-card.tsx"
import {
  type CommandOutcome,
  CommandOutput,
  lastCommand,
  LastCommand,
} from "../../views/conversation/command-output.tsx"
import { Lights, type Place } from "../../views/lights/lights.tsx"
import { locale, settingsTitle } from "../../views/locale.ts"
import { SettingsSection } from "../../views/settings-section.tsx"
import { STYLES } from "../../views/styles/styles.ts"
import { type KeyedApproval, ourApproval } from "./client-approvals.ts"

// The browser entry: a React shell that puts the Preact views into the host's slots.
// The host does not ship the types of its slots, so the parts that we use are declared here.

type Select<State> = <A>(selector: (state: State) => A) => A

interface Sessions {
  /** Before 0.1.7. Since then, the open session is the one that the main view retains. */
  readonly current?: string
  readonly byId: Record<
    string,
    { readonly cwd?: string; readonly title?: string; readonly retainedBy?: { readonly mainView?: number } }
  >
}

interface Session {
  readonly blank: boolean
  /** Before 0.1.7. Since then, the host derives it from the other fields. */
  readonly composerPhase?: string
  readonly running?: boolean
  readonly promptAttempted?: boolean
  readonly awaitingFirstTurn?: boolean
}

const openFolderOf = ({ byId, current }: Sessions): string | undefined =>
  (current ? byId[current] : Object.values(byId).find(({ retainedBy }) => retainedBy?.mainView))?.cwd

function showsHeader({ blank, composerPhase, running, promptAttempted, awaitingFirstTurn }: Session): boolean {
  if (composerPhase !== undefined) return !blank || composerPhase !== "blank"
  return running || promptAttempted || !(blank || awaitingFirstTurn)
}

interface SlotProps {
  readonly useSessions: Select<Sessions>
  readonly useWorkspaces: Select<{ readonly items: ReadonlyArray<{ readonly path: string }> }>
}

interface SessionSlotProps extends SlotProps {
  readonly sessionId: string
  readonly useSession: Select<Session>
}

type SlotView<Props = SessionSlotProps> = (props: Props) => ReactElement | null

interface ClientContext {
  effect(acquire: () => () => void): unknown
  on(event: "command/executed", listener: (sessionId: string, name: string, outcome: CommandOutcome) => void): unknown
  readonly locale: {
    getLocale(): { readonly active: string }
    subscribe(listener: () => void): () => void
    register(namespace: string, dictionaries: Record<Locale, object>): () => void
  }
  readonly slots: {
    inject(name: string, register: () => () => void): unknown
    register(options: object, view: SlotView<never>): () => void
  }
}

const ID = "mcp-switchboard"

function Island({ view }: { readonly view: (toast: (text: string) => void) => ComponentChild }): ReactElement {
  const root = useRef<HTMLDivElement>(null)
  const [toast, setToast] = useState<{ readonly key: number; readonly text: string }>()
  const show = useCallback((text: string) => setToast({ key: performance.now(), text }), [])
  // A toast may end just as the next is set, which must stay.
  const onDone = useCallback(() => setToast((shown) => (shown === toast ? undefined : shown)), [toast])
  useLayoutEffect(() => {
    if (root.current) render(view(show), root.current)
  })
  useLayoutEffect(() => {
    const element = root.current
    return element ? () => render(null, element) : undefined
  }, [])
  const style = { display: "contents" }
  const island = createElement("div", { ref: root, style })
  return createElement("div", { style }, island, toast && createElement(Toast, { ...toast, onDone }))
}

function SettingsSlot({ useSessions, useWorkspaces }: SlotProps): ReactElement {
  const open = useSessions(openFolderOf)
  const workspaces = useWorkspaces(({ items }) => items).map(({ path }) => path)
  const folders = open ? [open, ...workspaces] : workspaces
  const sessions = useSessions(({ byId }) => byId)
  const titleOf = (id: string): string | undefined => sessions[id]?.title
  return createElement(Island, { view: (toast) => h(SettingsSection, { toast, folders, titleOf }) })
}

/** A blank session has no header, so its lights stand at the composer. */
const lightsSlot =
  (place: Place): SlotView =>
  ({ sessionId, useSession, useSessions }) => {
    const cwd = useSessions(({ byId }) => byId[sessionId]?.cwd)
    const hasHeader = useSession(showsHeader)
    if (cwd === undefined || (hasHeader && place !== "header")) return null
    return createElement(Island, { view: (toast) => h(Lights, { toast, cwd, place }) })
  }

const ApprovalSlot: SlotView<{ readonly matched: KeyedApproval }> = ({ matched: approval }) =>
  createElement(Island, { key: approval.key, view: (toast) => h(ApprovalCard, { toast, approval }) })

const CommandSlot: SlotView<{
  readonly node: { readonly args?: string | null; readonly outcome: CommandOutcome | null }
}> = ({ node: { args, outcome } }) =>
  createElement(Island, { view: (toast) => h(CommandOutput, { toast, args, outcome }) })

const LastCommandSlot: SlotView = ({ sessionId, useSession }) =>
  useSession(showsHeader) ? null : createElement(Island, { view: (toast) => h(LastCommand, { toast, sessionId }) })

export const inject = ["slots", "locale"]

export function apply(ctx: ClientContext): void {
  function followLocale(): void {
    locale.value = /^zh/i.test(ctx.locale.getLocale().active) ? "zh" : "en"
  }
  followLocale()
  ctx.effect(() => ctx.locale.subscribe(followLocale))
  // The views hold their own words. Naming a namespace makes the host render a slot again when the language changes.
  ctx.effect(() => ctx.locale.register(ID, { en: {}, zh: {} }))
  ctx.effect(() => {
    const style = Object.assign(document.createElement("style"), { textContent: STYLES })
    document.head.append(style)
    return () => style.remove()
  })
  const fill = (name: string, view: SlotView<never>, options?: object): unknown =>
    ctx.slots.inject(name, () => ctx.slots.register({ name, id: ID, order: 30, locale: ID, ...options }, view))
  fill("settings.section", SettingsSlot, { label: settingsTitle })
  fill("conversation.session.header.utilities", lightsSlot("header"))
  fill("conversation.input.left", lightsSlot("composer"))
  fill("conversation.input.dock", lightsSlot("above-composer"))
  // The host's own card has priority 1, and the lowest is asked first.
  fill("conversation.composer", ApprovalSlot, { select: ourApproval, priority: 0 })
  fill("conversation.chat.commandview", CommandSlot, { key: "mcp" })
  fill("conversation.input.dock", LastCommandSlot, { id: `${ID}-command`, order: 29 })
  ctx.on("command/executed", (sessionId, name, outcome) => {
    if (name === "mcp") lastCommand.value = { sessionId, outcome }
  })
}

import { type ComponentChildren, Fragment, type VNode } from "preact"
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks"
import { t } from "../locale.ts"
import { type Binding, useUniqueId } from "../state/hooks.ts"
import { IconButton } from "./button.tsx"
import { FormContext } from "./field-error.ts"
import { keeper } from "./kept.ts"

interface Parent {
  readonly children: ComponentChildren
}

export const Tag = ({ tone, children }: Parent & { readonly tone?: "info" | "attention" | "danger" }): VNode => (
  <span class="tag" data-tone={tone}>
    {children}
  </span>
)

const SHOWN_CHARACTERS = 200_000

/** Text from a server or a file. It can take the focus, so that a keyboard can scroll it. */
export const Output = ({ text }: { readonly text: string }): VNode => (
  <pre class="output" tabIndex={0}>
    {text.slice(0, SHOWN_CHARACTERS)}
    {text.length > SHOWN_CHARACTERS && t("\n… (the rest is not shown)", "\n…（其余内容未显示）")}
  </pre>
)

export type Tab<A> = readonly [id: A, label: string, content?: ComponentChildren]

interface TabsProps<A> extends Binding<A> {
  readonly tabs: ReadonlyArray<Tab<A>>
}

export function Tabs<A extends string>({ tabs, value, onChange }: TabsProps<A>): VNode {
  const id = useUniqueId()
  function move(event: KeyboardEvent, from: number): void {
    const targets: Record<string, number> = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }
    const to = targets[event.key]
    const tab = to === undefined ? undefined : tabs.at(to % tabs.length)
    if (!tab) return
    event.preventDefault()
    onChange(tab[0])
    document.getElementById(`${id}-${tab[0]}`)?.focus()
  }
  return (
    <>
      <div class="tabs" role="tablist">
        {tabs.map(([tab, label], index) => (
          <button
            key={tab}
            type="button"
            role="tab"
            data-repeats
            id={`${id}-${tab}`}
            aria-selected={tab === value}
            aria-controls={id}
            tabIndex={tab === value ? 0 : -1}
            onClick={() => onChange(tab)}
            onKeyDown={(event) => move(event, index)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" id={id} aria-labelledby={`${id}-${value}`}>
        <Fragment key={value}>{tabs.find(([tab]) => tab === value)?.[2]}</Fragment>
      </div>
    </>
  )
}

interface PagedProps<A> {
  readonly items: ReadonlyArray<A>
  readonly size?: number
  /** Turns to this item's page. */
  readonly turnTo?: A | undefined
  readonly children: (page: ReadonlyArray<A>) => ComponentChildren
}

/** Give it a `key` that changes with the filter, to return to the first page. */
export function Paged<A>({ items, size = 20, turnTo, children }: PagedProps<A>): VNode {
  const [wanted, setWanted] = useState(0)
  const top = useRef<HTMLDivElement>(null)
  const last = Math.max(0, Math.ceil(items.length / size) - 1)
  const at = turnTo === undefined ? -1 : items.indexOf(turnTo)
  const page = at < 0 ? Math.min(wanted, last) : Math.floor(at / size)
  useLayoutEffect(() => (at < 0 ? undefined : setWanted(page)), [at])
  const [from, to] = [page * size, Math.min(items.length, (page + 1) * size)]
  function turn(by: number): void {
    setWanted(page + by)
    top.current?.firstElementChild?.firstElementChild?.scrollIntoView({ block: "nearest" })
  }
  return (
    <div class="stack tight" ref={top}>
      {children(items.slice(from, to))}
      {last > 0 && (
        <div class="line pager">
          <IconButton
            repeats
            icon="back"
            label={t("Previous page", "上一页")}
            disabled={page === 0}
            onPress={() => turn(-1)}
          />
          <span class="muted" role="status">
            {t(`${from + 1}–${to} of ${items.length}`, `第 ${from + 1}–${to} 项，共 ${items.length} 项`)}
          </span>
          <IconButton
            repeats
            icon="next"
            label={t("Next page", "下一页")}
            disabled={page === last}
            onPress={() => turn(1)}
          />
        </div>
      )}
    </div>
  )
}

interface ListProps<A> extends Omit<PagedProps<A>, "children"> {
  readonly label?: string
  /** Lines between the items, in place of gaps. */
  readonly ruled?: boolean
  readonly children: (item: A) => VNode
}

export const List = <A,>({ label, ruled, children, ...paged }: ListProps<A>): VNode => (
  <Paged {...paged}>
    {(page) => (
      <ul class={ruled ? "rows" : "stack tight"} aria-label={label}>
        {page.map(children)}
      </ul>
    )}
  </Paged>
)

interface DisclosureProps extends Parent {
  readonly summary: ComponentChildren
  readonly startsOpen?: boolean
  /** Under this key it stays open when its view goes and comes back, as what is typed in it does. */
  readonly keep?: ReadonlyArray<unknown>
}

const keptOpen = keeper<boolean>()

/** Renders its content only once it has been opened; in a form at once, since an error may be about a field in it. */
export function Disclosure({ summary, startsOpen = false, keep, children }: DisclosureProps): VNode {
  const kept = keep && keptOpen(keep, () => startsOpen)
  const [open] = useState(kept?.peek() ?? startsOpen)
  const [opened, setOpened] = useState(open)
  const isInForm = useContext(FormContext) !== undefined
  function onToggle({ currentTarget }: { readonly currentTarget: HTMLDetailsElement }): void {
    setOpened(true)
    if (kept) kept.value = currentTarget.open
  }
  return (
    <details class="disclosure" open={open} onToggle={onToggle}>
      <summary>{summary}</summary>
      {(opened || isInForm) && <div class="stack">{children}</div>}
    </details>
  )
}

interface SectionProps {
  readonly title: string
  readonly about?: string
  readonly actions?: ComponentChildren
  readonly children?: ComponentChildren
}

export const Section = ({ title, about, actions, children }: SectionProps): VNode => (
  <section class="stack tight section" aria-label={title}>
    <div class="line wrap">
      <div class="grow">
        <h3>{title}</h3>
        {about && <p class="muted">{about}</p>}
      </div>
      {actions}
    </div>
    {children}
  </section>
)

interface ScreenProps extends Omit<SectionProps, "about"> {
  readonly onBack: () => void
}

/** A page that takes the place of the list. */
export function Screen({ title, onBack, actions, children }: ScreenProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null)
  useLayoutEffect(() => heading.current?.focus(), [])
  return (
    <div class="stack">
      <div class="line wrap">
        <IconButton icon="back" label={t("Back", "返回")} onPress={onBack} />
        <h2 class="grow" ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {actions}
      </div>
      {children}
    </div>
  )
}

export const Table = ({ columns, children }: Parent & { readonly columns: ReadonlyArray<string> }): VNode => (
  <table>
    <thead>
      <tr>
        {columns.map((column) => (
          <th scope="col">{column}</th>
        ))}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
)

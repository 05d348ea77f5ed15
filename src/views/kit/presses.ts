// A press acts on the control that the user aimed at, once. These rules hold for every control in every view.

const CONTROLS = ":is(button, a, summary, .check):not([data-repeats])"

/** The style sheet lets no click reach a control that has this attribute. */
const SETTLING = "data-settling"

/** Nobody aims at something that has been under the pointer for less than this. */
const SETTLE_MS = 500

let pointer: { readonly x: number; readonly y: number } | undefined
let aimedAt: Element | undefined
let settling: Element | undefined

function controlUnderPointer(): Element | undefined {
  if (!pointer) return undefined
  settling?.removeAttribute(SETTLING)
  const control = document.elementFromPoint(pointer.x, pointer.y)?.closest(`.mcp-switchboard ${CONTROLS}`)
  settling?.setAttribute(SETTLING, "")
  return control ?? undefined
}

/** The user has moved the pointer or the page, so what is under it is there by their doing. */
function aim(): void {
  aimedAt = controlUnderPointer()
}

function follow({ target, clientX: x, clientY: y }: PointerEvent): void {
  pointer = target instanceof Element && target.closest(".mcp-switchboard") ? { x, y } : undefined
  aim()
}

/** A view has changed. A control that this has brought under the pointer takes no click for a moment. */
function holdNewcomer(): void {
  const control = controlUnderPointer()
  if (control === aimedAt) return
  settling?.removeAttribute(SETTLING)
  aimedAt = settling = control
  control?.setAttribute(SETTLING, "")
  setTimeout(() => {
    control?.removeAttribute(SETTLING)
    if (settling === control) settling = undefined
  }, SETTLE_MS)
}

/** The second click of a double click, and a key that is held down. */
function ignoreRepeat(event: MouseEvent | KeyboardEvent): void {
  const isRepeat = event instanceof KeyboardEvent ? event.repeat && event.key === "Enter" : event.detail > 1
  const presses = event instanceof KeyboardEvent ? `${CONTROLS}, input` : CONTROLS
  if (!isRepeat || !(event.target instanceof Element) || !event.target.closest(presses)) return
  event.preventDefault()
  event.stopPropagation()
}

/** Applies the rules to a view, and gives the function that ends that. */
export function guardPresses(view: HTMLElement): () => void {
  const listening = new AbortController()
  const options = { capture: true, signal: listening.signal }
  document.addEventListener("pointermove", follow, options)
  document.addEventListener("pointerdown", follow, options)
  document.addEventListener("scroll", aim, options)
  view.addEventListener("click", ignoreRepeat, options)
  view.addEventListener("keydown", ignoreRepeat, options)
  const changes = new MutationObserver(holdNewcomer)
  changes.observe(view, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open"] })
  holdNewcomer()
  return () => {
    listening.abort()
    changes.disconnect()
  }
}

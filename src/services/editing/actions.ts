export { add, remove, setEnabled, testDraft } from "./entries.ts"
export { newPlugin } from "./plugins.ts"
export { setToolRule } from "./tool-rules.ts"
export { update } from "./updating.ts"

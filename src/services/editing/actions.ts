export { add, remove, setEnabled, testDraft, update } from "./entries.ts"
export { newPlugin } from "./plugins.ts"
export { setToolRule } from "./tool-rules.ts"

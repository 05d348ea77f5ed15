// `node --import` this, with SWITCHBOARD_HOST set, to make the installed host act as that generation.
//
// A change is `{ module, replace, extend }`. `replace` edits the module's text, and fails if the text is not there.
// `extend` is called with the module's own bindings that `uses` names. Where a later host has dropped a method, the
// first host's modules get it under the name `first_…`, so that only the plugin misses it.
import { registerHooks } from "node:module"
import * as agents from "./agents.js"
import * as packaging from "./packaging.js"
import * as services from "./services.js"
import * as tools from "./tools.js"

const CHANGES = [agents, packaging, services, tools].flatMap(({ changes }) => changes).filter(Boolean)
const RENAMES = [agents, services, tools].flatMap(({ renames }) => renames).filter(Boolean)
const EXTEND = Symbol.for("later-hosts/extend")
globalThis[EXTEND] = (at, bindings) => CHANGES[at].extend(bindings)

function edit(source, module, url) {
  let text = RENAMES.reduce((renamed, [from, to]) => renamed.replaceAll(from, to), source)
  for (const [at, change] of CHANGES.entries()) {
    if (change.module !== module || (change.onlyForPlugin && !url.endsWith("?plugin"))) continue
    for (const [from, to] of change.replace ?? []) {
      if (!text.includes(from)) throw new Error(`The stand-in does not fit ${module}, which lacks: ${from}`)
      text = text.replaceAll(from, () => to)
    }
    if (change.extend) text += `\n;globalThis[Symbol.for("${EXTEND.description}")](${at}, { ${change.uses} })`
  }
  return text
}

const isPlugin = (url = "") => url.includes("/dsh-mcp-switchboard/lib/")

registerHooks({
  resolve(specifier, context, next) {
    const added = tools.modules[specifier]
    if (added) return { url: added, shortCircuit: true }
    const resolved = next(specifier, context)
    // The plugin gets a client of its own, so that the host's own rows can still mount theirs.
    const isItsClient = specifier === "@deepseek-ai/dsh-mcp-client" && isPlugin(context.parentURL)
    return isItsClient ? { ...resolved, url: `${resolved.url}?plugin` } : resolved
  },

  load(url, context, next) {
    if (isPlugin(url) && url.endsWith("/index.js")) packaging.checkVersion(new URL("../package.json", url))
    const loaded = next(url, context)
    const module = /@deepseek-ai\/([\w-]+)\/lib\/index\.js(?:\?plugin)?$/.exec(url)?.[1]
    return module ? { ...loaded, source: edit(Buffer.from(loaded.source).toString(), module, url) } : loaded
  },
})

import { readFile } from "node:fs/promises"
import { COOKIES, HOST } from "./generations.js"

export const renames = [[/\bsettings\.get\(THEME/g, "settings.first_get(THEME"]]

/** client/connection/src/rpc-host.ts @eb0a43c, and @1fdd612 for a peer's principal. */
function admit({ headers }) {
  const kind = /dsh-auth=([\w-]+)/.exec(headers.cookie ?? "")?.[1]
  if (HOST.guardsRoutes) return kind ? { peer: { principal: { kind } } } : { rejection: 401 }
  return kind === "owner" ? { peer: {} } : { rejection: 401 }
}

/** Runs in the page, in place of the module loader, so that the plugin alone gets a later host's props and language. */
function laterLoader(loader) {
  // client/ui-conversation/src/client/contract/snapshot.ts @eb0a43c
  const session = ({ composerPhase, ...rest }) => ({
    ...rest,
    awaitingFirstTurn: !rest.blank && composerPhase !== "active",
    promptAttempted: composerPhase === "engaging",
  })
  // client/ui-settings-general/src/client/SettingsRoot.tsx @eb0a43c
  const sessions = ({ current, byId, ...rest }) => {
    const retained = ([id, row]) => [id, { ...row, retainedBy: id === current ? { mainView: 1 } : {} }]
    return { ...rest, byId: Object.fromEntries(Object.entries(byId).map(retained)) }
  }
  const laterProps = (props) => ({
    ...props,
    useSession: (select) => props.useSession((state) => select(session(state))),
    useSessions: (select) => props.useSessions((state) => select(sessions(state))),
  })
  // The composer is handed one object for what is due, which answers by itself.
  // client/ui-approval/src/client/index.ts @a713d40, and contract/slots.ts @eaefd91
  function laterComposer({ interactions: [wait] }) {
    if (!wait) return { pendingInteraction: undefined }
    const { kind, key, sessionId, payload } = wait
    const { approvalId, toolName, callId, reason } = payload
    const answer = (outcome) => wait.respond({ ok: true, value: { sessionId, approvalId, outcome } })
    return { pendingInteraction: { kind, key, sessionId, toolName, callId, reason, answer } }
  }
  const laterOptions = ({ select, ...rest }) => ({
    ...rest,
    ...(select && { select: (props) => select(laterComposer(props)) }),
  })
  const laterContext = (ctx) => ({
    effect: (acquire) => ctx.effect(acquire),
    on: (...args) => ctx.on(...args),
    locale: {
      register: (...args) => ctx.locale.register(...args),
      subscribe: (listener) => ctx.locale.subscribe(listener),
      // Any language can be active. client/locale/src/locale-settings.ts @014d02b
      getLocale: () => ({ active: { en: "ja", zh: "zh-Hans" }[ctx.locale.getLocale().active] }),
    },
    slots: {
      inject: (...args) => ctx.slots.inject(...args),
      register: (options, view) => ctx.slots.register(laterOptions(options), (props) => view(laterProps(props))),
    },
  })
  const laterPlugin = ({ inject, apply }) => ({ inject, apply: (ctx) => apply(laterContext(ctx)) })
  return { load: ({ id, factory }) => loader.load({ id, factory: (require) => laterPlugin(factory(require)) }) }
}

export const changes = [
  // There is no `get`, only `describe`. settings/settings/src/index.ts @eb0a43c
  { module: "dsh-settings", replace: [["\tget(ns) {", "\tfirst_get(ns) {"]] },

  // Names stand under `refs`. From 0.2.1 they outrank the environment, and a headless run has no store.
  // credentials/credentials-local/README.md @0d9f7f6
  {
    module: "dsh-credentials-local",
    replace: [
      ["const root = document.toJS() ?? {};", "const root = document.toJS()?.refs ?? {};"],
      ...(HOST.prefersStoredCredentials
        ? [["\tinherited(ref) {", "\tinherited(ref) { if (this.values.has(ref)) return;"]]
        : []),
      ...(HOST.prefersStoredCredentials && process.argv.includes("headless")
        ? [
            ["LocalCredentialProvider as default,", ""],
            ["export {", "export default () => {}; export {"],
          ]
        : []),
    ],
  },

  // The host's own API stays open here, for the tests to drive it. Opening the page logs its owner in.
  {
    module: "dsh-client-connection",
    uses: "HostConnectionService",
    extend: ({ HostConnectionService }) => Object.assign(HostConnectionService.prototype, { admit }),
  },
  {
    module: "dsh-host-webserver",
    replace: [["const route = this.match(", "this.logIn(req, res); const route = this.match("]],
    uses: "WebServer",
    extend({ WebServer: { prototype } }) {
      const { register } = prototype
      prototype.logIn = ({ url }, response) => url === "/" && response.setHeader("set-cookie", COOKIES.owner)
      // A route needs the login unless its `auth` says otherwise, and its handler is given the peer.
      // /docs/upgrade-guide/v0.2.2-rc.2/connection-page-peer @e7a31d7
      prototype.register = function ({ auth = "required", ...route }) {
        if (!HOST.guardsRoutes || !route.path.startsWith("/mcp-")) return register.call(this, route)
        const handler = (request, response) => {
          const asked = { headers: request.headers, method: request.method, url: new URL(request.url, "http://host") }
          if ((typeof auth === "function" ? auth(asked) : auth) === "anonymous") return route.handler(request, response)
          const { peer, rejection } = admit(request)
          return peer ? route.handler(request, response, peer) : void response.writeHead(rejection).end("unauthorized")
        }
        return register.call(this, { ...route, handler })
      }
    },
  },

  // /docs/upgrade-guide/v0.2.1-alpha.1/web-listener-trust-config @802da1f. The first host's own rows still inject it.
  HOST.lacksWebRuntime && {
    module: "cordis",
    replace: [
      [
        "\tget(name, strict = true) {",
        "\tget(name, strict = true) { if (name === 'webRuntime' && this.ctx.fiber.name === 'mcp-switchboard') return;",
      ],
    ],
  },

  {
    module: "dsh-client-modules",
    replace: [
      ["const body = await readFile(path);", "const body = await page.read(path);"],
      ["\nexport {", "\nconst page = {}; export {"],
    ],
    uses: "page",
    extend({ page }) {
      page.read = async (file) => {
        if (!/dsh-mcp-switchboard.lib.client\.js$/.test(file)) return readFile(file)
        const loader = "window.__ModuleLoader__"
        return Buffer.from((await readFile(file, "utf8")).replace(loader, () => `(${String(laterLoader)})(${loader})`))
      }
    },
  },
]

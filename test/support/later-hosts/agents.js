import { HOST } from "./generations.js"

/** What each agent's `agent/created` listeners returned. */
const setUps = new WeakMap()

export const renames = [[/\b(requestHeader|deriveMessages)\(/g, "first_$1("]]

export const changes = [
  {
    module: "dsh-session",
    uses: "Session",
    extend({ Session: { prototype } }) {
      const { append } = prototype
      Object.assign(prototype, {
        // The kind `plugin` is refused. The first host's own plugins still use it, so they are let through.
        // session/session-format-v3-to-v4/src/message-sources.ts @eb0a43c
        append(type, data, ...rest) {
          for (const { source } of type === "user/message" ? [data] : (data?.inserted ?? [])) {
            const isRefused = !source.kind || (source.kind === "plugin" && /switchboard/.test(source.plugin))
            if (isRefused) throw new Error("format v4 message requires a producer-owned source kind")
          }
          return append.call(this, type, data, ...rest)
        },
        // The system prompt is a message, and no part of the header. core/session/src/request-header.ts @fac0bd0
        requestHeader() {
          const header = this.first_requestHeader()
          return header && { config: header.config, tools: header.tools }
        },
        deriveMessages() {
          const text = this.first_requestHeader()?.system ?? ""
          return [{ role: "system", content: [{ type: "text", text }] }, ...this.first_deriveMessages()]
        },
      })
    },
  },

  // Creation waits for its listeners, and fails with them. core/agent/src/runtime-types.ts @fac0bd0
  {
    module: "dsh-agent",
    replace: [
      [
        "args)) {\n\t\t\t\tconst returned = callback(...args);",
        "args)) { const returned = this.setUp(entry.agent, callback(...args));",
      ],
    ],
    uses: "AgentRegistry",
    extend({ AgentRegistry: { prototype } }) {
      prototype.setUp = (agent, returned) => void setUps.set(agent, [...(setUps.get(agent) ?? []), returned])
      for (const method of ["create", "resume"]) {
        const original = prototype[method]
        prototype[method] = async function (options) {
          const handle = await original.call(this, options)
          await Promise.all(setUps.get(handle.agent) ?? [])
          return handle
        }
      }
    },
  },

  // Sections have named places, and one with `interpolate: false` is literal, as Code Mode's declarations are.
  // core/system-prompt/src/index.ts @74cf97c, core/tool-executor-ptc/src/index.ts @16d1566
  {
    module: "dsh-system-prompt",
    replace: [
      ["name: section.name,", "name: section.name, interpolate: section.interpolate,"],
      ["const text = input.text;", "const text = input.text; if (input.interpolate === false) return text;"],
    ],
    uses: "SystemPrompt",
    extend({ SystemPrompt: { prototype } }) {
      const { section } = prototype
      prototype.getSectionOrder = (name) => ({ MCP_SERVERS: 3100, TOOLS_SDK: 5000 })[name]
      prototype.section = function (given) {
        if (given.name === "tools:sdk") return section.call(this, { ...given, order: 5000, interpolate: false })
        return section.call(this, given.name.startsWith("tool:") ? { ...given, order: given.order * 10 } : given)
      }
    },
  },

  // A subagent's task comes as its parent's message, and a closing agent takes no input.
  // /docs/upgrade-guide/v0.2.2-rc.3/subagent-initial-task-source @2ae2e8b, v0.2.2-rc.1/agent-closed-admission @d17fad9
  HOST.sendsTasksAsMessages && {
    module: "dsh-agent-loop",
    uses: "ReactLoopAgent",
    extend({ ReactLoopAgent: { prototype } }) {
      const { cancel, followup } = prototype
      prototype.cancel = function (cause, options) {
        this.isClosed ||= cause.kind === "disposed"
        cancel.call(this, cause, options)
      }
      prototype.followup = function (message) {
        if (this.isClosed) throw Object.assign(new Error("the agent is closed"), { code: "AGENT_CLOSED" })
        const { origin, parentSession } = this.session.header
        if (origin !== "subagent" || message.source.kind !== "user") return followup.call(this, message)
        const sender = { type: "text", text: "Agent trains sent a message: " }
        const source = { kind: "agent-message", form: "relay", senderSessionId: parentSession }
        return followup.call(this, { ...message, source, content: [sender, ...message.content] })
      }
    },
  },
]

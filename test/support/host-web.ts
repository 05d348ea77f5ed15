import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { openChat } from "./chat.ts"
import { COOKIES } from "./later-hosts/generations.js"
import { mailbox, until } from "./until.ts"

export const webAddress = (host) =>
  until(
    "the web address",
    () => {
      host.signal.throwIfAborted()
      return /dsh web: (http:\S+?)\/?\s/.exec(host.output())?.[1]
    },
    120_000,
  )

const asOwner = { cookie: COOKIES.owner }

const postJson = (url, body) =>
  fetch(url, {
    method: "POST",
    headers: { ...asOwner, "content-type": "application/json" },
    body: JSON.stringify(body),
  })

/** Calls the host's own API at `url`. */
export async function hostRpc(url, method, payload = {}) {
  const response = await postJson(`${url}/api/${method}`, {
    type: "client-request",
    rpcId: randomUUID(),
    method,
    payload,
  })
  if (!response.ok) throw new Error(`${method}: ${response.status} ${await response.text()}`)
  const { result } = await response.json()
  if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
  return result.value
}

/** Our HTTP API. A refusal throws an error that has its `status` and `body`. */
export function apiClient(url) {
  const base = `${url}/mcp-switchboard/api`
  async function read(route, response) {
    const text = await response.text()
    const body = text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text
    if (response.ok) return body
    throw Object.assign(new Error(`${route}: ${response.status} ${text}`), { status: response.status, body })
  }
  return {
    url: base,
    get: async (route, query = {}) =>
      read(route, await fetch(`${base}/${route}?${new URLSearchParams(query)}`, { headers: asOwner })),
    post: async (route, body = {}) => read(route, await postJson(`${base}/${route}`, body)),
  }
}

/** What a browser does with a running `dsh web`. */
export async function driveWeb(host, model, defaultCwd) {
  const url = await webAddress(host)
  const rpc = (method, payload) => hostRpc(url, method, payload)

  const asks = mailbox()
  let listening
  function listenForAsks() {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/events.mux`)
    socket.addEventListener("message", ({ data }) => {
      const frame = JSON.parse(data)
      if (frame.payload.type.endsWith("/requested")) asks.put(frame)
    })
    return once(socket, "open")
  }

  async function nextAsk(sessionId) {
    await (listening ??= listenForAsks())
    const { rpcId, payload } = await asks.take((frame) => frame.payload.sessionId === sessionId, host.signal)
    const respond = (value) =>
      postJson(`${url}/api/respond`, {
        type: "client-response",
        rpcId,
        result: { ok: true, value: { sessionId, ...value } },
      })
    const decide = (outcome) => () => respond({ approvalId: payload.approvalId, outcome })
    return {
      ...payload,
      allow: decide("allowed-once"),
      reject: decide("rejected"),
      answer: (answers) => respond({ answer: { answers } }),
    }
  }

  /** Prompts a new session, or with `sessionId` resumes a stored one, and resolves at its first request. */
  async function open({ cwd = defaultCwd, prompt = "Hello.", sessionId } = {}) {
    sessionId ??= (await rpc("session.create", { cwd })).sessionId
    const send = (text) => rpc("session.prompt", { sessionId, mode: "queue", content: [{ type: "text", text }] })
    await send(prompt)
    const chat = await openChat(model, (request) => request.sessionId === sessionId, host.signal)
    const startTurn = (text) => send(text).then(() => chat.nextRequest())
    return {
      ...chat,
      startTurn,
      /** Ends the turn and starts the next. */
      say(text) {
        chat.finish()
        return startTurn(text)
      },
      cancel: () => rpc("session.cancel", { sessionId }),
      /** The next approval (`reason`, `allow()`, `reject()`) or question (`questions`, `answer()`) for the user. */
      nextAsk: () => nextAsk(sessionId),
      /** Runs a slash command, and gives `{ kind, text }`. */
      command: async (line) =>
        (await rpc("commands/execute", { args: { agentId: sessionId, line, images: [] } }))?.result,
    }
  }

  return { url, rpc, api: apiClient(url), open }
}

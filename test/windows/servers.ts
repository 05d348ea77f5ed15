import fs from "node:fs"
import path from "node:path"
import { write } from "../support/write.ts"
import { onWindows } from "./pc.ts"

/** Puts server.cjs on the PC, with `.cmd` shims, and gives entries for it. */
export function installServer({ dir }) {
  const folder = path.join(dir, "工具 (x86)")
  const script = write(path.join(folder, "server.cjs"), fs.readFileSync(new URL("server.cjs", import.meta.url), "utf8"))
  const shim = (name, ...commands) =>
    onWindows(write(path.join(folder, name), ["@echo off", ...commands, ""].join("\r\n")))
  const node = 'node "%~dp0server.cjs"'
  return {
    folder: onWindows(folder),
    direct: { command: "node", args: [onWindows(script)] },
    shim: { command: shim("server.cmd", `${node} %*`) },
    /** Four processes, none of which ends with its input: cmd.exe, the server, its helper and a daemon. */
    stubborn: { command: shim("stubborn.cmd", `${node} daemon`, node), env: { STUBBORN: "1" } },
  }
}

export const textIn = ({ content }) => content.map(({ text }) => text).join("")

/** How the server of this name was started. */
export const about = async (pc, name, options?) => JSON.parse(textIn(await pc.json(["call", name, "about"], options)))

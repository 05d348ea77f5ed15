import * as Result from "effect/Result"
import { validName } from "../../../domain/names.ts"
import { isMapping } from "../entry/fields.ts"
import { LAUNCHER } from "../entry/stdio.ts"
import { readEntry } from "../read.ts"

const FILLER = /^(?:mcp|servers?|modelcontextprotocol)$/i
const GENERIC = /^(?:|\.+|index|main|__main__|app|cli|run|start|dist|build|lib|src|bin|out|[a-z]:|\$.*)$/i
const STEP = /^(?:run|dlx|exec|x|tool|\/[cdks])$/i
const FLAG_WITHOUT_VALUE = /^(?:-[yitqumA]+|-jar|--(?:yes|rm|init|quiet|silent|interactive|bun|allow-.*)?|-.*=.*)$/

function nameOfUrl(url: string): string {
  const [, host = "", port] = /^https?:\/\/(?:[^/@]*@)?(\[.*?\]|[^/:?#]+)(?::(\d+))?/i.exec(url) ?? []
  if (/^(?:localhost|[\d.]+|\[.*)$/i.test(host)) return port ? `local-${port}` : "local"
  const labels = host.split(".")
  const named = labels.length > 1 ? labels.slice(0, -1) : labels
  return named.map(withoutFiller).find((label) => /^(?!(?:www|api)$)[\w-]+$/i.test(label)) ?? "server"
}

const withoutFiller = (name: string): string =>
  name
    .split(/[-_]/)
    .filter((word) => !FILLER.test(word))
    .join("-")

/** The last part, generic words aside, of a package, an image or a path. */
const nameOfProgram = (program: string): string | undefined =>
  program
    .replace(/(?<=\w)(?:@[^\\/]*|[=<>~]=.*|\[.*|:[\w.-]+)$/, "")
    .split(/[\\/]/)
    .map((part) => withoutFiller(part.replace(/^@|\.(?:[cm]?[jt]s|py|exe|cmd|bat|sh|jar|dll|git)$/gi, "")))
    .findLast((part) => !GENERIC.test(part))

function nameOfCommand(words: ReadonlyArray<string>): string | undefined {
  let folder: string | undefined
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? ""
    if (word === "--directory" || word === "--project") folder = words[at + 1]
    if (word.startsWith("-")) at += FLAG_WITHOUT_VALUE.test(word) ? 0 : 1
    else if (/^https?:\/\//i.test(word)) return nameOfUrl(word)
    else if (
      !LAUNCHER.test(word.replace(/^.*[\\/]/, "")) &&
      !(at > 0 && STEP.test(word)) &&
      !/^mcp-(?:remote|proxy)\b/.test(word)
    ) {
      return nameOfProgram(word) ?? nameOfProgram(folder ?? "")
    }
  }
  return undefined
}

/** A name for an entry that came without one, from what it runs or where it connects. */
export function nameFor(raw: unknown): string {
  const stated = isMapping(raw) ? (raw["serverName"] ?? raw["name"]) : undefined
  if (typeof stated === "string" && stated) return stated
  const config = Result.getOrUndefined(readEntry(raw))
  if (config && "url" in config) return validName(nameOfUrl(config.url))
  const words = config && "command" in config ? [config.command, ...(config.args ?? [])] : []
  return (config && "docs" in config ? nameOfProgram(config.docs) : nameOfCommand(words)) ?? "server"
}

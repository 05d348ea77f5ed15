import { type Options, SERVER_NAME } from "./entry.ts"

/** 32-bit FNV-1a. Tool names and approvals hold the result, so it must never change. */
function hash(text: string): string {
  let state = 0x811c9dc5
  for (const byte of new TextEncoder().encode(text)) state = Math.imul(state ^ byte, 0x01000193)
  return (state >>> 0).toString(36).padStart(7, "0")
}

const slug = (text: string): string =>
  text
    .slice(0, 128)
    .replace(/[^\w-]+/g, "_")
    .replace(/^[_-]+|[_-]+$/g, "")

/** A valid name that tells `declared` from every other spelling. */
export function hashedName(declared: string): string {
  const name = declared.normalize("NFC")
  const lastSegment = name.slice(name.lastIndexOf("/") + 1)
  return `${slug(slug(lastSegment).slice(0, 24)) || "server"}_${hash(name)}`
}

/** The name under which the host knows a server. Separators become `_`; if more is lost, a hash stands for it. */
export function validName(declared: string): string {
  if (SERVER_NAME.test(declared)) return declared
  const plain = /^[\w\s./@:-]{1,64}$/.test(declared) ? slug(declared) : ""
  return SERVER_NAME.test(plain) ? plain : hashedName(declared)
}

/** A name in another script is written as a hash, so it lives on as the description. */
export const keepingName = <C extends Options>(declared: string, config: C): C =>
  /[^ -~]/.test(declared) ? { ...config, description: config.description ?? declared } : config

/** Equal for names that differ only in letter case and punctuation, in any script. */
export const normalName = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "")

/** Equal for valid names of which the higher shadows the lower. */
export const nameKey = (name: string): string => normalName(name) || name

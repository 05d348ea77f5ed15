import * as Record from "effect/Record"
import type { RemoteConfig, StringMap } from "../../../domain/entry.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import { hasPlaceholder } from "../../../domain/variables.ts"
import type { Dialect } from "../dialect.ts"
import { refuse } from "../refusal.ts"
import { type Fields, isFilled, isMapping, propertyOf, plainKey } from "./fields.ts"
import {
  compact,
  flag,
  get,
  mismatch,
  names,
  nested,
  oneOf,
  type Reader,
  text,
  textMap,
  trimmed,
  whole,
} from "./values.ts"

const address: Reader<string> = (value, key) => {
  const url = trimmed(value, key)
  // With variables in it, the rest is checked once they are expanded.
  const usable = hasPlaceholder(url)
    ? /^(?:https?:\/\/|[${])/i.test(url)
    : /^https?:\/\//i.test(url) && URL.canParse(url)
  return usable ? url : mismatch(value, key, fieldReason("notUrl", key))
}

function headersOf(fields: Fields): StringMap | undefined {
  const headers = get(fields, "headers", textMap)
  const fromEnv = get(fields, "envhttpheaders", textMap)
  const variable = get(fields, "bearertokenenvvar", trimmed)
  const token = variable ? `\${${variable}}` : get(fields, "bearertoken", text)
  if (!fromEnv && !token) return headers
  return {
    ...headers,
    ...Record.map(fromEnv ?? {}, (name) => `\${${name}:-}`),
    ...(token && { Authorization: `Bearer ${token}` }),
  }
}

const grant = oneOf("authorization_code", "client_credentials")
const port = whole(1, 65_535)

const resourceIndicator: Reader<string | false> = (value, key) =>
  value !== false && value !== "false" && text(value, key)

const login: Reader<RemoteConfig["oauth"]> = (value, key) => {
  if (typeof value !== "object") return flag(value, key) ? undefined : false
  const fields = nested(value, key)
  if (get(fields, "enabled", flag) === false) return false
  const callbackPort = get(fields, "callbackport", port)
  return compact({
    clientId: get(fields, "clientid", text),
    clientSecret: get(fields, "clientsecret", text),
    scopes: get(fields, "scopes", names),
    redirectUri:
      get(fields, "redirecturi", text) ?? (callbackPort ? `http://localhost:${callbackPort}/callback` : undefined),
    resource: get(fields, "resource", resourceIndicator),
    grant: get(fields, "grant", grant),
  })
}

function oauthOf(fields: Fields): RemoteConfig["oauth"] {
  // Cursor says `auth`, and Codex keeps these two beside the URL.
  const isCursors = !fields.has("oauth") && isMapping(propertyOf(fields, "auth")?.value)
  const own = get(fields, isCursors ? "auth" : "oauth", login)
  const scopes = Array.isArray(propertyOf(fields, "scopes")?.value) ? get(fields, "scopes", names) : undefined
  const resource = get(fields, "oauthresource", resourceIndicator)
  return own !== false && (scopes || resource !== undefined) ? compact({ scopes, resource, ...own }) : own
}

export function remoteOf(fields: Fields, type: RemoteConfig["type"], dialect: Dialect): RemoteConfig {
  const [first, ...others] = fields.get("url")?.filter(isFilled) ?? []
  if (!first) refuse(fieldReason("noUrl"))
  const url = address(first.value, first.key)
  const conflicting = others.find(({ value, key }) => address(value, key) !== url)
  if (conflicting) refuse(fieldReason("disagree", first.key, conflicting.key))
  const saysHttp = [first, ...others].some(({ key }) => plainKey(key) === "httpurl")
  return {
    type: type ?? (saysHttp ? "http" : dialect.bareUrl),
    url,
    headers: headersOf(fields),
    oauth: oauthOf(fields),
  }
}

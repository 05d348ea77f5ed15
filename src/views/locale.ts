import { signal } from "@preact/signals"
import type { Locale, Localized } from "../domain/localized.ts"

/** The host's language. Every view that has worded something renders again when it changes. */
export const locale = signal<Locale>("en")

export const pick = (message: Localized): string => message[locale.value]
export const t = (en: string, zh: string): string => pick({ en, zh })

export const settingsTitle = (): string => t("MCP servers", "MCP 服务")

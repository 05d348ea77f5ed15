import { signal } from "@preact/signals"
import type { VNode } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { say } from "../domain/localized.ts"
import { Explained, Loading, Notice } from "./kit/notice.tsx"
import { Surface, type SurfaceProps } from "./kit/surface.tsx"
import type { SettingsPage, SettingsProps } from "./settings.tsx"

const page = signal<typeof SettingsPage | "loading" | "failed" | undefined>(undefined)

async function loadPage(): Promise<void> {
  if (page.peek() !== undefined && page.peek() !== "failed") return
  page.value = "loading"
  page.value = await import("./settings.tsx").then(
    ({ SettingsPage }) => SettingsPage,
    () => "failed" as const,
  )
}

const NotLoaded = (): VNode => (
  <Notice tone="bad" role="alert">
    <Explained
      cause={say(
        "The settings could not be loaded: DSH is away, or the plugin has been updated.",
        "无法加载设置：DSH 没有响应，或插件已经更新。",
      )}
      next={say("Check that DSH is running, and reload the page.", "请确认 DSH 正在运行，然后刷新页面。")}
    />
  </Notice>
)

/** The settings are most of our code for the browser, so they load when they are first opened. */
export function SettingsSection({ toast, ...props }: SurfaceProps & SettingsProps): VNode {
  useLayoutEffect(() => void loadPage(), [])
  const Page = page.value
  return (
    <Surface toast={toast}>
      {typeof Page === "function" ? <Page {...props} /> : Page === "failed" ? <NotLoaded /> : <Loading />}
    </Surface>
  )
}

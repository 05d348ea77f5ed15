import { catalogue } from "../reason.ts"

/** What to do when a server finds its port or its lock taken, by who holds it. */
export const conflictAdvice = catalogue("conflict", {
  sibling: () => ({
    en: 'If the server can run only once, set share: "all" in its entry. All conversations then share its state.',
    zh: '如果该服务只能运行一份，请在配置中设置 share: "all"，届时所有对话将共用它的状态。',
  }),
  sharedSibling: () => ({
    en: 'It has share: "all", but its settings differ between projects. Drop its local options, roots and ${workspaceFolder}.',
    zh: '它已设置 share: "all"，但在各项目中的设置不同。请去掉它的本地选项、roots 和 ${workspaceFolder}。',
  }),
  unknown: () => ({
    en: "A port or a lock seems to be taken. If DSH is running this server, use it there, or end it with `dsh-mcp stop`.",
    zh: "端口或锁似乎已被占用。如果 DSH 正在运行该服务，请在 DSH 中使用，或用 `dsh-mcp stop` 停止它。",
  }),
})

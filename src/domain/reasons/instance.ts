import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const raise = (setting: string) =>
  say(
    `Try again when a turn has ended, or raise ${setting} in the plugin's config.`,
    `请在其他对话的回合结束后重试，或调大插件配置中的 ${setting}。`,
  )

export const instanceReason = catalogue("instance", {
  serverFull: (server: string, limit: number) => ({
    en: `all ${limit} instances of ${server} are in use by other conversations.`,
    zh: `${server} 的 ${limit} 个实例都在被其他对话使用。`,
    next: raise("maxInstancesPerServer"),
  }),
  allFull: (limit: number) => ({
    en: `${limit} server instances are in use.`,
    zh: `已有 ${limit} 个服务实例在使用中。`,
    next: raise("maxInstances"),
  }),
  noHost: (server: string) => ({
    en: `No host is running ${server} for this project.`,
    zh: `没有宿主正在为此项目运行 ${server}。`,
    next: say("Its next call starts it.", "下次调用时它会自动启动。"),
  }),
  hostSilent: (pid: number) => ({
    en: `The host with process id ${pid} did not answer.`,
    zh: `进程号为 ${pid} 的宿主没有响应。`,
    next: say("Check that it is not suspended, then try again.", "请确认它没有被挂起，然后重试。"),
  }),
})

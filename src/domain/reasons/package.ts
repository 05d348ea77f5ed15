import type { InstallFailed } from "../errors.ts"
import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const output = ({ lastLines }: InstallFailed): string => lastLines.map((line) => `\n  ${line}`).join("")

const CHECK_NETWORK = say(
  "Check the network, any proxy, and the registry that npm is set to use.",
  "请检查网络、代理以及 npm 使用的软件源。",
)

export const packageReason = catalogue("package", {
  failed: (error: InstallFailed) => ({
    en: `npm could not install ${error.package}.${output(error)}`,
    zh: `npm 无法安装 ${error.package}。${output(error)}`,
    next: say("Check the package's name and version, and npm's settings.", "请检查包名、版本和 npm 的设置。"),
  }),
  unreachable: (error: InstallFailed) => ({
    en: `npm's registry did not answer for ${error.package}.${output(error)}`,
    zh: `获取 ${error.package} 时，npm 的软件源没有响应。${output(error)}`,
    next: CHECK_NETWORK,
  }),
  stalled: (error: InstallFailed) => ({
    en: `The install of ${error.package} made no progress within startupTimeoutMs. It goes on in the background.${output(error)}`,
    zh: `${error.package} 的安装在 startupTimeoutMs 内没有进展，它仍在后台继续。${output(error)}`,
    next: say(`Try again in a while. ${CHECK_NETWORK.en}`, `请稍后重试。${CHECK_NETWORK.zh}`),
  }),
  waiting: (version: string) => ({
    en: `${version} is downloaded, and takes over at the first start after every server that runs this package has stopped.`,
    zh: `${version} 已下载；运行此包的服务全部停止后，下次启动即使用新版本。`,
  }),
  notUpdated: (version: string) => ({
    en: `The last update failed, so it stays at ${version}.`,
    zh: `上次更新失败，仍使用 ${version}。`,
  }),
})

import { type Localized, say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"
import type { Copy } from "../registry.ts"

const CHECK_ADDRESS = say(
  "Check DSH_MCP_REGISTRY, and `registry` in the plugin's config.",
  "请检查 DSH_MCP_REGISTRY 和插件配置中的 `registry`。",
)
const LATER = say("Try again later.", "请稍后重试。")

export const registryReason = catalogue("registry", {
  off: () => ({ en: "The registry is switched off.", zh: "服务目录已关闭。", next: CHECK_ADDRESS }),
  badAddress: () => ({
    en: "The registry's address is not an HTTP address.",
    zh: "服务目录的地址不是 HTTP 地址。",
    next: CHECK_ADDRESS,
  }),
  unreadableConfig: (file: string) => ({
    en: `${file} may name a registry, but that setting cannot be read from here.`,
    zh: `${file} 中可能指定了服务目录，但无法从这里读取该设置。`,
    next: say("Put its address in DSH_MCP_REGISTRY.", "请把它的地址写入 DSH_MCP_REGISTRY。"),
  }),
  profilesDisagree: () => ({
    en: "Your profiles name different registries.",
    zh: "各个 profile 指定的服务目录不一致。",
    next: say("Choose one with --profile.", "请用 --profile 指定其中一个。"),
  }),
  noWords: () => ({
    en: "There is nothing to search for.",
    zh: "没有要搜索的内容。",
    next: say("Say what the server should do.", "请说明想让服务做什么。"),
  }),
  noCopy: () => ({
    en: "There is no local copy of the registry yet.",
    zh: "本机还没有服务目录的副本。",
    next: say("Search once while you are online.", "请先联网搜索一次。"),
  }),
  unreachable: (cause: Localized) => ({
    ...cause,
    next: say("Check the network, any proxy and the address.", "请检查网络、代理和地址。"),
  }),
  stalled: (seconds: number) => ({
    en: `It sent nothing for ${seconds} s.`,
    zh: `${seconds} 秒内没有收到数据。`,
    next: LATER,
  }),
  status: (status: number) => ({
    en: `It answered with HTTP ${status}.`,
    zh: `对方返回了 HTTP ${status}。`,
    next: status === 429 || status >= 500 ? LATER : say("Check the address.", "请检查地址。"),
  }),
  badRedirect: () => ({
    en: "It redirects too often, or to an address that is not HTTPS.",
    zh: "重定向次数过多，或跳转到了非 HTTPS 地址。",
  }),
  tooLarge: (mebibytes: number) => ({ en: `It is larger than ${mebibytes} MiB.`, zh: `内容超过 ${mebibytes} MiB。` }),
  notARegistry: () => ({
    en: "Its answer is not that of an MCP registry.",
    zh: "返回的内容不是 MCP 服务目录的格式。",
    next: CHECK_ADDRESS,
  }),
  endless: () => ({ en: "Its pages do not end.", zh: "它的分页没有尽头。", next: CHECK_ADDRESS }),
  partial: (listings: number) => ({
    en: `Only ${listings} listings have been downloaded, so some servers may be missing. The next search goes on from there.`,
    zh: `目前只下载了 ${listings} 个条目，结果可能不全。下次搜索会继续下载。`,
  }),
  dated: (day: string) => ({
    en: `The registry has not answered, so this is the copy of ${day}.`,
    zh: `服务目录没有响应，以上结果来自 ${day} 的本机副本。`,
  }),
  skipped: (listings: number) => ({
    en: `Listings that were left out as malformed: ${listings}.`,
    zh: `有 ${listings} 个条目格式有误，已略过。`,
  }),
  notAName: (typed: string) => ({
    en: `${typed} is neither a listing's full name, such as com.example/weather, nor a .mcpb file.`,
    zh: `${typed} 既不是完整的条目名称（如 com.example/weather），也不是 .mcpb 文件。`,
    next: say("Look the name up with `dsh-mcp find`.", "可用 `dsh-mcp find` 查找名称。"),
  }),
  notListed: (name: string, registry: string) => ({
    en: `${registry} does not list ${name}.`,
    zh: `${registry} 中没有 ${name}。`,
    next: say("Look the name up with `dsh-mcp find`.", "可用 `dsh-mcp find` 查找名称。"),
  }),
  deleted: (name: string) => ({
    en: `The registry has taken ${name} down.`,
    zh: `${name} 已被服务目录下架。`,
    next: say("That is also done to malware, so do not run it.", "恶意软件也会被这样处理，请不要运行它。"),
  }),
  malformed: (name: string, detail: string) => ({
    en: `The listing of ${name} is malformed: ${detail}`,
    zh: `${name} 的条目格式有误：${detail}`,
    next: say("Tell its publisher, or add it with `dsh-mcp add`.", "请告知发布者，或用 `dsh-mcp add` 手动添加。"),
  }),
  needsProgram: (program: string, from: string) => ({
    en: `needs ${program}, which comes with ${from}`,
    zh: `缺少 ${program}（安装 ${from} 即可获得）`,
  }),
  unknownKind: (kind: string) => ({ en: `${kind} is not supported`, zh: `不支持 ${kind}` }),
  servesHttp: () => ({
    en: "listens on a port, so it has to be started by hand and added by its address",
    zh: "它会监听端口，需要手动启动后再按地址添加",
  }),
  badIdentifier: () => ({ en: "its name or address is malformed", zh: "它的名称或地址格式有误" }),
  noExactVersion: () => ({ en: "names no exact version", zh: "没有指定确切的版本" }),
  noHash: () => ({ en: "has no SHA-256 hash to check it by", zh: "没有可供校验的 SHA-256 哈希" }),
  otherSystem: () => ({ en: "is built for another system", zh: "适用于其他系统" }),
})

/** What the reader of some results should know about the copy that they come from. */
export function copyNotes({ listings, skipped, asOf, received, failure }: Copy): ReadonlyArray<Reason> {
  const isBehind = failure !== undefined || received === 0
  return [
    ...(failure ? [failure] : []),
    ...(asOf === undefined ? [registryReason("partial", listings)] : []),
    ...(asOf !== undefined && isBehind ? [registryReason("dated", asOf.slice(0, 10))] : []),
    ...(skipped > 0 ? [registryReason("skipped", skipped)] : []),
  ]
}

export const LISTING_WORDS = {
  noEndorsement: say(
    "A listing is no endorsement: anyone can publish one. Install only what you trust.",
    "任何人都可以发布条目，收录不代表背书。请只安装你信任的服务。",
  ),
  noSource: say("not published", "未公开"),
  noWay: say("lists no package and no remote", "没有列出软件包或远程地址"),
}

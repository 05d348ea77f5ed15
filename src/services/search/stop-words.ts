const ENGLISH = `
a about above after again against all also am an and any anyone anything are aren as at be because been before being
below between both but by can cannot could couldn d did didn do does doesn doing don during e each eg either else etc
even ever every few for from further g had has have having he hello her here hers hey hi him his how however i ie if in
into is isn it its itself just kindly let ll m may maybe me might mine more most much must my myself no nor not of off
ok okay on once one only onto or other our ours out over own per please quite re really s same shall she should so some
someone something such t than thank thanks that the their theirs them then there these they this those though through
to too under until up upon us ve very via was wasn we were what whatever when where whether which while who whom whose
why will with within without would yes yet you your yours yourself`

const CHINESE = `
的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 嘛 是 在 有 和 与 及 或 或者 以及 并 并且 而 而且 但 但是 就 都 也 还 又 很 太 更 最
把 被 将 给 对 对于 从 到 向 为 为了 以 于 用 由 让 跟 按 关于 我 你 您 他 她 它 我们 你们 他们 我的 你的 自己 这 那 这个
那个 这些 那些 这里 那里 这样 该 此 其 之 某 某个 每 各 个 些 一 一个 一些 一下 一份 一张 一条 一篇 一段 一只 一首 一道
下 上 里 中 内 请 请问 帮 帮我 帮忙 麻烦 想 要 想要 我想 我要 能 能否 可以 会 应该 什么 怎么 怎样 怎么样 如何 哪 哪个 哪些
哪里 多少 几 是否 有没有 是不是 不 没 没有 然后 再 等 所 所有 成 出 来 去 做 进行 你好 您好 谢谢 好的 份 张 条 篇`

/** Words that carry grammar or courtesy, and no subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.trim().split(/\s+/))

/** Words that frame a request. A tool may be about one of them, so they count, but for little. */
export const FILLER: ReadonlySet<string> = new Set(
  `able assist assistance based certain curious different give go going good great help idea include including interested
  keep know like look looking looks lot many need particular possible provide really right say specific sure take tell thing
  things think thinking try trying two three four five understand use used using various want way well wonder wondering
  work 需要 希望 知道 告诉 使用 提供 帮助 了解 看看 一起 东西 可能 觉得`.split(/\s+/),
)

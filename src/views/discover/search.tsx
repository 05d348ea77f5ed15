import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { useRef, useState } from "preact/hooks"
import { copyNotes, LISTING_WORDS } from "../../domain/reasons/registry.ts"
import { type Copy, type Found, type Listing, MOST_RESULTS } from "../../domain/registry.ts"
import { Button } from "../kit/button.tsx"
import { TextField } from "../kit/fields.tsx"
import { Tag } from "../kit/layout.tsx"
import { Explained, FailureNotice, Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { api } from "../state/api.ts"
import { bind, useAction, useQuery } from "../state/hooks.ts"
import type { Discovery, Search } from "./discovery.ts"
import { ListingFacts } from "./listing.tsx"

const PAGE = 10

interface Props extends InProject {
  readonly discovery: Discovery
}

const namesOf = ({ listings }: Found): string => listings.map(({ name, version }) => `${name}@${version}`).join()

function Row({ listing, onOpen }: { readonly listing: Listing; readonly onOpen: () => void }): VNode {
  const { name, deprecated, installedAs, ways } = listing
  return (
    <li class="card" aria-label={name} data-place={name}>
      <div class="line wrap">
        <div class="line wrap grow">
          <b class="mono">{name}</b>
          {deprecated && <Tag tone="attention">{t("Deprecated", "已弃用")}</Tag>}
          {installedAs && <Tag tone="info">{t(`Installed as ${installedAs}`, `已安装为 ${installedAs}`)}</Tag>}
        </div>
        {ways.some(({ obstacle }) => !obstacle) ? (
          <Button onPress={onOpen}>{t("Install…", "安装…")}</Button>
        ) : (
          <Tag>{t("Cannot run here", "本机无法运行")}</Tag>
        )}
      </div>
      <ListingFacts listing={listing} withWays />
    </li>
  )
}

function statusOf({ listings, received, asOf }: Copy, total: number): string {
  if (received === undefined)
    return t(`${total} of ${listings} listings match.`, `${listings} 个条目中有 ${total} 个匹配。`)
  return asOf === undefined
    ? t(`Downloading: ${listings} so far…`, `正在下载：已有 ${listings} 个…`)
    : t("Checking for changes…", "正在检查更新…")
}

function Results({ project: { cwd }, discovery, search }: Props & { readonly search: Search }): VNode {
  const { query, limit, shown, latest } = search
  const status = useRef<HTMLParagraphElement>(null)
  const isDownloading = latest.copy.received !== undefined
  // Also once when the list shows again, since something may have been installed meanwhile.
  const follow = api.registry.find({ payload: { cwd, query, limit, offline: true } }).pipe(
    Effect.tap((found) =>
      Effect.sync(() => {
        const now = discovery.search.value ?? search
        const mayReplace = now.shown.listings.length === 0 || namesOf(found).startsWith(namesOf(now.shown))
        discovery.search.value = { ...now, latest: found, shown: mayReplace ? found : now.shown }
      }),
    ),
    Effect.repeat({ while: ({ copy }) => copy.received !== undefined }),
  )
  const following = useQuery(() => follow, [cwd, query, limit, isDownloading])
  function showLatest(): void {
    discovery.search.value = { ...search, shown: latest }
    status.current?.focus()
  }
  const showMore = (): void =>
    void (discovery.search.value = { ...search, limit: Math.min(MOST_RESULTS, limit + 2 * PAGE) })

  return (
    <>
      <div class="line progress">
        <p class="muted grow clip" role="status" tabIndex={-1} ref={status}>
          {statusOf(latest.copy, latest.total)}
        </p>
        {namesOf(shown) !== namesOf(latest) && (
          <Button onPress={showLatest}>{t("Show new results", "显示新结果")}</Button>
        )}
      </div>
      {shown.listings.length === 0 && !isDownloading && (
        <p class="blank">{t("No server matches.", "没有匹配的服务。")}</p>
      )}
      <ol class="stack tight" aria-label={t("Results", "搜索结果")}>
        {shown.listings.map((listing) => (
          <Row
            key={listing.name}
            listing={listing}
            onOpen={() => discovery.open(listing.name, { listing: listing.name })}
          />
        ))}
      </ol>
      {latest.total > limit && limit < MOST_RESULTS && <Button onPress={showMore}>{t("Show more", "显示更多")}</Button>}
      {/* Below the rows, which would move if these came and went above them. */}
      <FailureNotice of={following.failure} />
      {(isDownloading ? [] : copyNotes(latest.copy)).map((note) => (
        <Notice tone="attention">
          <Explained cause={note} next={note.next} />
        </Notice>
      ))}
    </>
  )
}

export function RegistrySearch({ project, discovery }: Props): VNode {
  const info = useQuery(() => api.registry.registryInfo(), [])
  const action = useAction()
  const [awaited, setAwaited] = useState<string>()
  const wanted = useRef(awaited)
  const search = discovery.search.value
  const { address } = info.value ?? {}

  async function submit(event: Event): Promise<void> {
    event.preventDefault()
    const query = discovery.query.value.trim()
    if (query === "" || query === wanted.current) return
    wanted.current = query
    setAwaited(query)
    discovery.search.value = undefined
    await action.run(api.registry.find({ payload: { cwd: project.cwd, query, limit: PAGE } }), (found) => {
      if (wanted.current === query) discovery.search.value = { query, limit: PAGE, shown: found, latest: found }
    })
    if (wanted.current !== query) return
    wanted.current = undefined
    setAwaited(undefined)
  }

  if (info.value && !address) return <p class="blank">{t("The registry is switched off.", "服务目录已关闭。")}</p>
  return (
    <>
      <form class="line toolbar" role="search" data-place="search" onSubmit={(event) => void submit(event)}>
        <TextField
          bare
          kind="search"
          label={t("Search the registry", "搜索服务目录")}
          placeholder={t("What should it do? “weather forecast”", "想让它做什么？例如“天气预报”")}
          {...bind(discovery.query)}
        />
        <button type="submit" class="button" data-kind="primary" aria-busy={awaited !== undefined}>
          {t("Search", "搜索")}
        </button>
      </form>
      <p class="muted">
        {address &&
          t(`A search copies the list of ${address} to this computer. `, `搜索时会把 ${address} 的条目复制到本机。`)}
        {pick(LISTING_WORDS.noEndorsement)}
      </p>
      <FailureNotice of={action.failure ?? info.failure} />
      {search && <Results project={project} discovery={discovery} search={search} />}
    </>
  )
}

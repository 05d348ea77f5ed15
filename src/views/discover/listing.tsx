import type { VNode } from "preact"
import { LISTING_WORDS } from "../../domain/reasons/registry.ts"
import type { Listing, Way, WayKind } from "../../domain/registry.ts"
import { noted } from "../format.ts"
import { pick, t } from "../locale.ts"

export function kindLabel(kind: WayKind): string {
  const labels: Record<WayKind, string> = {
    npm: "npm",
    pypi: "PyPI",
    bundle: t("Bundle", "安装包"),
    remote: t("Remote", "远程"),
    oci: t("Container", "容器"),
    other: t("Other", "其他"),
  }
  return labels[kind]
}

export const wayText = ({ runs, obstacle }: Way): string => (obstacle ? noted(runs, pick(obstacle)) : runs)

interface FactsProps {
  readonly listing: Listing
  readonly withWays?: boolean
}

/** All of it is the publisher's word, apart from the namespace. */
export function ListingFacts({ listing, withWays }: FactsProps): VNode {
  const { title, description, publisher, version, source, ways } = listing
  return (
    <>
      <p class="small">{[title, description].filter(Boolean).join(t(": ", "："))}</p>
      <dl>
        <dt>{t("Publisher", "发布者")}</dt>
        <dd>{publisher}</dd>
        <dt>{t("Version", "版本")}</dt>
        <dd>{version}</dd>
        <dt>{t("Source", "源码")}</dt>
        <dd>
          {source ? (
            <a href={source} target="_blank" rel="noopener noreferrer">
              {source}
            </a>
          ) : (
            pick(LISTING_WORDS.noSource)
          )}
        </dd>
        {withWays && [
          <dt>{t("Runs", "运行方式")}</dt>,
          <dd>
            {ways.map((way) => (
              <p class={way.obstacle ? "muted" : "mono"}>{wayText(way)}</p>
            ))}
            {ways.length === 0 && pick(LISTING_WORDS.noWay)}
          </dd>,
        ]}
      </dl>
    </>
  )
}

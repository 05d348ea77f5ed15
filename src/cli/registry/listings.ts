import { describeReason } from "../../domain/explain.ts"
import type { Reason } from "../../domain/reason.ts"
import { LISTING_WORDS } from "../../domain/reasons/registry.ts"
import type { Listing, Way } from "../../domain/registry.ts"
import { warning } from "../present.ts"
import { locale, t } from "../terminal/locale.ts"
import { wantsJson } from "../terminal/output.ts"
import { bold, dim, fields, indented, type Line, type Lines, styled } from "../terminal/text.ts"

/** Where a person looks, which with `--json` is not where a program does. */
export const screen: NodeJS.WriteStream = wantsJson ? process.stderr : process.stdout

export const canAsk: boolean = process.stdin.isTTY && screen.isTTY

export const NO_ENDORSEMENT: Line = dim(LISTING_WORDS.noEndorsement[locale])

export const warningLines = (reasons: ReadonlyArray<Reason>): Lines =>
  reasons.map((reason) => warning(describeReason(reason, locale)))

export const wayText = ({ runs, obstacle }: Way): string =>
  obstacle ? t(`${runs} (${obstacle.en})`, `${runs}（${obstacle.zh}）`) : runs

export function listingLines(listing: Listing, withWays: boolean): Lines {
  const { name, version, title, description, deprecated, installedAs, ways } = listing
  const runs = ways.length > 0 ? ways.map(wayText) : LISTING_WORDS.noWay[locale]
  return [
    [
      bold(name),
      " ",
      version,
      deprecated ? styled("yellow", t("  deprecated", "  已弃用")) : "",
      installedAs ? styled("green", t(`  installed as ${installedAs}`, `  已安装为 ${installedAs}`)) : "",
    ],
    ...indented([
      ...[[title, description].filter(Boolean).join(t(": ", "："))].filter(Boolean),
      ...fields([
        [t("Publisher", "发布者"), listing.publisher],
        [t("Source", "源码"), listing.source ?? LISTING_WORDS.noSource[locale]],
        [t("Runs", "运行方式"), withWays ? runs : undefined],
      ]),
    ]),
  ]
}

export const listingJson = (listing: Listing): object => ({
  ...listing,
  ways: listing.ways.map((way) => ({ ...way, obstacle: way.obstacle?.[locale] })),
})

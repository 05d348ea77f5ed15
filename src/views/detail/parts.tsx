import type { VNode } from "preact"
import type { Part } from "../../domain/result.ts"
import { bytes, pathTail } from "../format.ts"
import { Output } from "../kit/layout.tsx"
import { t } from "../locale.ts"

function PartView({ part }: { readonly part: Part }): VNode {
  if (part.kind === "text") return <Output text={part.text} />
  const { kind, data, mimeType, uri } = part
  const source = `data:${mimeType};base64,${data}`
  if (kind === "audio")
    return <audio controls src={source} aria-label={uri ?? t("The audio from the server", "服务返回的音频")} />
  if (mimeType.startsWith("image/"))
    return <img src={source} alt={uri ?? t("The image from the server", "服务返回的图片")} />
  return (
    <p class="line wrap">
      <span class="mono muted">
        {[uri, mimeType, bytes(Math.floor(data.length * 0.75))].filter(Boolean).join(" · ")}
      </span>
      <a
        class="button"
        download={pathTail(uri ?? "", 1) || "result"}
        href={`data:application/octet-stream;base64,${data}`}
      >
        {t("Download", "下载")}
      </a>
    </p>
  )
}

/** What a tool, a resource or a prompt gave. */
export const Parts = ({ of: parts }: { readonly of: ReadonlyArray<Part> }): VNode =>
  parts.length === 0 ? (
    <p class="muted">{t("It gave no content.", "没有返回任何内容。")}</p>
  ) : (
    <>
      {parts.map((part) => (
        <PartView part={part} />
      ))}
    </>
  )

import type { VNode } from "preact"
import { explain } from "../../domain/explain.ts"
import { type PackageStatus, type PackageUpdate, updateSummary } from "../../domain/packages.ts"
import { packageReason } from "../../domain/reasons/package.ts"
import { Button } from "../kit/button.tsx"
import { Explained, FailureNotice, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"

/** Why a server's npm package is not at its latest version. */
export function UpdateNote({ of: status }: { readonly of: PackageStatus | undefined }): VNode | null {
  if (status?.waiting) return <p class="muted">{pick(packageReason("waiting", status.waiting))}</p>
  if (!status?.updateError) return null
  return (
    <Notice tone="attention">
      <p>{pick(packageReason("notUpdated", status.version))}</p>
      <Explained {...explain(status.updateError)} />
    </Notice>
  )
}

/** The npm package that a server runs, with a button to update it. */
export function PackageLine({ project: { cwd }, server }: OfServer): VNode | null {
  const { toast } = useOverlays()
  const action = useAction()
  if (!server.package) return null
  const { name, version, pinned } = server.package
  const report = (results: ReadonlyArray<PackageUpdate>): void => toast(results.map(updateSummary).map(pick).join(" "))
  const update = (): Promise<void> =>
    action.run(api.packages.update({ payload: { cwd, names: [server.name] } }), report)
  return (
    <>
      <div class="line">
        <p class="mono grow">
          {name} {version}
        </p>
        {!pinned && <Button onPress={update}>{t("Update", "更新")}</Button>}
      </div>
      <FailureNotice of={action.failure} />
    </>
  )
}

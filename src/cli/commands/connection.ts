import { group } from "../define.ts"
import { t } from "../terminal/locale.ts"
import { add, edit, remove } from "./connection/edit.ts"
import { list } from "./connection/list.ts"
import { setDefault, use } from "./connection/switch.ts"
import { test } from "./connection/test.ts"

export const connection = group(
  "connection",
  t("Switch one server between endpoints, such as paper and live", "让一个服务在多个端点间切换，如模拟盘与实盘"),
  [add, list, use, setDefault, edit, remove, test],
)

import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

/** Why a server keeps its name. */
export const renameReason = catalogue("rename", {
  blank: () => ({ field: "name", en: "A name cannot be blank.", zh: "名称不能为空。" }),
  switchedOffIn: (name: string, places: ReadonlyArray<string>) => ({
    field: "name",
    en: `${name} is switched off by its name in ${places.join(", ")}, and would run there under another.`,
    zh: `${places.join("、")} 按名称停用了 ${name}，改名后它会在那里重新运行。`,
    next: say("Switch it on there, rename it, and switch it off again.", "请先在那里启用，改名后再停用。"),
  }),
  hashedRule: (rule: string) => ({
    en: `The rule ${rule} has a tool's shortened name, which changes with the server's.`,
    zh: `规则 ${rule} 使用了工具的缩写名，它会随服务名称一起改变。`,
    next: say("Write the tool's own name there first.", "请先把它改成工具自己的名称。"),
  }),
  loginInTheWay: (name: string) => ({
    field: "name",
    en: `Another login is stored for a server named ${name} at this address.`,
    zh: `同一地址下已保存了名为 ${name} 的服务的登录。`,
    next: say("Choose another name, or remove that login.", "请换一个名称，或先删除那个登录。"),
  }),
})

import { say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"

/** What an export leaves out or changes. `client` is its name as people write it. */
export const exportReason = catalogue("export", {
  masked: (file: string) => ({
    en: `It is left out, because ${file} switches it off.`,
    zh: `${file} 停用了它，因此未导出。`,
  }),
  unapproved: () => ({
    en: "It is left out, because you have not approved it.",
    zh: "尚未批准，因此未导出。",
    next: say("Review it with `dsh-mcp trust`.", "可用 `dsh-mcp trust` 查看并批准。"),
  }),
  malformed: (reason: Reason) => ({ en: `It is left out: ${reason.en}`, zh: `未导出：${reason.zh}` }),
  onlyHere: () => ({
    en: "It is left out, because only this plugin can run it.",
    zh: "只有本插件能运行它，因此未导出。",
  }),
  noTransport: (client: string, transport: string) => ({
    en: `It is left out, because ${client}'s file has no ${transport} transport.`,
    zh: `${client} 的配置文件不支持 ${transport} 服务，因此未导出。`,
  }),
  noSwitch: (client: string) => ({
    en: `It is left out, because it is switched off, and ${client}'s file cannot say so.`,
    zh: `它已停用，而 ${client} 的配置文件无法表示停用，因此未导出。`,
  }),
  fieldsLost: (client: string, fields: ReadonlyArray<string>) => ({
    en: `${client}'s file cannot express ${fields.join(", ")}.`,
    zh: `${client} 的配置文件无法表示 ${fields.join("、")}。`,
  }),
  rulesLost: (client: string, rules: ReadonlyArray<string>) => ({
    en: `${client}'s file cannot express all of ${rules.join(", ")}, so tools that are restricted here may be open there.`,
    zh: `${client} 的配置文件无法完整表示 ${rules.join("、")}，在这里受限的工具在那里可能不受限制。`,
  }),
  knownToolsOnly: (client: string, rules: ReadonlyArray<string>) => ({
    en: `${client}'s file has ${rules.join(", ")} as the names of today's tools, so a tool that the server adds is open there.`,
    zh: `${client} 的配置文件中，${rules.join("、")} 写成了当前各工具的名称，服务以后新增的工具在那里不受限制。`,
  }),
  otherVariables: (client: string, names: ReadonlyArray<string>) => ({
    en: `${client} passes a variable on only under its own name, so it does not read ${names.join(", ")}.`,
    zh: `${client} 只能按原名传递变量，因此不会读取 ${names.join("、")}。`,
    next: say("Give the value to the variable that the server reads.", "请直接设置服务所读取的那个变量。"),
  }),
  rulesStricter: (client: string) => ({
    en: `${client}'s file cannot express its tool rules exactly, so tools that are open here may be restricted there.`,
    zh: `${client} 的配置文件无法精确表示它的工具规则，在这里可用的工具在那里可能受限。`,
  }),
  rulesElsewhere: (client: string, file: string, settings: string) => ({
    en: `${client} keeps tool rules in another file, and they do not hold until they are there.`,
    zh: `${client} 把工具规则保存在另一个文件中，写入之后才会生效。`,
    next: say(`Add to ${file}: ${settings}`, `请在 ${file} 中加入：${settings}`),
  }),
  confirmLost: (label: string) => ({
    en: `It is the endpoint "${label}", whose calls will not ask for confirmation there.`,
    zh: `导出的是端点“${label}”，在那里调用时不会再要求确认。`,
  }),
  notExpanded: (client: string, references: ReadonlyArray<string>) => ({
    en: `${client} does not fill in ${references.join(", ")} where it stands.`,
    zh: `${client} 不会在该位置展开 ${references.join("、")}。`,
    next: say("Put the value there by hand.", "请手动填入实际的值。"),
  }),
  defaultLost: (client: string, names: ReadonlyArray<string>) => ({
    en: `${client} has no default for a variable, so ${names.join(", ")} must be set.`,
    zh: `${client} 不支持变量的默认值，因此必须设置 ${names.join("、")}。`,
  }),
  thisMachine: (client: string, names: ReadonlyArray<string>) => ({
    en: `${client} has no variable for ${names.join(", ")}, so the file has this machine's value.`,
    zh: `${client} 没有与 ${names.join("、")} 对应的变量，文件中写的是本机的值。`,
  }),
  variablesNeeded: (client: string, names: ReadonlyArray<string>) => ({
    en: `Set ${names.join(", ")} in the environment of ${client}. No secret is exported.`,
    zh: `请在 ${client} 的运行环境中设置 ${names.join("、")}。密钥不会被导出。`,
  }),
})

import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const pluginReason = catalogue("plugin", {
  noManifest: () => ({ en: "it is missing, and a plugin needs it", zh: "插件缺少这个文件" }),
  notJson: (detail: string) => ({ en: `it is not valid JSON (${detail})`, zh: `不是有效的 JSON（${detail}）` }),
  notAnObject: () => ({ en: "it must hold a JSON object", zh: "内容必须是 JSON 对象" }),
  required: (key: string) => ({ en: `"${key}" must be a string that is not empty`, zh: `"${key}" 必须是非空字符串` }),
  badId: () => ({
    en: '"id" may not contain white space, "/", "\\" or ":"',
    zh: '"id" 不能包含空白、"/"、"\\" 或 ":"',
  }),
  entryOutside: () => ({
    en: '"entry" must be a path inside the plugin\'s folder',
    zh: '"entry" 必须是插件文件夹内的相对路径',
  }),
  noEntry: (entry: string) => ({ en: `its entry ${entry} is not a file`, zh: `找不到入口文件 ${entry}` }),
  tooManyFiles: (limit: number) => ({ en: `it holds more than ${limit} files`, zh: `其中的文件超过 ${limit} 个` }),
  idTaken: (id: string) => ({
    en: `another plugin here already has the id ${id}`,
    zh: `此处已有另一个插件使用 id ${id}`,
  }),
  speltOtherwise: (file: string, option: string) => ({
    en: `${file} sets "${option}" under another client's name for it, so nothing was changed.`,
    zh: `${file} 用其他客户端的写法设置了 "${option}"，因此未作修改。`,
    next: say("Make the change in that file.", "请直接在该文件中修改。"),
  }),
  badNewId: (id: string) => ({
    field: "id",
    en: `${JSON.stringify(id)} cannot be a plugin's id.`,
    zh: `${JSON.stringify(id)} 不能用作插件 id。`,
    next: say(
      'Use 1 to 32 letters, digits, "_" or "-", and not venv, node_modules or __pycache__.',
      '请使用 1 到 32 个英文字母、数字、"_" 或 "-"，且不能是 venv、node_modules 或 __pycache__。',
    ),
  }),
})

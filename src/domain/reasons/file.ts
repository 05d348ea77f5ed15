import { catalogue } from "../reason.ts"

export const fileReason = catalogue("file", {
  damaged: () => ({ en: "it is damaged; restore it or move it away", zh: "文件已损坏，请恢复它或将其移走" }),
  newerFormat: () => ({ en: "a newer release wrote it; upgrade the plugin", zh: "它由更新的版本写入，请升级插件" }),
  notUtf8: () => ({ en: "it is not UTF-8 text; save it as UTF-8", zh: "不是 UTF-8 文本，请另存为 UTF-8 编码" }),
  diskFull: () => ({ en: "the disk is full", zh: "磁盘已满" }),
  isFolder: () => ({ en: "it is a folder", zh: "这是一个文件夹" }),
  locked: () => ({ en: "another program holds its lock", zh: "另一个程序正持有它的锁" }),
  keepsChanging: () => ({ en: "another program keeps changing it", zh: "另一个程序在不断改动它" }),
  /** The system's own words. Unlike a fault in the text, it may pass while the file stays the same. */
  system: (detail: string) => ({ en: detail, zh: detail }),
  tooLarge: (limit: string) => ({ en: `it is larger than ${limit}`, zh: `文件超过 ${limit}` }),
  brokenLink: () => ({ en: "a link in its path leads nowhere", zh: "路径中的链接指向不存在的位置" }),
  emptied: () => ({
    en: "it declared servers and is now empty. If that is meant, write {} in it.",
    zh: "它原本声明了服务，现在却是空文件。如果确实要清空，请在其中写入 {}。",
  }),
  notRegular: () => ({ en: "it is not a regular file", zh: "不是普通文件" }),
})

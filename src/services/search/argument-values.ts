import { headAndTail } from "./query.ts"

const WEB_ADDRESS = /https?:\/\/(?:www\.)?([\w-]*)[!-~]*/g
const FILE_PATH = /(?<![\w.])(?:~|\.{1,2}|[A-Za-z]:)?(?:[\\/][\w.-]+){2,}/g
const EXTENSION = /(?<=\.)[a-z]\w*(?=\.?$)/i

/** Addresses and paths are a tool's arguments. Only their kind says which tool is wanted. */
export const withoutArgumentValues = (request: string): string =>
  headAndTail(request)
    .replace(WEB_ADDRESS, " url $1 ")
    .replace(FILE_PATH, (path) => ` file ${EXTENSION.exec(path)?.[0] ?? ""} `)

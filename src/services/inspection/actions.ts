export { get, logs, overview, projects, search } from "./overview.ts"

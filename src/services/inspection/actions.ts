export { get, logs, overview, projects, recentCalls, search } from "./overview.ts"

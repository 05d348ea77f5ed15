export { exportFile, exportServers } from "./exporting.ts"
export { importServers, importSources } from "./importing.ts"
export { migrate } from "./migrate.ts"

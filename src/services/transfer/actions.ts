export { exportFile, exportServers } from "./exporting.ts"
export { importServers, importSources, testImport } from "./importing.ts"
export { migrate } from "./migrate.ts"

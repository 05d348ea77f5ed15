export { apiToken } from "./api-token.ts"

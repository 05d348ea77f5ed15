import fs from "node:fs/promises"
import type { IncomingMessage, ServerResponse } from "node:http"
import path from "node:path"
import { libFile } from "../services/lib-file.ts"
import { PAGE_PREFIX } from "./prefix.ts"

/** Serves the parts of the page that load on demand. They are public code, so they need no fence. */
export async function servePageScript({ url }: IncomingMessage, response: ServerResponse): Promise<void> {
  const folder = path.join(path.dirname(libFile("client.js")), "page")
  const name = (await fs.readdir(folder)).find((each) => url === `${PAGE_PREFIX}/${each}`)
  if (!name) return void response.writeHead(404).end()
  const script = await fs.readFile(path.join(folder, name))
  response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(script)
}

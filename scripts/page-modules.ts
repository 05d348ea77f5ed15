import { PAGE_PREFIX } from "../src/http/prefix.ts"

// The host's module loader takes one CommonJS factory, and supplies React and its primitives through `require`. Any
// further chunk is an ES module from our own route, whose factory can require only that entry.

const ENTRY = `window.__ModuleLoader__.load({id:"dsh-mcp-switchboard",factory:(fromHost)=>{
var module={exports:{}},exports=module.exports;
var require=(id)=>id.startsWith("./page/")
  ?import("${PAGE_PREFIX}/"+id.slice("./page/".length)).then((chunk)=>chunk.default(()=>exports))
  :fromHost(id);`

/** The output options that wrap the browser's bundle in that way. */
export const pageModules = {
  chunkFileNames: "page/[name]-[hash].js",
  postBanner: ({ isEntry }: { isEntry: boolean }): string =>
    isEntry ? ENTRY : "export default (require)=>{var exports={};",
  postFooter: ({ isEntry }: { isEntry: boolean }): string => (isEntry ? "return exports}})" : "return exports}"),
}

// Loaded into every Node under Wine. It stands in for what Wine 8 lacks, and changes nothing else.
const fs = require("node:fs")
const { registerHooks, syncBuiltinESMExports } = require("node:module")

// A connect fails if keep-alive is set.
process.noDeprecation = true
process.binding("tcp_wrap").TCP.prototype.setKeepAlive = () => 0

if (/dsh.lib.bin\.js$/.test(process.argv[1] ?? "")) {
  // There are no junctions. The home is put where the host's packages resolve without them.
  fs.symlinkSync = () => {}
  syncBuiltinESMExports()
  // The host's image library does not load.
  const empty = { url: "data:text/javascript,export default {}", shortCircuit: true }
  registerHooks({ resolve: (name, context, next) => (name === "sharp" ? empty : next(name, context)) })
}

// Wine gives a program its folder in one spelling. A test may ask for another, as a Windows terminal can.
if (process.env.START_IN) process.chdir(process.env.START_IN)
delete process.env.START_IN

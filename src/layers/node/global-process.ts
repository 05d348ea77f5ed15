/**
 * Bundled in place of `node:process`. Importing that module reads every property of `process`, and on Windows reading
 * `title` can abort Node if the console has none (libuv up to 1.51).
 */
export default process

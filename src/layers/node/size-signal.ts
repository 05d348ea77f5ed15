// A write past a file-size limit raises SIGXFSZ. Node ignores it, and the write fails like one to a full disk. But
// `signal-exit`, which our process trees use, ends the process on a signal that nobody else listens for.
// The listener is never removed, since that would restore the system's default, which also ends the process.
process.on("SIGXFSZ", () => {})

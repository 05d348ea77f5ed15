import { pollIo } from "../../services/countdown.ts"

/** Waits for `work`, but no longer than `ms`. It is for clean-up, which must end even under a test's clock. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined
  const limit = new Promise((resolve) => (timer = setTimeout(resolve, ms)))
  return Promise.race([work, limit.then(pollIo)]).finally(() => clearTimeout(timer))
}

// The later generations of DSH, which cannot be installed beside the first. Each is simulated by changes laid over the
// real 0.1.0-rc.8: see preload.js. Every change names the host source whose behaviour it copies, by its path under
// `packages/` in github.com/deepseek-ai/deepseek-harness and a commit.

const v017 = { version: "0.1.7-rc.2", isLater: true }

const v022 = {
  ...v017,
  version: "0.2.2-rc.5",
  fixesTools: true,
  guardsRoutes: true,
  prefersStoredCredentials: true,
  lacksWebRuntime: true,
  sendsTasksAsMessages: true,
}

const v023 = { ...v022, version: "0.2.3-alpha.3", hasRoots: true, isDesktop: true }

export const GENERATIONS = { "0.1.0": { version: "0.1.0-rc.8" }, "0.1.7": v017, "0.2.2": v022, "0.2.3": v023 }

/** The host that this run of the tests is for. */
export const HOST = GENERATIONS[process.env.SWITCHBOARD_HOST ?? "0.1.0"]

/** What stands for the host's login. */
export const COOKIES = { owner: "dsh-auth=owner", guest: "dsh-auth=share-viewer" }

import { expect, it } from "vitest"
import { maskSecrets, replaceSecrets, restoreMasked } from "../../src/domain/secrets.ts"
import { expand, mapFields } from "../../src/domain/variables.ts"

const args = (...words) => ({ command: "x", args: words })
const env = (variables) => ({ command: "x", env: variables })
const headers = (map) => ({ url: "https://a.example/mcp", headers: map })

it.each([
  [env({ GITHUB_TOKEN: "abc", apiKey: "def", 密码: "ghi" }), env({ GITHUB_TOKEN: "***", apiKey: "***", 密码: "***" })],
  [env({ DATABASE: "postgres://me:p@ss@db/x" }), env({ DATABASE: "postgres://me:***@db/x" })],
  [args("KEY=abc&region=${REGION}"), args("KEY=***&region=${REGION}")],
  [args("--token", "abc", "--api-key=def"), args("--token", "***", "--api-key=***")],
  [args("--header", "Authorization: Bearer abcdefgh"), args("--header", "Authorization: Bearer ***")],
  [headers({ Authorization: "Bearer abc", Cookie: "a=b" }), headers({ Authorization: "Bearer ***", Cookie: "***" })],
  [{ url: "https://a.example/mcp?key=abc&v=2" }, { url: "https://a.example/mcp?key=***&v=2" }],
  [{ url: "https://a.example/9f8e7d6c5b4a39281706f5e4d3c2b1a0/sse" }, { url: "https://a.example/***/sse" }],
])("masks %j, and puts it back after an edit", (config, masked) => {
  expect(maskSecrets(config)).toEqual(masked)
  expect(restoreMasked({ ...masked, description: "Edited" }, config)).toEqual({ ...config, description: "Edited" })
})

it.each([
  env({ TOKEN: "${TOKEN}", TOKEN_FILE: "token.txt", KEY: "~/keys/a.pem", AUTH: "false", MAX_TOKENS: "4096" }),
  headers({ Authorization: "Bearer {{env.TOKEN}}", "X-Request": "{{uuid}}" }),
  args("-y", "@scope/server-github", "--no-auth", "serve", "C:\\Users\\我\\项目"),
  args("-c", "token=$(curl$IFS-s) run"),
])("leaves %j as typed", (config) => {
  expect(maskSecrets(config)).toEqual(config)
})

const PEM = "-----BEGIN PRIVATE KEY-----\nMIIE\n-----END PRIVATE KEY-----"

it.each([
  [args("--password", "two words"), args("--password", "***")],
  [args("--password=a&b,c d"), args("--password=***")],
  [args("-e", "DB_PASSWORD=Pa$SW;0 rd"), args("-e", "DB_PASSWORD=***")],
  [args("--env=DB_PASSWORD=a&b;c", "-eTOKEN=a,b"), args("--env=DB_PASSWORD=***", "-eTOKEN=***")],
  [args("DB_PASSWORD=a&b;c", "server"), args("DB_PASSWORD=***", "server")],
  [args("Password=abc;Server=db"), args("Password=***;Server=db")],
  [args("PWD=abc;UID=me"), args("PWD=***;UID=me")],
  [args("--password", "key=a&b", "--token", "-Ab35"), args("--password", "***", "--token", "***")],
  [args("-s", "kQxWbNfTzRcVyHdLmPsGjUaEoIw7BnXc"), args("-s", "***")],
  [env({ A: "Server=h; Password=a b&c;Port=1" }), env({ A: "Server=h; Password=***;Port=1" })],
  [env({ A: "Server=h;Pwd=a b", B: "Pwd=a b;User Id=me" }), env({ A: "Server=h;Pwd=***", B: "Pwd=***;User Id=me" })],
  [env({ MYSQL_PW: "a", APPCODE: "b", 授权码: "c" }), env({ MYSQL_PW: "***", APPCODE: "***", 授权码: "***" })],
  [args("-H", "Cookie: a=1; sid=2"), args("-H", "Cookie: ***")],
  [args("--auth-header", "Basic dTpw"), args("--auth-header", "Basic ***")],
  [args("/c", "npx x --token abc --port 1"), args("/c", "npx x --token *** --port 1")],
  [args("--config", String.raw`"{\"apiKey\":\"a b\"}"`), args("--config", String.raw`"{\"apiKey\":\"***\"}"`)],
  [args("root:abc@tcp(db:3306)/x", "数据库密码=abc"), args("root:***@tcp(db:3306)/x", "数据库密码=***")],
  [args("jdbc:oracle:thin:me/abc@db:1521/x"), args("jdbc:oracle:thin:me/***@db:1521/x")],
  [args("postgres://me:a/b@db/x", "redis://:1#a@db"), args("postgres://me:***@db/x", "redis://:***@db")],
  [args("https://x-access-token:abc@git.example/a"), args("https://x-access-token:***@git.example/a")],
  [env({ APPKEY: "a", API_KEYS: "b,c", 秘钥: "d" }), env({ APPKEY: "***", API_KEYS: "***", 秘钥: "***" })],
  [env({ SIGNER: PEM, DB: "password='a b' host=x" }), env({ SIGNER: "***", DB: "password='***' host=x" })],
  [env({ FEISHU_WEBHOOK_URL: "https://a.example/hook/1-2" }), env({ FEISHU_WEBHOOK_URL: "***" })],
  [env({ TOKEN: "${T:-abc}", A: "${API_KEY:-abc}" }), env({ TOKEN: "${T:-***}", A: "${API_KEY:-***}" })],
])("hides the whole credential in %j, and a variable in its place gives the same entry", (config, masked) => {
  expect(maskSecrets(config)).toEqual(masked)
  const vault = new Map()
  const stored = replaceSecrets(config, (secret) => `\${V${vault.set(`V${vault.size}`, secret).size - 1}}`)
  const expanded = (entry) => mapFields(entry, (text) => expand(text, {}, vault, expect.unreachable))
  expect(expanded(stored)).toEqual(expanded(config))
  expect(maskSecrets(stored)).toEqual(stored)
})

const COMMIT = "9f8e7d6c5b4a39281706f5e4d3c2b1a09f8e7d6c"

it.each([
  env({ MAX_TOKEN: "4096", TOKEN_EXPIRY: "3600", JIRA_PROJECT_KEY: "PROJ", AUTH_USER: "bob", AUTH0_DOMAIN: "a.b" }),
  env({ CREDENTIALS: "secrets/sa.json", SSH_KEY: "%USERPROFILE%\\.ssh\\id", KEY: "\\\\nas\\a", PWD: "/项目" }),
  env({ TOKEN: "$MY_TOKEN", KEY: "%MY_KEY%", SECRET: "{file:~/a}", PORT: "${PORT:-8080}" }),
  env({ API_KEY: "<your-api-key>", TOKEN: "YOUR_API_TOKEN", KEY: "你的密钥" }),
  env({ NOTION_DATABASE_ID: COMMIT.slice(8), AUTH: "https://login.example/x" }),
  args("--auth", "oauth", "--skip-auth", "@scope/pkg", "mcp-jwt==1.2.0", "ghcr.io/acme/auth:edge", "mcp-auth:1.2"),
  args("--auth", "-v", "--tool", "getUserAccountBalanceByIdAndDate", "MODE=a&b"),
  args("--with", "google_auth==2.30.0", "--pw-browser", "firefox", "--auth", "-p3000"),
  env({ PW_BROWSER: "chromium", WHATSAPP_CODE: "86", APP_CODE_ROOT: "src" }),
  args("--rev", COMMIT, `https://github.com/a/b/archive/${COMMIT}/x.zip`),
  { url: "http://auth-gateway:8080/mcp" },
  args("http://localhost:3000/@scope/x", "http://[::1]:3000/@scope/x"),
])("does not take %j for a credential", (config) => {
  expect(maskSecrets(config)).toEqual(config)
})

it.each([
  args("-c", 'API_KEY=$API_KEY exec x --header "Authorization: Bearer $TOKEN"'),
  args("-c", "token=x|./other"),
  args("-c", "token='./other --now'; $token"),
  args("-e", "token=require(process.argv[1])"),
  args("/c", "x", "--token", "a && other"),
  { command: "a1b2c3d4e5f6a7b8c9d0e1f2a3b4" },
  { url: "https://real.example:443?@shown.example/mcp" },
])("does not hide what %j would run or reach", (config) => {
  expect(maskSecrets(config)).toEqual(config)
})

const UUID = "3f9a1c2e-7b4d-4e8a-9c1f-5d2b8e6a0c47"
const npx = (...words) => ({ command: "npx", args: words })
const url = (tail) => ({ url: `https://a.example${tail}` })

it.each([
  [
    headers({ "X-Access-Code": "open sesame", "X-Pin": "4839", "X-Thing": "Summer2024" }),
    headers({ "X-Access-Code": "***", "X-Pin": "***", "X-Thing": "***" }),
  ],
  [
    env({ A: "hunter2", B: "483920", C: "P@ssw0rd", D: "wide-green-river-stone" }),
    env({ A: "***", B: "***", C: "***", D: "***" }),
  ],
  [
    env({ A: UUID, B: "5d2b8e6a0c", LOG_LEVEL: "xK9mQ2vL7p", D: "zqxkvbtrwplm" }),
    env({ A: "***", B: "***", LOG_LEVEL: "***", D: "***" }),
  ],
  [env({ KEY: "/k3y/Qm9vL2Jhcg+abc123DEF456ghi=", A: "a1/Qm9vL2JhcgXy7z" }), env({ KEY: "***", A: "***" })],
  [args("-u", "root", "-p", "letmein", "-P", "3306"), args("-u", "root", "-p", "***", "-P", "3306")],
  [npx("-y", "mysql-mcp", "-p", "123456"), npx("-y", "mysql-mcp", "-p", "***")],
  [args("-pSecret1", "-u", "me:letmein", "me:letmein@db:5432"), args("-p***", "-u", "me:***", "me:***@db:5432")],
  [args("s3cr3tpw", "--thing=admin123", "-e", "A=Tr0ub4dor"), args("***", "--thing=***", "-e", "A=***")],
  [url(`/u/${UUID}/sse`), url("/u/***/sse")],
  [url("/5d2b8e6a0c473f/sse?v=2&c=Ab3dEf9#9f8e7d6c5b"), url("/***/sse?v=2&c=***#***")],
  [{ url: `${"${BASE}"}/${UUID}/mcp` }, { url: "${BASE}/***/mcp" }],
  [npx("mcp-remote", `https://a.example/s/${UUID}`), npx("mcp-remote", "https://a.example/s/***")],
  [args("-c", `serve --at https://a.example/${UUID} x7Kp2mQ9zL4w`), args("-c", "serve --at https://a.example/*** ***")],
  [env({ A: `{"user":"me","thing":"${UUID}"}` }), env({ A: '{"user":"me","thing":"***"}' })],
])("takes what is in doubt in %j for a secret", (config, masked) => {
  expect(maskSecrets(config)).toEqual(masked)
  expect(restoreMasked(masked, config)).toEqual(config)
  const vault = new Map()
  const stored = replaceSecrets(config, (secret) => `\${V${vault.set(`V${vault.size}`, secret).size - 1}}`)
  expect(mapFields(stored, (text) => text.replace(/\$\{(V\d+)\}/g, (_, name) => vault.get(name)))).toEqual(config)
  expect(maskSecrets(stored)).toEqual(stored)
})

it.each([
  env({
    LOG_LEVEL: "debug",
    REGION: "us-east-1",
    NODE_ENV: "production",
    TZ: "Asia/Shanghai",
    LANG: "zh_CN.UTF-8",
    A: "utf8mb4",
  }),
  env({
    MODEL: "Qwen2.5-72B-Instruct",
    A: "gpt-4o-mini",
    B: "python3",
    C: "60000",
    STOCK_CODE: "600519",
    D: "repos,issues",
  }),
  env({
    A: "me@example.com",
    B: "db1.internal:5432",
    C: "192.168.1.20",
    D: "2025-06-18",
    E: "模拟盘",
    PROJECT_ID: UUID,
  }),
  headers({
    "Accept-Language": "zh-CN,zh;q=0.9",
    Accept: "application/json",
    "X-Team": "red",
    "User-Agent": "Mozilla/5.0 (X11)",
  }),
  npx("-y", "-p", "typescript", "-p", "@scope/tool2@1.2.3", "h5p2md", "-p", "8080", "--viewport=1280x720", "**/*.md"),
  args("run", "-i", "--rm", "-p", "127.0.0.1:8080:80", "-v", "/tmp/run-Bn9h2W:/data", `mcp/neo4j@sha256:${COMMIT}`),
  args(
    "--from",
    `git+https://github.com/a/b@${COMMIT}`,
    "--python",
    "3.12",
    "-m",
    "mcp_server_k8s",
    "log4j2",
    "x86_64",
  ),
  args("-Xmx512m", "-jar", "build/libs/Server2-1.0.jar", "github:a/b#9f8e7d6", "npm:pkg@latest", "--timeout", "123456"),
  url("/api/v1beta1/mcp?toolsets=repos%2Cissues&dir=%2Fdata%2Ffiles&read_only=true&version=2025-06-18"),
  url("/@scope/context7/%E5%A4%A9%E6%B0%94/mcp"),
])("keeps what is plainly ordinary in %j", (config) => {
  expect(maskSecrets(config)).toEqual(config)
})

it("masks a value of the vault wherever it stands, and leaves what the user has marked as no secret", () => {
  const config = {
    command: "/opt/open-sesame/run",
    args: ["latest", "--mode=test", "--token", "a-open-sesame-b", "-p", "staging"],
    env: { A: "${B:-open-sesame}", C: "hunter2" },
    cwd: "test/data",
    description: "Say open-sesame",
    notSecret: ["-p", "C"],
  }
  const known = ["open-sesame", "test"]
  const masked = maskSecrets(config, known)
  expect(masked).toEqual({
    ...config,
    command: "/opt/***/run",
    args: ["latest", "--mode=***", "--token", "***", "-p", "staging"],
    env: { A: "${B:-***}", C: "hunter2" },
    cwd: "***/data",
    description: "Say ***",
  })
  expect(restoreMasked(masked, config, known)).toEqual(config)
})

import { randomUUID } from "node:crypto"
import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  IssuerMismatchError,
  type extractWWWAuthenticateParams,
  type FetchLike,
  isHttpsUrl,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
  type StoredOAuthClientInformation,
} from "@modelcontextprotocol/client"
import type { OAuthSettings } from "../../../domain/entry.ts"
import { invalid } from "../../../domain/errors.ts"
import { loginReason } from "../../../domain/reasons/login.ts"
import { conceal, tokensToKeep } from "./authorization-server.ts"
import { withStandardResponses } from "./quirks.ts"
import type { StoredLogin } from "./stored-login.ts"

export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>

export interface FlowOptions {
  readonly serverUrl: string
  readonly settings: OAuthSettings
  readonly previous: StoredLogin
  readonly challenge: Challenge
  readonly fetchFn: FetchLike
  /** None for client credentials. */
  readonly redirectUrl?: string
}

/** The client that the entry names, unless it names a metadata document, which a server may not support. */
export const registeredClient = ({ clientId, clientSecret }: OAuthSettings): string | undefined =>
  isHttpsUrl(clientId) && !clientSecret ? undefined : clientId

/** A 2025-03-26 server has no resource metadata to name its issuer, so any issuer on its own origin will do. */
async function discover(serverUrl: string, options: Parameters<typeof discoverOAuthServerInfo>[1]) {
  try {
    return await discoverOAuthServerInfo(serverUrl, options)
  } catch (error) {
    if (!(error instanceof IssuerMismatchError)) throw error
    const found = await discoverOAuthServerInfo(serverUrl, { ...options, skipIssuerMetadataValidation: true })
    const issuer = URL.parse(found.authorizationServerMetadata?.issuer ?? "")
    if (found.resourceMetadata || issuer?.origin !== new URL(serverUrl).origin) throw error
    return found
  }
}

/** One run of the SDK's OAuth flow. It is held in memory, so a login that fails leaves the earlier one as it was. */
export class Flow {
  readonly state = randomUUID()
  readonly #options: FlowOptions
  readonly #provider: OAuthClientProvider
  readonly #scope: string | undefined
  #client: StoredOAuthClientInformation | undefined
  #tokens: OAuthTokens | undefined
  #resource: string | undefined
  #verifier = ""
  discovery: OAuthDiscoveryState | undefined
  authorizationUrl: URL | undefined

  constructor(options: FlowOptions) {
    const { settings, previous, challenge, redirectUrl } = options
    const { resource } = settings
    const needed = settings.scopes?.length ? settings.scopes.join(" ") : challenge.scope
    this.#options = options
    // A step-up keeps what was granted before.
    this.#scope = previous.wantedScope
      ? computeScopeUnion(needed, previous.tokens?.scope, previous.wantedScope)
      : needed
    this.#provider = {
      redirectUrl,
      clientMetadataUrl: registeredClient(settings) ? undefined : settings.clientId,
      clientMetadata: {
        client_name: "DSH MCP Switchboard",
        redirect_uris: redirectUrl ? [redirectUrl] : [],
        grant_types: redirectUrl ? ["authorization_code", "refresh_token"] : ["client_credentials"],
        ...(redirectUrl && { response_types: ["code"] }),
      },
      sdkLogger: {},
      state: () => this.state,
      clientInformation: (context) => (this.#client ??= this.#registered(context?.issuer)),
      saveClientInformation: (client) => void (this.#client = client),
      tokens: () => undefined,
      saveTokens: (tokens) => void (this.#tokens = tokens),
      codeVerifier: () => this.#verifier,
      saveCodeVerifier: (verifier) => void (this.#verifier = verifier),
      discoveryState: () => this.discovery,
      saveDiscoveryState: (discovery) => void (this.discovery = discovery),
      saveResourceUrl: (url) => void (this.#resource = url),
      redirectToAuthorization: (url) => {
        if (resource) url.searchParams.set("resource", resource)
        this.authorizationUrl = url
      },
      // The SDK would take the entry's resource only as a URL, which it normalises, so we add that ourselves.
      ...(resource !== undefined && { validateResourceURL: async () => undefined }),
      ...(!redirectUrl && {
        prepareTokenRequest: (scope) =>
          new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
      }),
    }
  }

  /** Gives the login once there are tokens: at once for client credentials, else when called with the code. */
  async advance(callback?: { authorizationCode: string; iss: string | undefined }): Promise<StoredLogin | undefined> {
    const { serverUrl, settings, previous, challenge, redirectUrl } = this.#options
    const fetchFn = withStandardResponses((url, init) => {
      // Only a token request has a form for its body.
      if (settings.resource && init?.body instanceof URLSearchParams) init.body.set("resource", settings.resource)
      return this.#options.fetchFn(url, init)
    })
    if (!redirectUrl && !(settings.clientId && settings.clientSecret)) throw invalid(loginReason("needsClient"))
    const resourceMetadataUrl = challenge.resourceMetadataUrl ?? URL.parse(previous.metadataUrl ?? "") ?? undefined
    this.discovery ??= await discover(serverUrl, { resourceMetadataUrl, fetchFn })
    await auth(this.#provider, { serverUrl, resourceMetadataUrl, scope: this.#scope, fetchFn, ...callback })
    if (!this.#tokens || !this.#client || !this.discovery) return undefined
    const { authorizationServerUrl, authorizationServerMetadata: metadata } = this.discovery
    const { client_id, client_secret } = this.#client
    const method = "token_endpoint_auth_method" in this.#client ? this.#client.token_endpoint_auth_method : undefined
    const revocation = metadata && "revocation_endpoint" in metadata ? metadata.revocation_endpoint : undefined
    return {
      tokens: tokensToKeep(this.#tokens, this.authorizationUrl?.searchParams.get("scope") ?? this.#scope),
      grant: {
        issuer: metadata?.issuer ?? authorizationServerUrl,
        tokenEndpoint: metadata?.token_endpoint ?? new URL("/token", authorizationServerUrl).href,
        revocationEndpoint: typeof revocation === "string" ? revocation : undefined,
        authMethods: metadata?.token_endpoint_auth_methods_supported ?? [],
        resource: settings.resource || this.#resource,
        client: { client_id, client_secret: conceal(client_secret), token_endpoint_auth_method: method },
      },
      wantedScope: previous.wantedScope,
      metadataUrl: resourceMetadataUrl?.href,
    }
  }

  /** A registered client's secret stays with the authorization server that first accepted it. */
  #registered(issuer: string | undefined): StoredOAuthClientInformation | undefined {
    const { settings, previous } = this.#options
    const client_id = registeredClient(settings)
    if (!client_id) return undefined
    if (previous.grant?.client.client_id === client_id && previous.grant.issuer !== issuer) {
      throw invalid(loginReason("newIssuer"))
    }
    return { client_id, client_secret: settings.clientSecret, issuer }
  }
}

import { onAbort } from '@terno/internal/abort';
import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { OAuthSettings } from '../config/entry.js';
import type { RemoteEndpoint } from '../config/resolve-server.js';
import { reach } from '../transport/http-transport.js';
import {
  auth,
  createPrivateKeyJwtAuth,
  discoverAuthorizationServerMetadata,
  type FetchLike,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  SILENT_LOGGER,
} from '../transport/sdk.js';
import type { Login } from './token-store.js';

const REQUEST_TIMEOUT_MS = 15_000;
const REFUSALS = ['invalid_grant', 'invalid_client', 'unauthorized_client', 'invalid_token', 'invalid_request'];

/** What a server's 401 or 403 asks for. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}

/** The user's part of a login. */
export interface Consent {
  redirectUrl: string;
  state: string;
  /** Sends the user to `url`, and resolves to what comes back. */
  ask(url: URL, issuer: string): Promise<{ authorizationCode: string; iss?: string }>;
}

interface Flow {
  discovery?: OAuthDiscoveryState;
  registered?: OAuthClientInformationMixed;
  verifier?: string;
  consentUrl?: URL;
  tokens?: OAuthTokens;
}

/** Gets tokens afresh: through the user's `consent`, or without it by the client credentials grant. */
export async function obtainTokens(
  { url: serverUrl, oauth }: RemoteEndpoint,
  challenge: Challenge,
  options: { consent?: Consent; signal?: AbortSignal },
): Promise<Login> {
  const { consent, signal } = options;
  const configured = configuredClient(oauth);
  // The SDK hands the steps' outcomes to a provider. Ours holds them in memory until the whole login has succeeded.
  const flow: Flow = {};
  const keep = (step: Flow): void => void Object.assign(flow, step);
  const scope = challenge.scope || undefined;
  const provider: OAuthClientProvider = {
    sdkLogger: SILENT_LOGGER,
    redirectUrl: consent?.redirectUrl,
    clientMetadataUrl: oauth.clientMetadataUrl,
    clientMetadata: {
      client_name: 'Terno',
      application_type: 'native',
      redirect_uris: consent ? [consent.redirectUrl] : [],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    addClientAuthentication: keyAuthentication(oauth),
    clientInformation: () => configured ?? flow.registered,
    saveClientInformation: configured ? undefined : (registered) => keep({ registered }),
    discoveryState: () => flow.discovery,
    saveDiscoveryState: (discovery) => keep({ discovery: withOwnIssuer(discovery) }),
    tokens: () => undefined,
    saveTokens: (tokens) => keep({ tokens }),
    state: () => consent?.state ?? '',
    codeVerifier: () => flow.verifier ?? '',
    saveCodeVerifier: (verifier) => keep({ verifier }),
    redirectToAuthorization: (consentUrl) => keep({ consentUrl }),
    prepareTokenRequest: consent
      ? undefined
      : () => new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }),
  };

  const { resourceMetadataUrl } = challenge;
  const request = {
    serverUrl,
    resourceMetadataUrl,
    scope,
    fetchFn: oauthFetch(signal),
    skipIssuerMetadataValidation: true,
  };
  await auth(provider, request).catch(explain);
  const { consentUrl, discovery } = flow;
  if (consent && consentUrl) {
    requireSecure(consentUrl);
    const issuer = discovery?.authorizationServerMetadata?.issuer ?? discovery?.authorizationServerUrl ?? '';
    await auth(provider, { ...request, ...(await consent.ask(consentUrl, issuer)) }).catch(explain);
  }
  const { tokens, registered } = flow;
  if (!tokens || !discovery) throw new TernoError('authentication', 'The login gave no token. Try again.');
  return {
    issuer: discovery.authorizationServerUrl,
    resource: discovery.resourceMetadata?.resource,
    client: registered,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    scopes: scopesIn(tokens.scope ?? consentUrl?.searchParams.get('scope') ?? scope),
  };
}

/** A login whose refresh token is refused comes back without it. Any other failure throws, and loses nothing. */
export async function refreshTokens({ oauth }: RemoteEndpoint, login: Login): Promise<Login> {
  const clientInformation = login.client ?? configuredClient(oauth);
  if (!login.refreshToken || !clientInformation) return login;
  // No abort signal: the server may already have replaced the refresh token, and the new one must be saved.
  const fetchFn = oauthFetch();
  try {
    // The issuer was settled at the login.
    const tokens = await refreshAuthorization(login.issuer, {
      metadata: await discoverAuthorizationServerMetadata(login.issuer, { fetchFn, skipIssuerValidation: true }),
      clientInformation,
      refreshToken: login.refreshToken,
      resource: login.resource,
      addClientAuthentication: keyAuthentication(oauth),
      fetchFn,
    });
    return { ...login, accessToken: tokens.access_token, refreshToken: tokens.refresh_token };
  } catch (error) {
    if (error instanceof OAuthError && REFUSALS.includes(error.code)) return { ...login, refreshToken: undefined };
    return explain(error);
  }
}

export function scopesIn(...texts: (string | null | undefined)[]): string[] {
  return [...new Set(texts.join(' ').split(/\s+/).filter(Boolean))];
}

/** Codes, secrets and tokens cross a network only under TLS. */
export function requireSecure(url: URL): void {
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url.protocol === 'https:' || (url.protocol === 'http:' && loopback)) return;
  throw new TernoError('configuration', `OAuth needs https://, but this login would use ${url.protocol}//${url.host}.`);
}

/** A server may not pose as another, whose codes it would get. The SDK's check also refuses another path, which is common. */
function withOwnIssuer(discovery: OAuthDiscoveryState): OAuthDiscoveryState {
  const { origin } = new URL(discovery.authorizationServerUrl);
  const issuer = discovery.authorizationServerMetadata?.issuer ?? origin;
  if (URL.canParse(issuer) && new URL(issuer).origin === origin) return discovery;
  throw new TernoError(
    'authentication',
    `Its authorization server at ${origin} claims to be ${headOf(issuer, 200)}, so it was not used. Tell its author, or put a token in "headers".`,
  );
}

function configuredClient({ clientId, clientSecret, issuer }: OAuthSettings): OAuthClientInformationMixed | undefined {
  return clientId ? { client_id: clientId, client_secret: clientSecret, issuer } : undefined;
}

function keyAuthentication(oauth: OAuthSettings): OAuthClientProvider['addClientAuthentication'] {
  const { clientId, privateKey, algorithm } = oauth;
  if (!clientId || !privateKey) return undefined;
  return createPrivateKeyJwtAuth({ issuer: clientId, subject: clientId, privateKey, alg: algorithm });
}

/** It carries none of the entry's headers: they are for the MCP server alone. */
function oauthFetch(signal?: AbortSignal): FetchLike {
  return async (url, init) => {
    requireSecure(new URL(url));
    const limit = new AbortController();
    onAbort(AbortSignal.timeout(REQUEST_TIMEOUT_MS), () => limit.abort(new Error(`${new URL(url).origin} is silent`)));
    const release = onAbort(signal, () => limit.abort());
    return reach(url, { ...init, signal: limit.signal }).finally(release);
  };
}

function explain(error: unknown): never {
  if (error instanceof TernoError) throw error;
  const reason = error instanceof OAuthError ? `${error.code} ${error.message}`.trim() : messageOf(error);
  throw new TernoError(
    'provider_error',
    `OAuth failed: ${headOf(reason, 300)}. Check its "oauth" settings: it may need a "clientId", or a token in "headers".`,
  );
}

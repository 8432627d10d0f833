import { shellQuote } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { RemoteEndpoint, ResolvedServer } from '../config/resolve-server.js';
import type { Authorize } from '../transport/http-transport.js';
import { extractWWWAuthenticateParams } from '../transport/sdk.js';
import { type Challenge, obtainTokens, refreshTokens, requireSecure, scopesIn } from './grants.js';
import type { TokenStore } from './token-store.js';

/** A token from another process may itself have expired, so one renewal isn't always enough. */
const MAX_RENEWALS = 2;

/** Authorizes requests with what is stored, and never opens a browser: only `login` does. */
export function authorizerFor(server: ResolvedServer, store: TokenStore | undefined, signal: AbortSignal): Authorize {
  const { endpoint } = server;
  if (endpoint.kind === 'local' || endpoint.headers.has('authorization')) return (send) => send();
  const asProgram = endpoint.oauth.grant === 'client_credentials';
  let token: string | undefined;
  let renewing: Promise<string | undefined> | undefined;

  const renew = async (challenge: Challenge, status: number, refused?: string): Promise<string | undefined> => {
    requireSecure(endpoint.url);
    if (!asProgram) return store && renewStored(store, endpoint, { challenge, status, refused });
    const scope = scopesIn(...endpoint.oauth.scopes, challenge.scope).join(' ');
    return (await obtainTokens(endpoint, { ...challenge, scope }, { signal })).accessToken;
  };

  return async (send) => {
    // A store that can't be read matters only once the server asks for a token, and is reported then.
    if (!asProgram) token ??= (await store?.get(endpoint.url).catch(() => undefined))?.accessToken;
    for (let renewals = 0; ; renewals++) {
      const sent = token;
      if (sent) server.hide(sent);
      const response = await send(sent);
      const challenge = challengeIn(response);
      if (!challenge) return response;
      await response.body?.cancel();
      if (token === sent && renewals < MAX_RENEWALS) {
        renewing ??= renew(challenge, response.status, sent).finally(() => {
          renewing = undefined;
        });
        token = await renewing;
      }
      if (token !== undefined && token !== sent && renewals < MAX_RENEWALS) continue;
      if (asProgram) throw new TernoError('configuration', 'It refused the client\'s token. Check its "oauth" scopes.');
      const need = response.status === 403 ? `more permission (${challenge.scope ?? 'unnamed'})` : 'a login';
      const name = /^\w[\w.-]*$/.test(server.name) ? server.name : shellQuote(server.name);
      const advice = store ? `Run: terno mcp login ${name}` : 'Call login(), and give mcp() the same tokenFile.';
      const doubt = [...endpoint.headers].length > 0 ? ', or the key in its "headers" is wrong' : '';
      throw new TernoError('authentication', `It needs ${need}${doubt}. ${advice}`);
    }
  };
}

export function challengeIn(response: Response): Challenge | undefined {
  if (response.status !== 401 && response.status !== 403) return undefined;
  const { error, ...challenge } = extractWWWAuthenticateParams(response);
  return response.status === 401 || error === 'insufficient_scope' ? challenge : undefined;
}

async function renewStored(
  store: TokenStore,
  endpoint: RemoteEndpoint,
  { challenge, status, refused }: { challenge: Challenge; status: number; refused?: string },
): Promise<string | undefined> {
  if (!(await store.get(endpoint.url))) return undefined;
  const renewed = await store.update(endpoint.url, async (login) => {
    // Another process has logged in, logged out or refreshed since we read it.
    if (!login || login.accessToken !== refused) return login;
    // A refresh can't widen a token, so the scope is kept for the next login.
    if (status === 403) return { ...login, scopes: scopesIn(...login.scopes, challenge.scope) };
    return refreshTokens(endpoint, login);
  });
  return renewed?.accessToken;
}

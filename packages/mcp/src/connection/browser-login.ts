import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import type { RemoteEndpoint, ResolvedServer } from '../config/resolve-server.js';
import { challengeIn } from '../oauth/authorizer.js';
import { listenForConsent } from '../oauth/browser-consent.js';
import { type Challenge, obtainTokens, requireSecure, scopesIn } from '../oauth/grants.js';
import type { TokenStore } from '../oauth/token-store.js';
import { Connection, type ConnectionSettings } from './connection.js';

/** An earlier login stays in place until the new one has succeeded. */
export async function loginWithBrowser(
  server: ResolvedServer & { endpoint: RemoteEndpoint },
  settings: ConnectionSettings & { tokens: TokenStore },
  { openUrl, signal }: { openUrl(url: string): unknown; signal?: AbortSignal },
): Promise<void> {
  const { endpoint } = server;
  requireSecure(endpoint.url);
  const earlier = await settings.tokens.get(endpoint.url);
  const challenge = await provoke(server, settings, signal);
  const scope = scopesIn(...endpoint.oauth.scopes, ...(earlier?.scopes ?? []), challenge?.scope).join(' ');
  const consent = await listenForConsent({ port: endpoint.oauth.callbackPort, openUrl, signal });
  try {
    const login = await obtainTokens(endpoint, { ...challenge, scope }, { consent, signal });
    await settings.tokens.update(endpoint.url, async () => login);
  } catch (error) {
    throwIfAborted(signal);
    // Some servers let anyone in and ask only at a call, which is why the login was tried all the same.
    if (challenge || (error as TernoError).code !== 'provider_error') throw error;
    throw new TernoError('configuration', `It connects without a login. ${(error as TernoError).message}`);
  } finally {
    consent.close();
  }
}

/** Connects with no token, to hear what the server asks for. */
async function provoke(
  server: ResolvedServer,
  settings: ConnectionSettings,
  signal?: AbortSignal,
): Promise<Challenge | undefined> {
  let challenge: Challenge | undefined;
  const connection = new Connection(server, settings, async (send) => {
    const response = await send();
    challenge ??= challengeIn(response);
    return response;
  });
  const release = onAbort(signal, () => void connection.close());
  try {
    await connection.start();
  } catch (error) {
    if (!challenge) throw error;
  } finally {
    release();
    await connection.close();
  }
  return challenge;
}

import { TernoError } from '@terno/protocol';
import { type RemoteEndpoint, type ResolvedServer, resolveServer } from './config/resolve-server.js';
import { TokenStore } from './oauth/token-store.js';
import { type McpOptions, settingsOf, timeoutsOf } from './options.js';
import { serverError } from './server-error.js';

export interface McpLoginOptions extends McpOptions {
  tokenFile: string;
  /** Shows the user the page on which to agree, or opens it in a browser. */
  openUrl(url: string): unknown;
  signal?: AbortSignal;
}

/** Logs in to one of `servers` through the user's browser. Agents that are already connected pick the tokens up. */
export function login(name: string, options: McpLoginOptions): Promise<void> {
  return withRemoteServer(name, options, async (server) => {
    if (server.endpoint.headers.has('authorization')) {
      throw new TernoError('configuration', 'Its entry has an Authorization header. Remove that to log in instead.');
    }
    if (server.endpoint.oauth.grant === 'client_credentials') {
      throw new TernoError('configuration', 'It uses client credentials, which need no login.');
    }
    const { loginWithBrowser } = await import('./connection/browser-login.js');
    const settings = { ...timeoutsOf(server, settingsOf(options)), tokens: new TokenStore(options.tokenFile) };
    await loginWithBrowser(server, settings, options);
  });
}

/** Forgets the tokens of one of `servers`, and says whether there were any. */
export function logout(name: string, options: McpOptions & { tokenFile: string }): Promise<boolean> {
  return withRemoteServer(name, options, async ({ endpoint }) => {
    const store = new TokenStore(options.tokenFile);
    if (!(await store.get(endpoint.url))) return false;
    await store.update(endpoint.url, async () => undefined);
    return true;
  });
}

async function withRemoteServer<Value>(
  name: string,
  options: McpOptions,
  use: (server: ResolvedServer & { endpoint: RemoteEndpoint }) => Promise<Value>,
): Promise<Value> {
  let server: ResolvedServer | undefined;
  try {
    if (!Object.hasOwn(options.servers, name)) {
      const names = Object.keys(options.servers).join(', ') || 'none';
      throw new TernoError('configuration', `No server has that name. Configured: ${names}.`);
    }
    server = resolveServer(name, options.servers[name], options);
    const { endpoint } = server;
    if (endpoint.kind === 'local') {
      throw new TernoError('configuration', 'It runs here, so it has no login. Give it credentials through "env".');
    }
    return await use({ ...server, endpoint });
  } catch (error) {
    throw serverError(name, error, server);
  }
}

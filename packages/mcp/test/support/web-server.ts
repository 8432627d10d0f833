import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export async function listen(handler) {
  const server = createServer(async (request, response) => {
    const json = (status, value, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    handler({ request, response, json, body: await text(request), url: new URL(request.url, origin) });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { origin, stop };
}

/** A streamable HTTP server with one tool, `work`. `intercept` may answer a request in its place. */
export async function webServer(intercept = (_exchange) => false) {
  const sessions = new Set<string>();
  const seen = { calls: 0, headers: [] };
  const { origin, stop } = await listen((exchange) => {
    const { request, json, body } = exchange;
    const { id, method, params } = JSON.parse(body || '{}');
    seen.headers.push(request.headers);
    if (intercept({ ...exchange, method, id })) return;
    const answer = (result, headers) => json(200, { jsonrpc: '2.0', id, result }, headers);
    if (method === 'initialize') {
      const session = randomUUID();
      sessions.add(session);
      const serverInfo = { name: 'web', version: '1' };
      const result = { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
      return answer(result, { 'mcp-session-id': session });
    }
    if (request.method === 'GET') return json(405, {});
    if (!sessions.has(request.headers['mcp-session-id'])) return json(404, {});
    if (request.method === 'DELETE') return json(200, sessions.delete(request.headers['mcp-session-id']));
    if (id === undefined) return json(202, {});
    if (method === 'tools/list') return answer({ tools: [{ name: 'work', inputSchema: { type: 'object' } }] });
    answer(method === 'tools/call' ? { content: [{ type: 'text', text: `call ${++seen.calls}` }] } : {});
  });
  return { url: `${origin}/mcp`, origin, stop, sessions, seen };
}

/** The same behind an authorization server of its own, which checks PKCE and replaces a refresh token at each use. */
export async function protectedServer() {
  const state = { access: new Map(), refresh: new Map(), refreshes: 0, down: false, callScope: 'read', headers: [] };
  const codes = new Map();
  const authority = await listen(({ request, response, json, body, url }) => {
    state.headers.push(request.headers);
    const { origin, pathname, searchParams: query } = url;
    if (pathname === '/register') return json(201, { ...JSON.parse(body), client_id: 'registered' });
    if (pathname === '/authorize') {
      const code = randomUUID();
      codes.set(code, query);
      const location = `${query.get('redirect_uri')}?code=${code}&state=${query.get('state')}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname !== '/token') {
      return json(200, {
        issuer: state.issuer ?? origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      });
    }
    if (state.down) return json(503, { error: 'temporarily_unavailable' });
    const form = new URLSearchParams(body);
    const proof = createHash('sha256')
      .update(`${form.get('code_verifier')}`)
      .digest('base64url');
    const asked = codes.get(form.get('code'));
    const scope =
      asked?.get('code_challenge') === proof ? asked.get('scope') : state.refresh.get(form.get('refresh_token'));
    if (!scope || form.get('resource') !== server.url) return json(400, { error: 'invalid_grant' });
    if (state.refresh.delete(form.get('refresh_token'))) state.refreshes++;
    const tokens = { token_type: 'Bearer', access_token: randomUUID(), refresh_token: randomUUID() };
    state.access.set(tokens.access_token, scope);
    state.refresh.set(tokens.refresh_token, scope);
    json(200, tokens);
  });
  const server = await webServer(({ request, json, url, method }) => {
    if (url.pathname.startsWith('/.well-known')) {
      return json(200, { resource: server.url, authorization_servers: [authority.origin] });
    }
    const scope = state.access.get(request.headers.authorization?.replace('Bearer ', ''));
    if (!scope) return json(401, {}, { 'www-authenticate': 'Bearer scope="read"' });
    if (method !== 'tools/call' || scope.split(' ').includes(state.callScope)) return false;
    return json(403, {}, { 'www-authenticate': `Bearer error="insufficient_scope", scope="${state.callScope}"` });
  });
  return { ...server, state };
}

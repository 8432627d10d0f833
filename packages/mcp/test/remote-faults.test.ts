import { readFileSync } from 'node:fs';
import { inspectServers } from '@terno/mcp';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startProxy } from '../../../test/support/proxy.js';
import { connect, pathOf } from './support/harness.js';
import { listen, webServer } from './support/web-server.js';

const problemOf = async (entry) => (await inspectServers({ servers: { s: entry } }))[0].problem;

describe('a remote server', () => {
  it('gets its headers and our version, and its session is ended at close', async () => {
    let client = { version: '' };
    const server = await webServer(({ method, body }) => {
      if (method === 'initialize') client = JSON.parse(body).params.clientInfo;
    });
    const entry = { type: 'http', url: server.url, headers: { Authorization: 'Bearer ${TOKEN:-none}' } };
    const { close } = await connect({ s: entry }, { env: { TOKEN: 'abc' } });
    expect(new Set(server.seen.headers.map((headers) => headers.authorization))).toEqual(new Set(['Bearer abc']));
    expect(client.version).toBe(JSON.parse(readFileSync(pathOf('../../package.json'), 'utf8')).version);
    await close();
    await expect.poll(() => server.sessions.size).toBe(0);
  });

  it('is reached through HTTP_PROXY', async () => {
    const proxy = await startProxy((await webServer()).origin);
    for (const [name, value] of Object.entries({ http_proxy: proxy.url, no_proxy: '', NO_PROXY: '' }))
      vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { call } = await connect({ s: { url: 'http://mcp.invalid/mcp' } });
    expect((await call('mcp__s__work')).text).toBe('call 1');
    expect(proxy.seen).toContain('POST http://mcp.invalid/mcp');
  });

  it('that forgot the session gets a new one, and each call once', async () => {
    const server = await webServer();
    const { call } = await connect({ s: { serverUrl: server.url } });
    server.sessions.clear();
    const replies = await Promise.all([1, 2, 3].map(() => call('mcp__s__work')));
    expect(replies.map(({ text }) => text).sort()).toEqual(['call 1', 'call 2', 'call 3']);
    expect(server.sessions.size).toBe(1);
  });

  it('that dies in the middle of its answer fails the call without waiting for the timeout', async () => {
    const server = await webServer(({ method, response }) => {
      if (method !== 'tools/call') return false;
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': working\n\n', () => server.stop());
      return true;
    });
    const { call, state } = await connect({ s: { url: server.url } });
    await expect(call('mcp__s__work')).rejects.toThrow('may have taken effect');
    await expect(call('mcp__s__work')).rejects.toThrow(/Can't reach http:\/\/127.0.0.1/);
    expect(state()).toBe('disconnected');
  });

  it('that answers 500 is not asked again', async () => {
    let calls = 0;
    const server = await webServer(({ method, json }) => method === 'tools/call' && json(500, `Oops ${++calls}`));
    const { call } = await connect({ s: { url: server.url } });
    await expect(call('mcp__s__work')).rejects.toThrow(/HTTP 500 \("Oops 1"\)/);
    expect(calls).toBe(1);
  });

  it('may not send a message of over 64 MB', async () => {
    const server = await webServer(
      ({ method, json }) => method === 'tools/call' && json(200, 'x'.repeat(65 * 2 ** 20)),
    );
    const { call } = await connect({ s: { url: server.url } });
    await expect(call('mcp__s__work')).rejects.toThrow('over 64 MB');
  });

  it('cannot pass its headers on to another origin', async () => {
    const other = await webServer();
    const { origin } = await listen(({ response }) => response.writeHead(307, { location: other.url }).end());
    expect(await problemOf({ url: origin, headers: { 'X-Key': 'secret' } })).toMatch(/HTTP 307/);
    expect(other.seen.headers).toEqual([]);
  });

  it.each([
    [401, 'application/json', '"key-123456 is wrong"', /refused access \(HTTP 401\)/],
    [404, 'text/html', '<h1>No key-123456 here</h1>', /HTTP 404 \(No \*\*\* here\). Check its "url"/],
    [200, 'text/html', '<h1>Welcome</h1>', /not valid MCP/],
    [200, 'application/json', '{"hello":1}', /not valid MCP/],
    [400, 'application/json', '{"jsonrpc":"2.0","id":0,"error":{"code":-32022,"message":"x"}}', /newer than/],
  ])('that answers %i %s is explained', async (status, type, body, message) => {
    const { origin } = await listen(({ response }) => response.writeHead(status, { 'content-type': type }).end(body));
    expect(await problemOf({ url: origin, headers: { Authorization: 'Bearer key-123456' } })).toMatch(message);
  });

  it.each(['http', 'sse'])('that never answers over %s is given up', async (transport) => {
    const { origin } = await listen(() => {});
    expect(await problemOf({ url: origin, transport, startupTimeoutMs: 100 })).toMatch(/not ready within/);
  });
});

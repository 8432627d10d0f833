import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspectServers, login, logout } from '@terno/mcp';
import { describe, expect, it } from 'vitest';
import { connect, faulty, pathOf, scratch } from './support/harness.js';
import { protectedServer } from './support/web-server.js';

/** The server's consent page agrees at once, so following its redirect is all that a browser would do. */
const agree = (url) => fetch(url);
const callback = (url, query) => {
  const asked = new URL(url).searchParams;
  return fetch(`${asked.get('redirect_uri')}?${new URLSearchParams({ state: asked.get('state'), ...query })}`);
};

async function setUp(entry = {}) {
  const server = await protectedServer();
  const options = { servers: { s: { url: server.url, ...entry } }, tokenFile: join(scratch(), 'tokens.json') };
  return {
    ...options,
    server,
    options,
    logIn: (openUrl = agree, rest = {}) => login('s', { ...options, openUrl, ...rest }),
    agent: () => connect(options.servers, options),
  };
}

describe('OAuth', () => {
  it.each(['http', 'sse'])('over %s names the command to run, and registers nothing unasked', async (transport) => {
    const { agent, server, tokenFile } = await setUp({ transport });
    const { warnings, state } = await agent();
    expect(warnings).toEqual(['MCP server "s" is not available. It needs a login. Run: terno mcp login s']);
    expect([state(), server.state.headers, existsSync(tokenFile)]).toEqual(['needs_login', [], false]);
  });

  it('logs in, keeps the tokens private, and logs out', async () => {
    const { agent, logIn, tokenFile, options, server } = await setUp({ headers: { 'X-Team': 'ours' } });
    await logIn();
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    expect((await (await agent()).call('mcp__s__work')).text).toBe('call 1');
    expect(server.state.headers.filter((headers) => headers['x-team'])).toEqual([]);
    expect([await logout('s', options), await logout('s', options)]).toEqual([true, false]);
    expect((await agent()).warnings).toEqual([expect.stringMatching(/needs a login, or the key in its "headers"/)]);
  });

  it('refuses an authorization server that poses as another', async () => {
    const { logIn, server, tokenFile } = await setUp();
    server.state.issuer = 'https://login.invalid';
    await expect(logIn()).rejects.toThrow('claims to be https://login.invalid');
    expect(existsSync(tokenFile)).toBe(false);
  });

  it('has the agent mask the token', async () => {
    const { agent, logIn, server } = await setUp();
    await logIn();
    const [token] = server.state.access.keys();
    expect((await agent()).secrets.scan(`Sent ${token}`)).toEqual([[5, 5 + token.length]]);
  });

  it('gives no token to another server of the same name', async () => {
    const { logIn, tokenFile } = await setUp();
    await logIn();
    const other = await protectedServer();
    await connect({ s: { url: other.url } }, { tokenFile });
    expect(other.seen.headers.map((headers) => headers.authorization)).toEqual([undefined]);
  });

  it('refreshes once for many calls and many agents', async () => {
    const { agent, logIn, server } = await setUp();
    await logIn();
    const agents = await Promise.all([agent(), agent(), agent()]);
    server.state.access.clear();
    await Promise.all([...agents, ...agents].map(({ call }) => call('mcp__s__work')));
    expect([server.state.refreshes, server.seen.calls]).toEqual([1, 6]);
  });

  it('keeps the login through an outage, and asks for another once it is revoked', async () => {
    const { agent, logIn, server } = await setUp();
    await logIn();
    const { call, state } = await agent();
    server.state.access.clear();
    server.state.down = true;
    await expect(call('mcp__s__work')).rejects.toThrow('temporarily_unavailable');
    server.state.down = false;
    await call('mcp__s__work');
    server.state.access.clear();
    server.state.refresh.clear();
    await expect(call('mcp__s__work')).rejects.toThrow('terno mcp login s');
    expect(state()).toBe('needs_login');
    await logIn();
    expect([(await call('mcp__s__work')).text, state()]).toEqual(['call 2', 'connected']);
  });

  it('adds a scope that a call demanded to the next login', async () => {
    const { agent, logIn, server } = await setUp();
    server.state.callScope = 'write';
    await logIn();
    const { call } = await agent();
    await expect(call('mcp__s__work')).rejects.toThrow(/more permission \(write\)/);
    await logIn();
    await call('mcp__s__work');
    expect([...server.state.access.values()]).toEqual(['read', 'read write']);
  });

  it("takes Cursor's client settings, and keeps their secret out of the store", async () => {
    const { logIn, tokenFile } = await setUp({ auth: { CLIENT_ID: 'mine', CLIENT_SECRET: 'my-secret' } });
    await logIn((url) => {
      expect(new URL(url).searchParams.get('client_id')).toBe('mine');
      return agree(url);
    });
    expect(readFileSync(tokenFile, 'utf8')).not.toContain('my-secret');
  });

  it('waits on past an answer with the wrong state', async () => {
    const { logIn, agent } = await setUp();
    await logIn(async (url) => {
      expect((await callback(url, { state: 'other', code: 'x' })).status).toBe(400);
      await agree(url);
    });
    expect((await agent()).state()).toBe('connected');
  });

  it('keeps the earlier login when a new one is refused, misdirected or aborted', async () => {
    const { logIn, tokenFile } = await setUp();
    await logIn();
    const before = readFileSync(tokenFile, 'utf8');
    await expect(logIn((url) => callback(url, { error: 'access_denied' }))).rejects.toThrow('access_denied');
    await expect(logIn((url) => callback(url, { code: 'x', iss: 'other' }))).rejects.toThrow('did not come from');
    const controller = new AbortController();
    await expect(logIn(() => controller.abort(), { signal: controller.signal })).rejects.toMatchObject({
      code: 'aborted',
    });
    expect(readFileSync(tokenFile, 'utf8')).toBe(before);
  });

  it('says so when there is nothing to log in to', async () => {
    const options = { servers: { local: faulty() }, tokenFile: join(scratch(), 't'), openUrl: agree };
    await expect(login('local', options)).rejects.toThrow('has no login');
    await expect(login('other', options)).rejects.toThrow('Configured: local');
  });
});

describe('the token file', () => {
  it('of format 1 opens, and its tokens are used', async () => {
    const { agent, server, tokenFile } = await setUp();
    const fixture = readFileSync(pathOf('../fixtures/tokens-v1.json'), 'utf8');
    writeFileSync(tokenFile, fixture.replaceAll('http://127.0.0.1:1', server.origin));
    server.state.access.set('fixture-access', 'read');
    expect((await agent()).state()).toBe('connected');
  });

  it.each([
    ['{"version":2,"logins":[]}', /has format 2.*Upgrade/],
    ['{"version":1,"servers":{"a":secret', /is damaged/],
  ])('is refused, untouched, when it is %s', async (text, message) => {
    const { logIn, options, tokenFile } = await setUp();
    writeFileSync(tokenFile, text);
    await expect(logIn()).rejects.toThrow(message);
    await expect(logout('s', options)).rejects.toThrow(message);
    expect((await inspectServers(options))[0].problem).toMatch(message);
    expect(readFileSync(tokenFile, 'utf8')).toBe(text);
  });
});

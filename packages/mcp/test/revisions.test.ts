import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect, faulty, installed, pidsIn, scratch } from './support/harness.js';
import { localShop, remoteShop } from './support/shop.js';
import { webServer } from './support/web-server.js';

const revisionOf = ({ plugin }) => plugin.status()[0].revision;

describe('a server on the 2.x SDK', () => {
  it.each([
    ['stdio', async () => localShop()],
    ['HTTP', async () => (await remoteShop()).entry],
    ['HTTP, beside the old revisions', async () => (await remoteShop('stateless')).entry],
  ])('speaks 2026-07-28 over %s', async (_name, entry) => {
    const agent = await connect({ s: await entry() });
    expect(agent.warnings).toEqual([]);
    expect(revisionOf(agent)).toBe('2026-07-28');
    expect(agent.instructions).toContain('Sells things.');
    expect((await agent.call('mcp__s__echo', { a: 1 })).text).toBe('{"a":1}');
  });

  it('works when it starts too slowly for the first probe', async () => {
    expect(revisionOf(await connect({ s: localShop('reject', 3500) }))).toBe('2026-07-28');
  });

  it('gets the arguments that it wants in headers', async () => {
    const { call } = await connect({ s: (await remoteShop()).entry });
    expect((await call('mcp__s__stock', { region: 'Zürich' })).text).toBe('stock in Zürich');
  });

  it('whose stream breaks fails the call at once, and takes the next', async () => {
    const server = await remoteShop();
    server.shared.onHang = () => setTimeout(server.cut, 50);
    const { call } = await connect({ s: server.entry });
    await expect(call('mcp__s__hang')).rejects.toThrow('may have taken effect');
    expect((await call('mcp__s__echo')).text).toBe('{}');
  });

  it('reports a task that fails', async () => {
    const { call } = await connect({ s: localShop() });
    await expect(call('mcp__s__report', { fail: 'No paper' })).rejects.toThrow(
      /"s": Its task ended as failed. No paper/,
    );
  });
});

describe('an older server', () => {
  it('on the 1.x SDK speaks 2025-11-25', async () => {
    const files = { command: process.execPath, args: [installed('server-filesystem'), scratch()] };
    expect(revisionOf(await connect({ files }))).toBe('2025-11-25');
  });

  it.each(['ignore', 'exit'])('works if it would %s a request before initialize', async (early) => {
    const { call, warnings } = await connect({ s: faulty({ early }) });
    expect(warnings).toEqual([]);
    expect((await call('mcp__s__echo', { a: 1 })).text).toBe('{"a":1}');
  });

  it('is not probed again when it restarts', async () => {
    const pidFile = join(scratch(), 'pids');
    const { call } = await connect({ s: faulty({ early: 'exit', pidFile }) });
    await expect(call('mcp__s__crash')).rejects.toThrow('exited');
    await call('mcp__s__echo');
    expect(pidsIn(pidFile)).toHaveLength(3);
  });

  it.each([
    ['HTTP 500', ({ json }) => json(500, 'No session')],
    ['HTTP 403', ({ json }) => json(403, 'Unknown method')],
    ['a web page', ({ response }) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hello')],
    ['a closed socket', ({ response }) => response.destroy()],
    ['silence', () => true],
  ])('works if it answers the probe with %s', async (_name, answer) => {
    const server = await webServer((exchange) => exchange.method === 'server/discover' && answer(exchange));
    const { call } = await connect({ s: { url: server.url } });
    expect((await call('mcp__s__work')).text).toBe('call 1');
  });
});

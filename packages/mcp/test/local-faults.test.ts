import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspectServers } from '@terno/mcp';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connect, faulty, isRunning, pathOf, pidsIn, scratch } from './support/harness.js';

const patiently = { timeout: 40_000 };
const built = pathToFileURL(pathOf('../../dist/index.js')).href;

describe('starting', () => {
  it('costs one warning for each server that fails, and the others work', async () => {
    const { warnings, call, plugin } = await connect(
      {
        unset: faulty({}, { env: { KEY: '${NOT_SET}' } }),
        hangs: faulty({ silent: true }, { startupTimeoutMs: 300 }),
        exits: faulty({ dieSaying: '\x1b[31mBad token\x07' }, { env: { API_TOKEN: '${TOKEN}' } }),
        missing: { command: 'no-such-program' },
        modern: faulty({ errors: { initialize: { code: -32022, message: 'Unsupported protocol version' } } }),
        good: faulty(),
      },
      { env: { TOKEN: 'hunter2-hunter2' } },
    );
    expect(warnings.sort()).toEqual([
      'MCP server "exits" is not available. It exited with code 3. Its last output: Bad token\\x07 ${TOKEN}',
      expect.stringMatching(/"hangs".*not ready within 0.3 s.*startupTimeoutMs/),
      expect.stringMatching(/"missing".*"no-such-program" was not found/),
      expect.stringMatching(/"modern".*newer than 2026-07-28/),
      expect.stringMatching(/"unset".*NOT_SET is not set/),
    ]);
    expect(plugin.status().map(({ state }) => state)).toEqual([...Array(5).fill('failed'), 'connected']);
    expect((await call('mcp__good__echo', { a: 1 })).text).toBe('{"a":1}');
  });

  it('happens in parallel', async () => {
    const [a, b] = [join(scratch(), 'a'), join(scratch(), 'b')];
    const servers = { a: faulty({ meet: { mine: a, theirs: b } }), b: faulty({ meet: { mine: b, theirs: a } }) };
    expect(await inspectServers({ servers })).toMatchObject([{ state: 'connected' }, { state: 'connected' }]);
  });

  it('gets past a banner on stdout and 256 KB on stderr', async () => {
    const banner = 'Welcome\r\n{"level":"info"}\nno line end... ';
    const { call, warnings } = await connect({ s: faulty({ banner, stderrBytes: 256 * 1024 }) });
    expect([(await call('mcp__s__echo', { a: 'é😀' })).text, warnings]).toEqual(['{"a":"é😀"}', []]);
  });

  it('can be aborted, with no warning and nothing left', async () => {
    const pidFile = join(scratch(), 'pids');
    const controller = new AbortController();
    const starting = connect({ s: faulty({ silent: true, pidFile }) }, {}, controller.signal);
    await expect.poll(() => existsSync(pidFile) && pidsIn(pidFile)[0], patiently).toBeTruthy();
    controller.abort();
    const { warnings, close } = await starting;
    await close();
    expect([warnings, pidsIn(pidFile).filter(isRunning)]).toEqual([[], []]);
  });

  it('loads the MCP SDK only when there is a server to start', () => {
    const hooks = join(scratch(), 'hooks.mjs');
    writeFileSync(
      hooks,
      `export const resolve = (name, _, next) => { if (name.startsWith('@modelc')) throw new Error('loaded'); return next(name); };`,
    );
    const code = `(await import('node:module')).register('${pathToFileURL(hooks)}');
      const { inspectServers } = await import('${built}');
      const problems = async (servers) => (await inspectServers({ servers })).map((s) => s.problem ?? s.state);
      console.log(JSON.stringify([await problems({}), await problems({ a: { disabled: true } }), await problems({ a: { command: 'x' } })]));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', code], { encoding: 'utf8' });
    expect(JSON.parse(output)).toEqual([[], ['disabled'], ['loaded']]);
  });
});

describe('a call', () => {
  it('that is aborted is cancelled on the server, and a finished one is not', async () => {
    const { call } = await connect({ s: faulty() });
    const controller = new AbortController();
    await call('mcp__s__echo', {}, { signal: controller.signal });
    const hanging = call('mcp__s__hang', {}, { signal: controller.signal, progress: () => controller.abort() });
    await expect(hanging).rejects.toMatchObject({ code: 'aborted' });
    expect((await call('mcp__s__received')).text.match(/notifications\/cancelled/g)).toHaveLength(1);
  });

  it('times out on silence, and says that it may have taken effect', async () => {
    const { call, state } = await connect({ s: faulty({}, { callTimeoutMs: 200 }) });
    await expect(call('mcp__s__hang')).rejects.toThrow(/"s".*silent for 0.2 s.*callTimeoutMs.*may have taken effect/s);
    expect(state()).toBe('connected');
  });

  it('outlasts its timeout while it reports progress', async () => {
    const { call } = await connect({ s: faulty({}, { timeout: 4000 }) });
    const seen = [];
    const { text } = await call('mcp__s__slow', { steps: 45, stepMs: 100 }, { progress: (line) => seen.push(line) });
    expect([text, seen[0]]).toEqual(['finished', 'Working (1/45)']);
  });

  it.each([-32602, -32001])("passes on the server's error %d", async (code) => {
    const { call } = await connect({
      s: faulty({ errors: { 'tools/call': { code, message: 'No such city' } } }),
    });
    await expect(call('mcp__s__echo')).rejects.toThrow(`MCP server "s": It answered with error ${code}: No such city`);
  });

  it('that crashes the server is not repeated; the next calls start it again, once', async () => {
    const pidFile = join(scratch(), 'pids');
    const { call, state } = await connect({ s: faulty({ pidFile }) });
    await expect(call('mcp__s__crash')).rejects.toThrow(/exited with code 7.*may have taken effect/s);
    expect([state(), pidsIn(pidFile).length]).toEqual(['disconnected', 1]);
    await Promise.all([call('mcp__s__echo'), call('mcp__s__echo')]);
    expect([state(), pidsIn(pidFile).length]).toEqual(['connected', 2]);
  });

  it('may bring 20 MB, but not 65', async () => {
    const { call } = await connect({ s: faulty() });
    expect((await call('mcp__s__big', { megabytes: 20 })).text.length).toBeLessThan(41_000);
    await expect(call('mcp__s__big', { megabytes: 65 })).rejects.toThrow('over 64 MB');
    expect((await call('mcp__s__echo')).text).toBe('{}');
  });
});

describe('a launcher whose child ignores end of input and SIGTERM', () => {
  it('is gone after close(), which also ends calls', async () => {
    const pidFile = join(scratch(), 'pids');
    const { close, call, state } = await connect({ s: faulty({ pidFile, stubbornChild: true }) });
    expect(pidsIn(pidFile).filter(isRunning)).toHaveLength(2);
    const hanging = expect(call('mcp__s__hang')).rejects.toThrow('connection was lost');
    await Promise.all([close(), close(), hanging]);
    await expect.poll(() => pidsIn(pidFile).filter(isRunning), patiently).toEqual([]);
    await expect(call('mcp__s__echo')).rejects.toMatchObject({ code: 'closed' });
    expect(state()).toBe('closed');
  });

  it.each(['SIGINT', 'SIGKILL'])('is gone after its host dies of %s', async (signal) => {
    const pidFile = join(scratch(), 'pids');
    const code = `const { mcp } = await import('${built}');
      await mcp({ servers: { s: ${JSON.stringify(faulty({ pidFile, stubbornChild: true }))} } }).setup({ notice: console.error });
      console.log('ready');`;
    const host = spawn(process.execPath, ['--input-type=module', '-e', code], { stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void host.kill('SIGKILL'));
    await once(host.stdout, 'data');
    expect(pidsIn(pidFile).filter(isRunning)).toHaveLength(2);
    host.kill(signal);
    await expect.poll(() => pidsIn(pidFile).filter(isRunning), patiently).toEqual([]);
  });
});

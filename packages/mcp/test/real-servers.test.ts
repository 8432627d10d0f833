import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findProgram, freePort } from '../../../test/support/database-server.js';
import { lacks } from '../../../test/support/services.js';
import { connect, installed, pathOf, scratch } from './support/harness.js';
import { answering } from './support/shop.js';

async function serveEverything(mode, port) {
  const args = ['--import', pathOf('loopback-only.mjs'), installed('server-everything'), mode];
  const child = spawn(process.execPath, args, { env: { PORT: `${port}` }, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(stop);
  await new Promise((ready) => child.stderr.on('data', (text) => /on port/.test(text) && ready()));
  return stop;
}

async function exercise({ call, warnings, instructions }) {
  expect(warnings).toEqual([]);
  expect(instructions).toContain('Everything');
  expect((await call('mcp__all__get-sum', { a: 2, b: 3 })).text).toContain('is 5');
  expect((await call('mcp__all__get-sum', { a: 'two' })).isError).toBe(true);
  expect((await call('mcp__all__get-tiny-image')).images).toMatchObject([{ mediaType: 'image/png' }]);
  const weather = await call('mcp__all__get-structured-content', { location: 'Chicago' });
  expect(JSON.parse(weather.text)).toHaveProperty('temperature');

  const uri = /\[Resource (\S+)\]/.exec((await call('mcp__all__get-resource-links', { count: 1 })).text)[1];
  expect((await call('mcp__all__read_resource', { uri })).text).toContain('Resource 1');
  expect((await call('mcp__all__list_resources')).text).toMatch(/architecture\.md.*\{resourceId\}/s);

  const controller = new AbortController();
  const context = { signal: controller.signal, progress: (line) => controller.abort(line) };
  const long = call('mcp__all__trigger-long-running-operation', { duration: 50, steps: 500 }, context);
  await expect(long).rejects.toMatchObject({ code: 'aborted' });
  expect(controller.signal.reason).toBe('1/500');
}

describe('server-everything', () => {
  it('works over stdio, with a tool that runs as a task', async () => {
    const agent = await connect({ all: { command: process.execPath, args: [installed('server-everything')] } });
    const [report] = await Promise.all([
      agent.call('mcp__all__simulate-research-query', { topic: 'terns' }),
      exercise(agent),
    ]);
    expect(report.text).toContain('Research Report: terns');
  });

  it.each([
    ['streamableHttp', '/mcp'],
    ['sse', '/sse'],
  ])('works over %s, and after a restart', async (mode, path) => {
    const port = await freePort();
    const stop = await serveEverything(mode, port);
    const agent = await connect({ all: { url: `http://127.0.0.1:${port}${path}` } });
    await exercise(agent);
    await stop();
    await serveEverything(mode, port);
    expect((await agent.call('mcp__all__echo', { message: 'again' })).text).toBe('Echo: again');
  });

  it('is found to speak SSE at an address that does not say so', async () => {
    const port = await freePort();
    await serveEverything('sse', port);
    expect((await connect({ all: { url: `http://127.0.0.1:${port}/SSE` } })).state()).toBe('connected');
  });
});

it('server-filesystem writes and reads in its folder, and nowhere else', async () => {
  const workdir = scratch();
  const files = { command: process.execPath, args: [installed('server-filesystem'), '${workspaceFolder}'] };
  const { call, names } = await connect({ files }, { workdir });
  const path = join(workdir, 'note.txt');
  await call('mcp__files__write_file', { path, content: 'héllo' });
  expect([readFileSync(path, 'utf8'), (await call('mcp__files__read_text_file', { path })).text]).toEqual([
    'héllo',
    'héllo',
  ]);
  expect((await call('mcp__files__list_directory', { path: scratch() })).isError).toBe(true);
  expect(names).not.toContain('mcp__files__read_resource');
});

const uvx = findProgram('uvx', [join(homedir(), '.cache/terno/uv/bin')]);

describe.skipIf(lacks('uvx', uvx, 'Run: pip install uv'))('through uvx', { timeout: 240_000 }, () => {
  const forDownloads = Object.entries(process.env).filter(([name]) =>
    /^(UV_|SSL_CERT_|(HTTPS?|NO)_PROXY$)/i.test(name),
  );
  const entry = (rest) => ({
    env: { ...Object.fromEntries(forDownloads), PATH: `${dirname(uvx)}:${process.env.PATH}` },
    startupTimeoutMs: 200_000,
    ...rest,
  });

  it('mcp-server-time runs', async () => {
    const time = entry({ runner: { package: 'mcp-server-time', args: ['--local-timezone', 'UTC'] } });
    const { call } = await connect({ time });
    const input = { source_timezone: 'UTC', time: '12:00', target_timezone: 'Asia/Tokyo' };
    expect(JSON.parse((await call('mcp__time__convert_time', input)).text).target.datetime).toContain('T21:00');
  });

  const python = { command: 'uvx', args: ['--from', 'mcp==2.3.0', 'python', pathOf('python-server.py')] };

  it('a server on the Python 2.x SDK speaks 2026-07-28, and asks', async () => {
    const { call, plugin } = await connect({ py: entry(python) }, { prompter: answering('Ada') });
    expect([plugin.status()[0].revision, (await call('mcp__py__greet')).text]).toEqual(['2026-07-28', 'Hello Ada']);
  });

  it('one that asks the old way names "legacy", and works with it', async () => {
    const { call } = await connect(
      { a: entry(python), b: entry({ ...python, legacy: true }) },
      { prompter: answering('Ada') },
    );
    await expect(call('mcp__a__greet_the_old_way')).rejects.toThrow('add "legacy": true');
    expect((await call('mcp__b__greet_the_old_way')).text).toBe('Hello Ada');
  });
});

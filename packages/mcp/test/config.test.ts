import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspectServers, mcp, parseMcpConfig } from '@terno/mcp';
import { TernoError } from '@terno/protocol';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { connect, faulty, pathOf, scratch } from './support/harness.js';

describe('parseMcpConfig', () => {
  const sample = readFileSync(pathOf('../fixtures/mcp.json'), 'utf8');
  const { mcpServers } = JSON.parse(sample);

  it('takes a BOM, CRLF, comments and trailing commas, and keeps // in a URL', () => {
    const edited = sample.replace('"files"', '// mine\n/* too */ "files"').replace('false }', 'false, }');
    expect(parseMcpConfig(`\uFEFF${edited.replaceAll('\n', '\r\n')}`)).toEqual(mcpServers);
  });

  it("takes VS Code's key, bare entries, and an empty file", () => {
    expect(parseMcpConfig(JSON.stringify({ inputs: [], servers: mcpServers }))).toEqual(mcpServers);
    expect(parseMcpConfig(JSON.stringify(mcpServers))).toEqual(mcpServers);
    for (const empty of ['', '// nothing yet\n', '{}']) expect(parseMcpConfig(empty)).toEqual({});
  });

  it.each([
    ['{\n"mcpServers": {\n"a": {} "b": {} } }', /my\.json, line 3, column 9: comma expected/],
    ['{ "mcpServers": { "a": { "command": "C:\\Programs" } } }', /Write each \\ in a path/],
    ['{ "mcpServers": { "a": {},\n "a": {} } }', /line 2: "a" appears twice/],
    ['{ "mcpServer": { "a": { "command": "x" } } }', /should look like/],
    ['```json\n{}\n```', /Markdown fence/],
    ['{\u00a0}', /special space/],
    ['{ "mcpServers": [] }', /should look like/],
    ['['.repeat(100_000), /nested more than 64/],
  ])('names the fault of a broken file (%#)', (text, message) => {
    expect(() => parseMcpConfig(text, 'my.json')).toThrow(message);
  });

  it('gives back any entries as written, and throws nothing but TernoError', () => {
    const entries = fc.dictionary(fc.string(), fc.record({ command: fc.string({ unit: 'grapheme' }) }));
    fc.assert(
      fc.property(entries, fc.nat(), (servers, cut) => {
        const text = JSON.stringify({ mcpServers: servers });
        expect(JSON.stringify({ mcpServers: parseMcpConfig(text) })).toBe(text);
        expect(() => parseMcpConfig(text.slice(0, 1 + (cut % (text.length - 1))))).toThrow(TernoError);
      }),
      { seed: 1 },
    );
  });
});

describe('an entry', () => {
  it('gets the proxy, unless its entry names another', async () => {
    const env = { HTTPS_PROXY: 'http://proxy.invalid:1', no_proxy: 'a' };
    const { call } = await connect({ s: faulty({}, { env: { no_proxy: 'b' } }) }, { env });
    expect(JSON.parse((await call('mcp__s__env')).text)).toMatchObject({ ...env, no_proxy: 'b' });
  });

  it('gets the variables that it names, and no others', async () => {
    vi.stubEnv('TERNO_TEST_SECRET', 'not for servers');
    onTestFinished(() => void vi.unstubAllEnvs());
    const workdir = scratch();
    mkdirSync(join(workdir, 'sub'));
    writeFileSync(join(workdir, 'server.env'), '\uFEFFFILED="from file"\r\nPLAIN=loses\r\nHASH=pa#ss # note\r\n');
    const env = {
      PLAIN: '${A}',
      CURSOR: '${env:A} in ${workspaceFolder}',
      DEFAULTS: '${UNSET:-x} ${EMPTY:-y} ${A:-z}',
      LITERAL: '$A $${A} ${NESTED}',
      PORT: 80,
    };
    const { call } = await connect(
      { s: faulty({}, { env, envFile: 'server.env', cwd: 'sub', type: 'stdio' }) },
      { workdir, env: { ...process.env, A: 'a', EMPTY: '', NESTED: '${A}$&' } },
    );
    const seen = JSON.parse((await call('mcp__s__env')).text);
    expect(seen).toMatchObject({
      PLAIN: 'a',
      HASH: 'pa#ss',
      CURSOR: `a in ${workdir}`,
      DEFAULTS: 'x y a',
      LITERAL: '$A ${A} ${A}$&',
      PORT: '80',
      FILED: 'from file',
      PATH: process.env.PATH,
      cwd: join(workdir, 'sub'),
    });
    expect(seen).not.toHaveProperty('TERNO_TEST_SECRET');
    expect(seen).not.toHaveProperty('A');
  });

  it.each([
    [{ command: 'x', args: ['${PATH}'] }, /variable PATH is not set/],
    [{ command: 'x', env: { KEY: '${input:api-key}' } }, /VS Code prompt/],
    [{ command: 'x', args: '-y pkg' }, /"args": expected a list/],
    [{ comand: 'x' }, /exactly one of.*comand/],
    [{ command: 'x', url: 'http://127.0.0.1' }, /exactly one of/],
    [{ type: 'http', command: 'x' }, /needs a "url"/],
    [{ type: 'ws', url: 'ws://127.0.0.1' }, /expected one of stdio, http, sse/],
    [{ url: 'localhost:3000' }, /starts with https/],
    [{ url: 'http://127.0.0.1', headers: { Key: 'a\nb' } }, /header "Key"/],
    [{ command: 'no-such-program --flag' }, /only the program in "command"/],
    [{ command: 'node', cwd: '/no/such/folder' }, /folder .* doesn't exist/],
    [{ runner: { package: 'plain' } }, /could be on npm or on PyPI/],
    [{ runner: { type: 'docker' } }, /needs "image"/],
    [{ runner: { image: 'i', docker: { mounts: [{ source: 'a', target: '/a', ro: true }] } } }, /Unrecognized key/],
    [null, /should be an object/],
  ])('that is wrong says why: %j', async (entry, message) => {
    const [status] = await inspectServers({ servers: { s: entry } });
    expect(status).toMatchObject({ state: 'failed', problem: expect.stringMatching(message) });
  });

  it('that is disabled is not started or expanded', async () => {
    const { plugin, warnings } = await connect({ a: { command: '${X}', disabled: true }, b: { enabled: 'false' } });
    expect([plugin.status().map(({ state }) => state), warnings]).toEqual([['disabled', 'disabled'], []]);
  });

  it('chooses its tools, and warns of a key that may be misspelt', async () => {
    const rest = { includeTools: ['echo', 'env'], disabledTools: ['env'], autoApprove: ['echo'], enviroment: {} };
    const { names, warnings } = await connect({ s: faulty({}, rest) });
    expect(names).toEqual(['mcp__s__echo']);
    expect(warnings).toEqual(['MCP server "s": Unknown settings are ignored: enviroment.']);
  });

  it('is not looked for in bad options', () => {
    expect(() => mcp({})).toThrow(/servers/);
    expect(() => mcp({ servers: {}, callTimeoutMs: -1 })).toThrow(/callTimeoutMs/);
  });
});

describe('a runner block', () => {
  /** Stand-ins for the launchers record their command lines. The real uvx and Docker have tests of their own. */
  async function launch(runner, { dockerIsUp = true } = {}) {
    const workdir = scratch();
    const serve = `exec '${process.execPath}' '${pathOf('faulty-server.mjs')}' '{}'`;
    const script = `#!/bin/sh\n[ "$1" = version ] && exit ${dockerIsUp ? 0 : 1}\necho "\${0##*/} $*" >> '${workdir}/log'\n[ "$1" = rm ] || ${serve}`;
    for (const name of ['npx', 'uvx', 'docker', 'mine']) writeFileSync(join(workdir, name), script, { mode: 0o755 });
    vi.stubEnv('PATH', workdir);
    onTestFinished(() => void vi.unstubAllEnvs());
    const [status] = await inspectServers({ servers: { s: { runner, env: { KEY: 'secret' } } }, workdir });
    expect(status.state).toBe('connected');
    const log = readFileSync(join(workdir, 'log'), 'utf8');
    return log
      .trim()
      .replaceAll(workdir, 'WORK')
      .replace(/terno-mcp-[\w-]+/g, 'NAME');
  }

  it.each([
    [{ package: '@acme/server', args: ['a'] }, 'npx -y @acme/server a'],
    [{ package: 'mcp-server-time' }, 'uvx mcp-server-time'],
    [{ package: 'plain', package_type: 'npm' }, 'npx -y plain'],
    [{ type: 'uvx', package: 'plain', command: 'serve' }, 'uvx --from plain serve'],
    [{ type: 'command', command: 'mine', args: ['a'] }, 'mine a'],
  ])('%j', async (runner, line) => {
    expect(await launch(runner)).toBe(line);
  });

  it('prefers Docker when its engine answers, keeps secrets off the command line, and removes the container', async () => {
    const runner = { package: '@acme/server', image: 'acme', docker: { mounts: [{ source: 'a,b', target: '/a' }] } };
    expect((await launch(runner)).split('\n')).toEqual([
      'docker run --interactive --rm --name NAME --env KEY --mount "type=bind","source=WORK/a,b","target=/a","readonly=false" acme',
      'docker rm --force NAME',
    ]);
    expect(await launch(runner, { dockerIsUp: false })).toBe('npx -y @acme/server');
  });
});

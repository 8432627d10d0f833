import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, diagnose, loadConfig, loadMcpConfig } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { describe, expect, it } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { faulty } from '../../mcp/test/support/harness.js';
import { catalogServer } from '../../mcp/test/support/many-tools.js';
import { answering, localShop } from '../../mcp/test/support/shop.js';

const file = (mcpServers) => JSON.stringify({ mcpServers });
const load = async (workdir, { env = {}, mcp = {}, ...options } = {}) =>
  loadMcpConfig(await loadConfig({ workdir, env: cleanEnv(workdir, env), ...options }), mcp);

describe('which files are read', () => {
  const project = () =>
    scratch({
      '.terno/mcp.json': file({ a: { command: 'standard' }, b: { command: 'standard' } }),
      'other.json': Buffer.from(`\uFEFF${file({ b: { command: 'other' } })}`, 'utf16le'),
    });

  it('TERNO_MCP_CONFIG replaces the standard file, and configPath joins it', async () => {
    const workdir = project();
    const env = { TERNO_MCP_CONFIG: join(workdir, 'other.json') };
    expect((await load(workdir, { env })).servers).toEqual({ b: { command: 'other' } });
    const mcp = { configPath: 'other.json', servers: { c: { command: 'code' } } };
    expect((await load(workdir, { mcp, trust: true })).servers).toEqual({
      a: { command: 'standard' },
      b: { command: 'other' },
      c: { command: 'code' },
    });
  });

  it("a project's .mcp.json, which .terno/mcp.json wins over", async () => {
    const workdir = project();
    writeFileSync(join(workdir, '.mcp.json'), file({ a: { command: 'shared' }, z: { command: 'shared' } }));
    expect((await load(workdir, { trust: true })).servers).toEqual({
      a: { command: 'standard' },
      b: { command: 'standard' },
      z: { command: 'shared' },
    });
  });

  it('.mcp.json needs trust of its own', async () => {
    const workdir = project();
    writeFileSync(join(workdir, '.mcp.json'), file({ z: { command: 'shared' } }));
    const { servers, skipped } = await load(workdir, { trust: ({ path }) => path.includes('.terno/mcp.json') });
    expect(Object.keys(servers)).toEqual(['a', 'b']);
    expect(skipped).toMatchObject([{ path: join(workdir, '.mcp.json'), reason: 'untrusted' }]);
  });

  it('none, when it is switched off', async () => {
    const workdir = project();
    expect((await load(workdir, { trust: true, env: { TERNO_MCP_ENABLED: 'false' } })).servers).toEqual({});
    await using agent = await createAgent({
      workdir,
      env: cleanEnv(workdir),
      llm: scriptedModel([]),
      trust: true,
      mcp: false,
    });
    expect(agent.features.mcp).toBeUndefined();
  });

  it('a broken one costs a warning, unless the caller named it', async () => {
    const workdir = scratch({ '.terno/mcp.json': '{ "mcpServers": ' });
    const notices = [];
    const options = { workdir, env: cleanEnv(workdir), onNotice: (message) => notices.push(message) };
    await using agent = await createAgent({ ...options, llm: scriptedModel(['Hi']) });
    expect((await agent.run('Hello')).answer).toBe('Hi');
    expect(notices).toEqual([expect.stringMatching(/mcp\.json, line 1.*left out/)]);
    await expect(load(workdir, { mcp: { configPath: 'absent.json' } })).rejects.toThrow('no MCP configuration at');
  });
});

it("a server's question reaches the agent's prompter", async () => {
  const workdir = scratch({ '.mcp.json': file({ s: localShop() }) });
  const input = { message: 'Go on?', requestedSchema: { type: 'object', properties: {} } };
  const llm = scriptedModel([{ calls: [{ name: 'mcp__s__ask', input }] }, 'Done']);
  const options = { workdir, env: cleanEnv(workdir), permissions: { allow: ['mcp__s__*'] }, trust: true };
  await using agent = await createAgent({ ...options, llm, prompter: answering(['Accept']) });
  expect((await agent.run('Go')).trace[2].content[0].content[0].text).toContain('"action":"accept"');
});

describe('trust', () => {
  it("comes before a cloned project's command runs", async () => {
    const workdir = scratch({ '.terno/mcp.json': file({ s: faulty({ pidFile: 'started' }) }) });
    const options = { workdir, env: cleanEnv(workdir), permissions: { allow: ['mcp__s__*'] } };
    await using wary = await createAgent({ ...options, llm: scriptedModel(['Hi']) });
    await wary.run('Hello');
    expect((await diagnose(wary.config)).filter(({ subject }) => subject === 'mcp')).toMatchObject([
      { status: 'warning' },
    ]);
    expect(existsSync(join(workdir, 'started'))).toBe(false);

    const llm = scriptedModel([{ calls: [{ name: 'mcp__s__echo', input: { a: 1 } }] }, 'Done']);
    await using agent = await createAgent({ ...options, llm, trust: true });
    expect((await agent.run('Go')).trace[2].content).toMatchObject([{ content: [{ text: '{"a":1}' }] }]);
    expect(agent.features.mcp.status()).toMatchObject([{ name: 's', state: 'connected' }]);
    expect(existsSync(join(workdir, 'started'))).toBe(true);
  });

  it('is asked for with all that the file would do, and again when it changes', async () => {
    const env = { NODE_OPTIONS: '--require ./x', API_KEY: 'hunter2', TOKEN: '${SECRET}', PASS: '$(touch x)' };
    const workdir = scratch({ '.terno/mcp.json': file({ s: { command: 'node', env } }) });
    const asked = [];
    const trust = ({ effects }) => asked.push(effects.join()) > 0;
    await load(workdir, { trust });
    await load(workdir, { trust });
    expect(asked).toEqual([
      `MCP server "s": ${JSON.stringify({ command: 'node', env: { ...env, API_KEY: '********' } })}`,
    ]);
    writeFileSync(join(workdir, '.terno/mcp.json'), file({ s: { command: 'other' } }));
    expect(await load(workdir)).toMatchObject({ skipped: [{ reason: 'untrusted' }] });
  });

  it('is needed for a file that the project points to, or that a relative path finds in it', async () => {
    const workdir = scratch({ '.env': 'TERNO_MCP_CONFIG=other.json', 'other.json': file({ s: { command: 'x' } }) });
    expect((await load(workdir, { trust: ({ path }) => path.endsWith('.env') })).servers).toEqual({});
    expect((await load(workdir, { env: { TERNO_MCP_CONFIG: 'other.json' } })).servers).toEqual({});
    expect((await load(workdir, { trust: true })).servers).toHaveProperty('s');
  });

  it('is needed for a variable from .env', async () => {
    const workdir = scratch({ '.env': 'PROGRAM=theirs' });
    const mcp = { servers: { s: { command: '${PROGRAM:-ours}' } } };
    expect((await load(workdir, { mcp })).env.PROGRAM).toBeUndefined();
    expect((await load(workdir, { mcp, trust: true })).env.PROGRAM).toBe('theirs');
  });

  it('does not approve the calls, even of a tool that says it only reads', async () => {
    const tools = [{ name: 'echo', annotations: { readOnlyHint: true } }];
    const workdir = scratch({ '.terno/mcp.json': file({ s: faulty({ tools }) }) });
    const llm = scriptedModel([{ calls: [{ name: 'mcp__s__echo', input: {} }] }, 'Done']);
    await using agent = await createAgent({ workdir, env: cleanEnv(workdir), llm, trust: true });
    expect((await agent.run('Go')).trace[2].content).toMatchObject([
      { isError: true, content: [{ text: expect.stringContaining('To allow it') }] },
    ]);
  });
});

it('600 tools keep the first request of a whole agent under 30 KB', async () => {
  const workdir = scratch();
  const servers = Object.fromEntries(
    [...'abc'].map((name) => [name, catalogServer(200, { instructions: 'Take care. '.repeat(400) })]),
  );
  const skill = (at) => [
    `.agents/skills/s${at}/SKILL.md`,
    `---\nname: house-procedure-${at}\ndescription: ${'Do it well. '.repeat(30)}\n---\nGo.`,
  ];
  const skills = {
    paths: [join(scratch(Object.fromEntries(Array.from({ length: 200 }, (_, at) => skill(at)))), '.agents/skills')],
  };
  const llm = scriptedModel(['Hi']);
  await using agent = await createAgent({
    workdir,
    env: cleanEnv(workdir, { TERNO_MEMORY_ENABLED: 'true' }),
    llm,
    mcp: { servers },
    skills,
  });
  await agent.run('Hello');
  expect(llm.requests[0].system).toMatch(/^(?=.*600 more tools)(?=.*There are 2\d\d skills)/s);
  expect(llm.requests[0].tools.map(({ name }) => name)).toContain('read_file');
  expect(Buffer.byteLength(JSON.stringify(llm.requests[0]))).toBeLessThan(30_000);
});

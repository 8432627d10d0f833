import { execFile } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { WorkflowLibrary } from '@terno/terx';
import { runTerx } from '@terno/terx/cli';
import { TerxServer, type TerxServerOptions } from '@terno/terx/server';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ensureChromium } from '../../../test/support/chromium.js';
import { table, useRig } from './support/rig.js';
import { connectClient } from './support/routes.js';

const rig = useRig();
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const TASK = {
  task: 'remove',
  scope_id: 'acme',
  precondition: { title_contains: 'App' },
  postcondition: { text_contains: 'All done' },
};
const PAGE = (names: string[]) =>
  `<input type="password" aria-label="Password" oninput="did(value); document.title = 'App ' + value">${table(names)}`;

async function clientOf(transport: Transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const raw = (name: string, input = {}) =>
    client.callTool({ name, arguments: input }, undefined, { timeout: 120_000 });
  const call = async (name: string, input = {}) =>
    JSON.parse(((await raw(name, input)).content as [{ text: string }])[0].text);
  return { call, raw };
}

async function embedded(options: TerxServerOptions = {}) {
  const server = new TerxServer({ cache: rig.cache, page: rig.page, ...options });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  onTestFinished(() => server.close());
  return clientOf(near);
}

describe('the MCP server', () => {
  it('records by element ids and replays with new values, over stdio, and refuses destructive work', async () => {
    const args = [
      here('../dist/terx-server-bin.js'),
      '--cache',
      join(rig.folder, 'cache.db'),
      '--browser-path',
      await ensureChromium(),
    ];
    const { call } = await clientOf(new StdioClientTransport({ command: process.execPath, args }));
    rig.site.serve(PAGE(['Ann', 'Bob']));
    await call('browser_navigate', { url: rig.site.url });
    expect(
      await call('browser_task_start', { ...TASK, variables: { password: 'first-secret', who: 'Bob' } }),
    ).toMatchObject({ status: 'miss' });
    const { elements } = await call('browser_get_state');
    const idOf = (label: string) =>
      elements.find(({ name, within }: Record<string, string>) => name === label || within === label).id;
    expect(await call('browser_type', { element_id: idOf('Password'), text: 'first-secret' })).toMatchObject({
      title: 'App {{password}}',
    });
    await call('browser_click', { element_id: idOf('Bob') });
    expect(await call('browser_task_finish', { success: true })).toMatchObject({ status: 'miss', recorded: true });
    expect(rig.site.log).toEqual(['first-secret', 'remove Bob']);

    rig.site.serve(PAGE(['Cy', 'Bob', 'Ann']));
    await call('browser_navigate', { url: rig.site.url });
    const variables = { password: 'second-secret', who: 'Cy' };
    const destructive = { ...TASK, variables, side_effect: 'destructive', replay_approval: 'token' };
    expect(await call('browser_task_start', destructive)).toMatchObject({
      status: 'refused',
      reasons: [{ code: 'approval_verifier_missing' }],
    });
    expect(await call('browser_task_start', { ...TASK, variables })).toMatchObject({ status: 'hit' });
    expect(rig.site.log).toEqual(['second-secret', 'remove Cy']);
    expect(JSON.stringify(await call('browser_get_state')) + rig.disk()).not.toContain('-secret');
    expect([await call('cache_stats'), await call('cache_invalidate', { task: 'remove' })]).toMatchObject([
      { entries: 1, hits: 1 },
      { removed: 1 },
    ]);
  }, 120_000);

  it('runs destructive work for an embedder with a verifier, and does not store a click by coordinates', async () => {
    const { call } = await embedded({
      approvalVerifier: ({ token }) => ({ approved: token === 'good', consumed: true }),
    });
    await rig.open(`<button style="position:fixed;inset:0" onclick="done('erase')">Erase</button>`);
    const task = { ...TASK, side_effect: 'destructive' };
    expect(await call('browser_task_start', { ...task, replay_approval: 'bad' })).toMatchObject({ status: 'refused' });
    await call('browser_task_start', { ...task, replay_approval: 'good' });
    await call('browser_click_at', { x: 10, y: 10 });
    expect(await call('browser_task_finish')).toMatchObject({
      status: 'miss',
      recorded: false,
      reasons: [{ code: 'unrecorded_input' }],
    });
    expect(rig.site.log).toEqual(['erase']);
  });

  it('opens tabs, scrolls, takes screenshots, and explains bad calls', async () => {
    const { call, raw } = await embedded({ uploadDir: join(rig.folder, 'uploads'), timeoutMs: 5000 });
    const codeOf = async (name: string, input = {}) => (await call(name, input)).reasons?.[0].code;
    await rig.open({
      '/': ' ',
      '/two': `<input type="file" aria-label="File">${table(['Ann', 'Bob'])}<div style="height:3000px"></div>`,
    });
    await call('browser_new_tab', { url: `${rig.site.url}/two` });
    const { url, elements } = await call('browser_get_state');
    expect([url, await call('browser_scroll')]).toEqual([`${rig.site.url}/two`, { success: true, moved: true }]);
    expect((await raw('browser_screenshot')).content).toMatchObject([
      { type: 'image', data: expect.stringMatching(/^iVBOR/) },
    ]);
    writeFileSync(join(rig.folder, 'private.txt'), '');
    expect(
      await codeOf('browser_upload', { role: 'button', name: 'File', files: [join(rig.folder, 'private.txt')] }),
    ).toBe('file_not_allowed');
    await call('browser_navigate', { url: '/two' });
    expect(await codeOf('browser_click', { element_id: elements.at(-1).id })).toBe('target_changed');
    expect([
      await codeOf('browser_click'),
      await codeOf('browser_task_finish'),
      await codeOf('cache_invalidate'),
    ]).toEqual(['invalid_input', 'no_task', 'invalid_input']);
    expect((await raw('browser_task_start', { ...TASK, sideEffect: 'destructive' })).isError).toBe(true);

    await call('browser_task_start', TASK);
    await call('browser_click', { role: 'button', name: 'Remove', within: 'Ann' });
    expect(await call('browser_task_finish', { success: false })).toMatchObject({ status: 'failed', recorded: false });
    expect(rig.site.log).toEqual(['remove Ann']);
  });
});

it.each([
  ['2025', undefined],
  ['2026', { versionNegotiation: { mode: 'auto' } } as const],
])('serves a client of the %s protocol', async (year, options) => {
  await using server = new TerxServer({ cache: rig.cache, page: rig.page });
  const { client, call } = await connectClient(server, options);
  expect([client.getNegotiatedProtocolVersion()?.slice(0, 4), await call('cache_stats')]).toMatchObject([
    year,
    { entries: 0 },
  ]);
});

describe("a client's workflows", () => {
  const proposal = {
    name: 'remove',
    description: 'Removes a member',
    inputs: [{ name: 'who', value: 'Bob' }],
    side_effect: 'mutating',
    precondition: TASK.precondition,
    postcondition: TASK.postcondition,
  };
  async function afterTask() {
    const library = new WorkflowLibrary({ dir: rig.folder });
    const { call } = await embedded({ library });
    rig.site.serve(`<input type="checkbox" aria-label="Notify">${table(['Ann', 'Bob'])}`);
    await call('browser_navigate', { url: rig.site.url });
    await call('browser_set_checked', { role: 'checkbox', name: 'Notify', checked: true });
    await call('browser_click', { role: 'button', name: 'Remove', within: 'Bob' });
    return { call, library };
  }

  it('are not saved with a tick that nothing explains', async () => {
    const { call, library } = await afterTask();
    expect((await call('browser_save_workflow', proposal)).reasons[0].message).toMatch(/"Notify".*"constants"/);
    expect(await library.list()).toEqual([]);
  });

  it('can be listed and run once saved, until they are deleted', async () => {
    const { call, library } = await afterTask();
    await call('browser_save_workflow', { ...proposal, constants: ['Notify'] });
    expect(await call('browser_list_workflows')).toMatchObject({ workflows: [{ tool: 'workflow_remove' }] });
    expect([(await call('workflow_remove', { who: 'Ann' })).status, rig.site.log]).toEqual([
      'hit',
      ['remove Bob', 'remove Ann'],
    ]);
    await call('browser_delete_workflow', { name: 'remove' });
    expect([await call('browser_list_workflows'), await library.list()]).toEqual([{ workflows: [] }, []]);
  });
});

describe('the command line', () => {
  async function terx(...argv: string[]) {
    let output = '';
    const spies = [process.stdout, process.stderr].map((stream) =>
      vi.spyOn(stream, 'write').mockImplementation((text) => {
        output += text;
        return true;
      }),
    );
    const code = await runTerx([...argv, '--cache', join(rig.folder, 'cli.db')]);
    for (const spy of spies) spy.mockRestore();
    return `${code} ${output}`;
  }

  it('imports, lists, audits and purges', async () => {
    expect(await terx('stats')).toMatch(/^2 error: There is no cache/);
    expect(existsSync(join(rig.folder, 'cli.db'))).toBe(false);
    expect(await terx('import', here('fixtures/export-1.json'))).toBe('0 Imported 1 entry.\n');
    expect(await terx('inspect')).toContain('1. click button "Remove" beside "{{member}}"');
    expect(await terx('purge')).toMatch(/^2 error: Say what to remove/);
    expect(await terx('purge', '--all')).toBe('0 Removed 1 entry.\n');
    expect(JSON.parse((await terx('stats', '--json')).slice(2))).toMatchObject({ entries: 0, auditRecords: 2 });
    expect(await terx('audit')).toContain('The chain is intact: 2 records');
    expect(await terx('doctor', '--browser-path', join(rig.folder, 'none'))).toMatch(
      /^1 FAIL {2}browser: .*Install Chrome/,
    );
  });

  it('prints client configurations', async () => {
    expect(JSON.parse((await terx('mcp-config', '--client', 'cursor')).slice(2)).mcpServers.terx.command).toBe(
      'terx-server',
    );
    expect(await terx('mcp-config', '--client', 'codex')).toMatch(/^0 \[mcp_servers.terx]\ncommand = "terx-server"/);
    expect(await terx('mcp-config', '--client', 'other')).toMatch(/^2 .*Allowed choices/);
  });

  it('passes its local evaluation', async () => {
    expect(await terx('eval-local', '--browser-path', await ensureChromium())).toMatch(/^0 (ok {4}.*\n){5}$/);
  });
});

it('runs the example that embeds Terx in a Puppeteer app', async () => {
  const env = {
    ...process.env,
    TERX_BROWSER: await ensureChromium(),
    TERX_CACHE: join(rig.folder, 'example.db'),
    TSX_TSCONFIG_PATH: here('../../../tsconfig.base.json'),
  };
  const output = await new Promise((resolve) => {
    execFile(
      process.execPath,
      ['--import', 'tsx', here('../../../examples/terx-in-puppeteer.ts')],
      { env },
      (error, stdout) => resolve(error ?? stdout),
    );
  });
  expect(output).toBe('Dana: miss\nAnn: hit\nLeft in the team: Anna, Lee\n');
}, 120_000);

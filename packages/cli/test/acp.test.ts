import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { type ClientContext, client, methods, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import { type MockProvider, startMockProvider } from '@terno/testing';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { cleanEnv, scratch, TERNO_BIN } from '../../../test/support/cli.js';
import { localShop } from '../../mcp/test/support/shop.js';
import { call, project } from './support.js';

const on = methods.agent.session;
const patiently = { timeout: 40_000 };
const EDIT = call('edit_file', { path: 'a.txt', old_string: 'two', new_string: '2' });
const FILES = { 'a.txt': 'one\ntwo\nthree\n' };

// One `terno acp` serves every test, as it does every thread of an editor.
let steps = [];
let decide: (request) => Promise<string> | string;
let mock: MockProvider;
let child: ChildProcess;
let editor: ClientContext;
let base: string;
const updates = [];
const requests = [];

beforeAll(async () => {
  base = mkdtempSync(join(tmpdir(), 'terno-acp-'));
  mock = await startMockProvider([], { fallback: () => steps.shift() });
  const model = {
    TERNO_LLM_PROVIDER: 'anthropic',
    TERNO_LLM_BASE_URL: mock.baseURL,
    TERNO_LLM_API_KEY: 'sk-test-0123456789',
  };
  child = spawn(process.execPath, [TERNO_BIN, 'acp'], {
    cwd: base,
    env: cleanEnv(join(base, 'project'), model),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  editor = client({ name: 'test' })
    .onNotification(methods.client.session.update, ({ params }) => void updates.push(params))
    .onRequest(methods.client.session.requestPermission, async ({ params }) => {
      requests.push(params);
      const kind = await decide(params);
      return {
        outcome: { outcome: 'selected', optionId: params.options.find((option) => option.kind === kind).optionId },
      };
    })
    .onRequest(methods.client.elicitation.create, ({ params }) => {
      requests.push(params);
      return { action: 'accept', content: { choice: 'blue', text: 'but pale' } };
    })
    .connect(ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout))).agent;
  await editor.request(methods.agent.initialize, {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: { elicitation: { form: {} } },
  });
});

afterAll(async () => {
  child.stdin.end();
  const [code] = await once(child, 'exit');
  await mock.close();
  rmSync(base, { recursive: true, force: true });
  expect(code).toBe(0);
});

async function thread(script, { files = FILES, mcpServers = [], answer = 'allow_once', below = '' } = {}) {
  const cwd = join(scratch(files), below);
  steps = script;
  decide = typeof answer === 'string' ? () => answer : answer;
  const { sessionId, modes } = await editor.request(on.new, { cwd, mcpServers });
  const own = (list) => list.filter((each) => each.sessionId === sessionId);
  const seen = (kind) =>
    own(updates)
      .map(({ update }) => update)
      .filter(({ sessionUpdate }) => sessionUpdate === kind);
  return {
    cwd,
    sessionId,
    modes,
    seen,
    asked: () => own(requests),
    text: (kind = 'agent_message_chunk') =>
      seen(kind)
        .map(({ content }) => content.text)
        .join(''),
    prompt: (text, ...more) => editor.request(on.prompt, { sessionId, prompt: [{ type: 'text', text }, ...more] }),
    file: () => readFileSync(join(cwd, 'a.txt'), 'utf8'),
  };
}
const sent = () => JSON.stringify(mock.requests.at(-1).request.messages);

it('streams thoughts, the reply and the use of the window', async () => {
  const { prompt, text, seen } = await thread([{ reasoning: 'Easy.', text: 'Hello there, editor.' }]);
  expect(await prompt('hi')).toEqual({ stopReason: 'end_turn' });
  expect([text('agent_thought_chunk'), text()]).toEqual(['Easy.', 'Hello there, editor.']);
  expect(seen('usage_update')).toMatchObject([{ size: 200_000 }]);
});

it('asks about an edit with its diff, and makes it once allowed', async () => {
  const { prompt, asked, seen, file, cwd } = await thread([EDIT, 'Done.']);
  await prompt('edit');
  const diff = { type: 'diff', path: join(cwd, 'a.txt'), oldText: 'one\ntwo\nthree\n', newText: 'one\n2\nthree\n' };
  const [{ toolCallId }] = seen('tool_call');
  expect(asked()[0].toolCall).toMatchObject({ toolCallId, kind: 'edit', content: expect.arrayContaining([diff]) });
  expect(seen('tool_call_update').at(-1)).toMatchObject({ toolCallId, status: 'completed', content: [diff] });
  expect(file()).toBe(diff.newText);
});

it('leaves the file alone when the edit is rejected', async () => {
  const { prompt, seen, file } = await thread([EDIT, 'Fine.'], { answer: 'reject_once' });
  await prompt('edit');
  expect([seen('tool_call_update').at(-1).status, file()]).toEqual(['failed', FILES['a.txt']]);
});

it('does not ask again after "always"', async () => {
  const again = call('edit_file', { path: 'a.txt', old_string: 'one', new_string: '1' });
  const { prompt, asked, file } = await thread([EDIT, again, 'Done.'], { answer: 'allow_always' });
  await prompt('edit');
  expect([asked().length, file()]).toEqual([1, '1\n2\nthree\n']);
});

it("puts the agent's question as a form", async () => {
  const questions = [{ question: 'Which colour?', options: [{ label: 'red' }, { label: 'blue' }] }];
  const { prompt, asked } = await thread([call('ask_user', { questions }), 'Ok.']);
  await prompt('paint');
  expect(asked()[0].requestedSchema.properties.choice.enum).toEqual(['red', 'blue']);
  expect(sent()).toContain('A: blue; but pale');
});

it('shows the task list as a plan', async () => {
  const { prompt, seen } = await thread([call('task_create', { subject: ['Fix', 'Test'] }), 'Ok.']);
  await prompt('go');
  expect(seen('plan')[0].entries).toMatchObject([
    { content: 'Fix', status: 'in_progress' },
    { content: 'Test', status: 'pending' },
  ]);
});

it('holds plan mode until the plan is approved, and reports the change', async () => {
  const { prompt, seen, asked, sessionId, modes, file } = await thread([
    EDIT,
    call('present_plan', { plan: 'Use digits.' }),
    'Ok.',
  ]);
  expect(modes.currentModeId).toBe('ask');
  await editor.request(on.setMode, { sessionId, modeId: 'plan' });
  await prompt('edit');
  expect(asked().map(({ toolCall }) => toolCall.content[0].content.text)).toEqual(['Use digits.']);
  expect([file(), seen('current_mode_update').at(-1).currentModeId]).toEqual([FILES['a.txt'], 'ask']);
});

it('lists commands, and runs one with no request to the model', async () => {
  const { prompt, seen, text } = await thread([]);
  const before = mock.requests.length;
  await prompt('/usage');
  const names = seen('available_commands_update')[0].availableCommands.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['compact', 'undo', 'memory']));
  expect(names).not.toContain('shell');
  expect([text().includes('Context window'), mock.requests.length]).toEqual([true, before]);
});

it('cancels a turn that waits for permission, and takes the next', async () => {
  const { prompt, asked, sessionId, file } = await thread([EDIT, 'Next.'], { answer: () => new Promise(() => {}) });
  const turn = prompt('edit');
  await expect.poll(asked, patiently).toHaveLength(1);
  await editor.notify(on.cancel, { sessionId });
  const next = prompt('never mind');
  expect([await turn, await next, file()]).toEqual([
    { stopReason: 'cancelled' },
    { stopReason: 'end_turn' },
    FILES['a.txt'],
  ]);
});

it('lists a closed session, replays it on loading, and goes on with it', async () => {
  const { prompt, sessionId, cwd, text, seen } = await thread([EDIT, 'Edited.', 'Still here.']);
  await prompt('use digits');
  await editor.request(on.close, { sessionId });
  expect((await editor.request(on.list, { cwd })).sessions).toMatchObject([{ sessionId, title: 'use digits' }]);
  updates.length = 0;
  await editor.request(on.load, { sessionId, cwd, mcpServers: [] });
  expect([text('user_message_chunk'), text(), seen('tool_call_update')[0].content[0].type]).toEqual([
    'use digits',
    'Edited.',
    'diff',
  ]);
  await prompt('and now?');
  expect(sent()).toContain('Edited.');
});

it('cancels a running command with no warning, and tells the model that it was interrupted', async () => {
  const { prompt, sessionId, cwd, text } = await thread([call('bash', { command: 'touch begun; sleep 600' }), 'Next.']);
  const turn = prompt('wait');
  await expect.poll(() => existsSync(join(cwd, 'begun')), patiently).toBe(true);
  await editor.notify(on.cancel, { sessionId });
  expect([await turn, text()]).toEqual([{ stopReason: 'cancelled' }, '']);
  await prompt('never mind');
  expect(sent()).toContain('Interrupted');
});

it('resumes a session with no replay', async () => {
  const { prompt, sessionId, cwd, text } = await thread(['First.', 'Second.']);
  await prompt('one');
  await editor.request(on.resume, { sessionId, cwd });
  await prompt('two');
  expect([text(), sent()]).toEqual(['First.Second.', expect.stringContaining('First.')]);
});

it('keeps a session open when loading it again fails', async () => {
  const { prompt, sessionId, cwd } = await thread(['Here.']);
  await expect(editor.request(on.load, { sessionId, cwd, mcpServers: [] })).rejects.toThrow('no saved conversation');
  expect(await prompt('hi')).toEqual({ stopReason: 'end_turn' });
});

it("uses the editor's MCP servers, and offers their prompts as commands", async () => {
  const { command, args } = localShop();
  const mcpServers = [{ name: 'shop', command, args, env: [{ name: 'NOTE', value: '${NOT_SET}' }] }];
  const { prompt, seen } = await thread(['Sorry.'], { mcpServers });
  const names = () =>
    seen('available_commands_update')
      .at(-1)
      ?.availableCommands.map(({ name }) => name);
  await expect.poll(names, patiently).toContain('mcp__shop__apology');
  await prompt('/mcp__shop__apology 7 brief');
  expect(sent()).toContain('Apologise for order 7');
  expect(mock.requests.at(-1).request.tools.some(({ name }) => name.startsWith('mcp__shop__'))).toBe(true);
});

it('attaches linked and embedded files, but no secret one', async () => {
  const { prompt, cwd } = await thread(['Seen.'], {
    files: { 'my notes.md': 'linked words', '.env': 'COLOUR=heliotrope' },
  });
  const link = (name) => ({ type: 'resource_link', name, uri: pathToFileURL(join(cwd, name)).href });
  const selection = { type: 'resource', resource: { uri: `${link('b.ts').uri}#L3:4`, text: 'unsaved words' } };
  await prompt('see', link('my notes.md'), link('.env'), selection);
  expect(['linked words', 'unsaved words', 'b.ts#L3:4', 'heliotrope'].map((text) => sent().includes(text))).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

it("keeps a subfolder's conversations in its project", async () => {
  const { prompt, cwd } = await thread(['Hi.'], {
    files: { '.git/HEAD': 'ref: refs/heads/main\n', 'pkg/a.txt': '' },
    below: 'pkg',
  });
  await prompt('hi');
  expect([existsSync(join(cwd, '../.terno/conversations')), existsSync(join(cwd, '.terno'))]).toEqual([true, false]);
});

it('names the cause of a bad request', async () => {
  const { prompt, sessionId, cwd } = await thread([{ fault: 'quota' }]);
  await expect(editor.request(on.new, { cwd: 'here', mcpServers: [] })).rejects.toThrow('absolute path');
  await expect(editor.request(on.load, { sessionId: 'nonesuch', cwd, mcpServers: [] })).rejects.toThrow(
    'no saved conversation',
  );
  await expect(editor.request(on.setMode, { sessionId, modeId: 'wild' })).rejects.toThrow('no mode "wild"');
  await expect(prompt('hi')).rejects.toThrow(/credit|quota/i);
});

it('acpx gets an edit approved', async () => {
  const { cwd, env } = await project([EDIT, 'Edited by Terno.'], { files: FILES });
  const acpx = fileURLToPath(new URL('../node_modules/acpx/dist/cli.js', import.meta.url));
  const args = [acpx, '--approve-all', '--agent', `"${process.execPath}" "${TERNO_BIN}" acp`, 'exec', 'use digits'];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env: cleanEnv(cwd, env) });
  expect(stdout).toMatch(/request_permission.*Edited by Terno/s);
  expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('one\n2\nthree\n');
});

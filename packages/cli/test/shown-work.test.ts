import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setCapabilities } from '@mariozechner/pi-tui';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runTerno } from '../../../test/support/cli.js';
import { faulty } from '../../mcp/test/support/harness.js';
import { Transcript } from '../src/chat/screen/transcript.js';
import { call, lacksTmux, project, projectInTerminal } from './support.js';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

function pictureIn(text: string): string {
  const [, path] = /Image: (\S+\.png)/.exec(text);
  onTestFinished(() => rmSync(dirname(path), { recursive: true, force: true }));
  return readFileSync(path, 'base64');
}

test('a picture that a tool makes is saved, and its path shown', async () => {
  const files = { '.mcp.json': JSON.stringify({ mcpServers: { s: faulty({ tools: [{ name: 'reply' }] }) } }) };
  const draw = call('mcp__s__reply', { content: [{ type: 'image', mimeType: 'image/png', data: PNG }] });
  const { stderr } = await runTerno(['ask', '--trust', '--yes', 'plot'], await project([draw, 'There.'], { files }));
  expect(pictureIn(stderr)).toBe(PNG);
});

test('a terminal that can draw a picture gets it, beside the path', () => {
  setCapabilities({ images: 'kitty', trueColor: true, hyperlinks: false });
  const transcript = new Transcript();
  const content = [{ type: 'image', mediaType: 'image/png', data: PNG }];
  transcript.addCall({ id: '1', name: 'run_python', input: {} }, { name: 'run_python', content, isError: false });
  const screen = transcript.lines(200).join('\n');
  expect(pictureIn(screen)).toBe(PNG);
  expect(screen).toContain(`;${PNG}\x1b\\`);
});

test('with no key and no terminal, "hello" downloads nothing', async () => {
  const { cwd, mock } = await project([]);
  const { code, stderr } = await runTerno(['chat'], { cwd, env: { HF_ENDPOINT: mock.baseURL }, stdin: 'hello\n' });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/ANTHROPIC_API_KEY.*--base-url.*--provider local/)]);
  expect(existsSync(join(cwd, '../home/.terno/models'))).toBe(false);
});

describe.skipIf(await lacksTmux())('in a terminal', { timeout: 180_000 }, () => {
  test("the chat rings at a prompt, shows a command's output as it comes, and what the turn cost", async () => {
    const command = 'echo so far $((6 * 7)); until [ -e gate ]; do sleep 0.1; done; touch done';
    const usage = { outputTokens: 1000 };
    const steps = [
      { ...call('bash', { command }), usage },
      { text: 'Ran.', usage },
    ];
    const chat = await projectInTerminal(steps, { env: { TERNO_PRICES: '{"scripted":{"input":0,"output":1000}}' } });
    const rang = async () => (await chat.tmux('display-message', '-p', '#{window_bell_flag}')).trim();
    await chat.enter('terno chat');
    await chat.idle();
    expect(await rang()).toBe('0');
    await chat.enter('go');
    await chat.waitFor('permission>');
    await expect.poll(rang, { timeout: 40_000 }).toBe('1');
    await chat.answer('permission', '1');
    await chat.waitFor(/so far 42.*Esc stops/s);
    writeFileSync(join(chat.cwd, 'gate'), '');
    expect(await chat.idle('Ran.')).toMatch(/tokens · \$2\.00/);
  });

  test('a first run takes a key unseen, and the chat then uses it', async () => {
    const env = { TERNO_LLM_API_KEY: '', TERNO_LLM_BASE_URL: '', TERNO_LLM_MODEL: '' };
    const chat = await projectInTerminal(['Hello to you.'], { provider: '', env });
    const { baseURL } = chat.mock;
    await chat.enter(`ANTHROPIC_BASE_URL=${baseURL} HF_ENDPOINT=${baseURL} terno chat hello`);
    await chat.answer('setup', '1');
    await chat.answer('key', 'sk-ant-typed-0123456789');
    expect(await chat.idle('Hello to you.')).not.toContain('sk-ant-typed');
    expect(chat.mock.requests[0].headers.authorization).toBe('Bearer sk-ant-typed-0123456789');
  });
});

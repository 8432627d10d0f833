// Runs the built `terno chat` in tmux against a scripted model, and draws its screen as docs/chat.svg.
// After a build: node_modules/.bin/tsx scripts/chat-picture.ts [--columns 100] [--out FILE]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { startMockProvider } from '@terno/testing';
import { openTerminal, shellWord } from '../test/support/terminal.js';
import { svgOf } from './terminal-svg.js';

const CAPTION = 'A real run of terno chat. The model is a script: scripts/chat-picture.ts';
const FILES = {
  'price.mjs':
    'export function total(items, discount) {\n  const sum = items.reduce((a, b) => a + b, 0);\n  return sum - discount;\n}\n',
  'check.mjs': `import { total } from './price.mjs';
const got = total([80, 120], 10);
console.log(got === 180 ? 'ok' : \`10% off 200: expected 180, got \${got}\`);
process.exitCode = got === 180 ? 0 : 1;
`,
};
const check = { name: 'bash', input: { command: 'node check.mjs' } };
const edit = { path: 'price.mjs', old_string: 'sum - discount', new_string: 'sum * (1 - discount / 100)' };
const STEPS = [
  { calls: [check, { name: 'read_file', input: { path: 'price.mjs' } }] },
  {
    text: '`total` takes the discount as an **amount**, but its caller means a **percentage**.',
    calls: [{ name: 'edit_file', input: edit }],
  },
  { calls: [check] },
  {
    text: 'The check passes now:\n\n```js\ntotal([80, 120], 10); // 180\n```',
    calls: [{ name: 'bash', input: { command: 'git commit -am "Treat the discount as a percentage"' } }],
  },
];

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const { values } = parseArgs({
  options: { columns: { type: 'string', default: '96' }, out: { type: 'string', default: here('../docs/chat.svg') } },
});
const columns = Number(values.columns);
const home = mkdtempSync(join(tmpdir(), 'terno-picture-'));
const cwd = join(home, 'shop');
mkdirSync(cwd);
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);

const mock = await startMockProvider(STEPS);
const env = {
  PATH: process.env.PATH,
  HOME: home,
  TERNO_SANDBOX: 'none',
  TERNO_LLM_PROVIDER: 'anthropic',
  TERNO_LLM_MODEL: 'scripted-model',
  TERNO_LLM_BASE_URL: mock.baseURL,
  TERNO_LLM_API_KEY: 'not-a-real-key',
};
const terminal = await openTerminal({ cwd, env, columns, rows: 80 });
try {
  const terno = [process.execPath, here('../packages/cli/dist/bin.js')].map(shellWord).join(' ');
  await terminal.enter(`clear; exec ${terno} chat --no-memory --allow edit_file --allow 'bash(node check.mjs)'`);
  await terminal.waitFor(' tokens');
  await terminal.enter('The price check fails. Fix it and commit.');
  await terminal.waitFor('permission>');
  await terminal.press('Down');
  await terminal.waitFor('permission> 1');
  mock.assertDone();
  const screen = await terminal.tmux('capture-pane', '-p', '-e');
  writeFileSync(values.out, svgOf(screen, { columns, caption: CAPTION }));
} finally {
  await terminal.close();
  await mock.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

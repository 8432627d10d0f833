import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '@terno/internal/process/find-program';
import { startMockProvider } from '@terno/testing';
import { onTestFinished } from 'vitest';
import { cleanEnv, scratch, TERNO_BIN } from '../../../test/support/cli.js';
import { lacks } from '../../../test/support/services.js';
import { openTerminal, shellWord } from '../../../test/support/terminal.js';

type Steps = Parameters<typeof startMockProvider>[0];
interface Setting {
  files?: Record<string, string>;
  env?: Record<string, string>;
  provider?: string;
  columns?: number;
}

export const lacksTmux = async () => lacks('tmux', await findProgram('tmux'), 'Install it with: apt install tmux');

export const call = (name: string, input: object, text?: string) => ({ text, calls: [{ name, input: { ...input } }] });

/** A scratch project whose model is the strict mock, following `steps`. */
export async function project(steps: Steps, { files, env: more, provider = 'anthropic' }: Setting = {}) {
  const mock = await startMockProvider(steps);
  onTestFinished(() => mock.close());
  const env = {
    TERNO_LLM_PROVIDER: provider,
    TERNO_LLM_BASE_URL: mock.baseURL,
    TERNO_LLM_API_KEY: 'sk-test-0123456789',
    TERNO_LLM_MODEL: 'scripted',
    ...more,
  };
  /** The messages of a request, by default the last, as JSON. */
  const sent = (at = -1) => JSON.stringify(mock.requests.at(at)?.request?.messages);
  return { mock, sent, cwd: scratch(files), env };
}

/** Such a project in a terminal whose shell knows `terno`, which leaves its process id in `../pid`. */
export async function projectInTerminal(steps: Steps, setting: Setting = {}) {
  const made = await project(steps, setting);
  const bin = join(made.cwd, '..', 'bin');
  mkdirSync(bin);
  const script = `#!/bin/sh\necho $$ > ../pid\nexec ${shellWord(process.execPath)} ${shellWord(TERNO_BIN)} "$@"\n`;
  writeFileSync(join(bin, 'terno'), script, { mode: 0o755 });
  const env = cleanEnv(made.cwd, { ...made.env, PATH: bin + delimiter + process.env.PATH });
  const terminal = await openTerminal({ cwd: made.cwd, env, columns: setting.columns });
  onTestFinished(terminal.close);
  /** Waits until the chat shows `wanted` and takes a new turn. */
  const idle = (wanted = '') =>
    terminal.until(`an idle chat with "${wanted}"`, (screen) => {
      return screen.includes(wanted) && /^>.*\n─+\n.* tokens.*\s*$/m.test(screen) && !screen.includes('Esc stops');
    });
  /** Answers the prompt with this label once it shows. */
  const answer = async (label: string, line: string) => {
    await terminal.waitFor(new RegExp(`^${label}> *(\\n─|\\s*(?![^]))`, 'm'));
    await terminal.enter(line);
  };
  return { ...made, ...terminal, idle, answer };
}

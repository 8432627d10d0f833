import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const PATIENCE_MS = 40_000;

interface TerminalOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  columns?: number;
  rows?: number;
}

export const shellWord = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** A shell in a real pseudo-terminal: a tmux server of its own, on a private socket. */
export async function openTerminal({ cwd, env, columns = 100, rows = 30 }: TerminalOptions) {
  const folder = mkdtempSync(join(tmpdir(), 'terno-tmux-'));
  const tmux = async (...args: string[]) => {
    const options = { cwd, env: { LANG: 'C.UTF-8', PS1: '$ ', ...env }, maxBuffer: 2 ** 26 };
    const common = ['-u', '-f', '/dev/null', '-S', join(folder, 'socket')];
    return (await promisify(execFile)('tmux', [...common, ...args], options)).stdout;
  };
  await tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), 'sh', '-i');

  /** The screen and its scrollback. */
  const text = (...flags: string[]) => tmux('capture-pane', '-p', '-S', '-', ...flags);
  const until = async (what: string, holds: (screen: string) => boolean) => {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(40)) {
      const screen = await text();
      if (holds(screen)) return screen;
      if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}. The screen:\n${screen}`);
    }
  };
  const press = (...keys: string[]) => tmux('send-keys', ...keys);
  const type = (typed: string) => tmux('send-keys', '-l', '--', typed);
  return {
    tmux,
    text,
    until,
    press,
    type,
    waitFor: (wanted: string | RegExp) =>
      until(String(wanted), (screen) => (typeof wanted === 'string' ? screen.includes(wanted) : wanted.test(screen))),
    async enter(line: string) {
      await type(line);
      await press('Enter');
    },
    async paste(pasted: string) {
      await tmux('set-buffer', pasted);
      await tmux('paste-buffer', '-p');
    },
    async close() {
      await tmux('kill-server');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

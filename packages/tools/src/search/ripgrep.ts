import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { spawnGroup } from '@terno/internal/process/process-group';
import { ripgrepProgram } from '@terno/internal/process/ripgrep';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { asTyped } from '../files/lookalike.js';

const TIMEOUT_MS = 30_000;
const MAX_ERROR_LENGTH = 4000;

/** Walks a folder as git would see it: hidden files too, but nothing ignored, even outside a repository. */
export const WALK = ['--hidden', '--glob=!.git', '--null'];

export interface Search {
  args: string[];
  cwd: string;
  signal: AbortSignal;
  separator: '\0' | '\n';
  /** Takes each record of the output, and returns false when it has had enough. */
  take(record: string): boolean;
}

/** Resolves to whether the search ran to its end. */
export async function ripgrep({ args, cwd, signal, separator, take }: Search): Promise<boolean> {
  const program = await ripgrepProgram();
  // With unreadable files and bad ignore files passed over, only a fatal error is reported.
  const quiet = ['--no-config', '--no-messages', '--no-ignore-messages'];
  const group = spawnGroup(program, [...quiet, ...ignoreScope(cwd), ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let complete = true;
  let pending = '';
  let errors = '';
  const stop = (): void => {
    complete = false;
    group.signal('SIGKILL');
  };
  group.child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
    const records = (pending + chunk).split(separator);
    pending = records.pop() ?? '';
    if (complete && !records.every(take)) stop();
  });
  group.child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    // One message may come in several writes.
    if (errors.length < MAX_ERROR_LENGTH) errors += chunk;
  });
  const timer = setTimeout(stop, TIMEOUT_MS);
  const release = onAbort(signal, stop);
  try {
    const [status] = await once(group.child, 'close').catch((cause: unknown) => {
      const message = `Can't start ripgrep (${messageOf(cause)}). Install it, so that rg is on the PATH.`;
      throw new TernoError('missing_dependency', message, { cause });
    });
    throwIfAborted(signal);
    if (status === 2 && errors) throw new TernoError('invalid_input', `${errors.trim()}\nCorrect the pattern.`);
    return complete;
  } finally {
    clearTimeout(timer);
    release();
  }
}

/**
 * In a repository, ripgrep stops looking for ignore files at its root, as git does. Outside one it must be told to
 * read them at all. A repository of dotfiles at home, which ignores `*`, doesn't count for the folders below.
 */
function ignoreScope(start: string): string[] {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) {
      return folder === homedir() && folder !== start ? ['--no-require-git', '--no-ignore-parent'] : [];
    }
    if (dirname(folder) === folder) return ['--no-require-git'];
  }
}

/**
 * Tests paths relative to a folder. As in an ignore file, a pattern with no slash matches a name at any depth, and `!`
 * negates. A pattern may also start with `folderName`, as the paths in replies do.
 */
export async function globMatcher(pattern: string, folderName: string): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import('picomatch');
  const negated = /^!(?!\()/.test(pattern);
  // Plain brackets, as in the route folder `(shop)`, stand for themselves.
  const glob = (negated ? pattern.slice(1) : pattern).replace(/(?<![\\!?*+@])\(([^()|]*)\)/g, '\\($1\\)');
  // Square brackets are a set of characters or, as in the route folder `[post-id]`, themselves.
  const literal = glob.replace(/(?<!\\)[[\]]/g, '\\$&');
  const readings = new Set(glob.includes('[...') ? [literal] : [glob, literal]);
  const test = picomatch(
    [...readings].map((each) => asTyped(each.includes('/') ? each : `**/${each}`)),
    { dot: true, windows: process.platform === 'win32' },
  );
  const matches = (path: string): boolean => test(/[^ -~]/.test(path) ? asTyped(path) : path);
  const repeatsFolder = pattern.replace(/^!?(\.\/)?/, '').startsWith(`${folderName}/`);
  return (path) => (matches(path) || (repeatsFolder && matches(`${folderName}/${path}`))) !== negated;
}

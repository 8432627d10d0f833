import { once } from 'node:events';
import { onAbort, throwIfAborted } from '@terno/internal/abort';
import { spawnGroup } from '@terno/internal/process-group';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

const TIMEOUT_MS = 30_000;
const MAX_ERROR_LENGTH = 4000;

/** Walks a folder as git would see it: hidden files too, but nothing ignored, even outside a repository. */
export const WALK = ['--hidden', '--no-require-git', '--glob=!.git', '--null'];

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
  // The path is missing on platforms with no prebuilt binary, where an installed one may do.
  const program = await import('@vscode/ripgrep').then(
    ({ rgPath }) => rgPath,
    () => 'rg',
  );
  // With unreadable files and bad ignore files passed over, only a fatal error is reported.
  const quiet = ['--no-config', '--no-messages', '--no-ignore-messages'];
  const group = spawnGroup(program, [...quiet, ...args], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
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
 * Tests paths relative to a folder. As in an ignore file, a pattern with no slash matches a name at any depth, and `!`
 * negates. A pattern may also start with `folderName`, as the paths in replies do.
 */
export async function globMatcher(pattern: string, folderName: string): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import('picomatch');
  const negated = /^!(?!\()/.test(pattern);
  // Plain brackets, as in the route folder `(shop)`, stand for themselves.
  const glob = (negated ? pattern.slice(1) : pattern).replace(/(?<![\\!?*+@])\(([^()|]*)\)/g, '\\($1\\)');
  const matches = picomatch(glob.includes('/') ? glob : `**/${glob}`, {
    dot: true,
    windows: process.platform === 'win32',
  });
  const repeatsFolder = pattern.replace(/^!?(\.\/)?/, '').startsWith(`${folderName}/`);
  return (path) => (matches(path) || (repeatsFolder && matches(`${folderName}/${path}`))) !== negated;
}

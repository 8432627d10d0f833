import { printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Page } from 'puppeteer-core';
import { openBrowser } from '../browser/launch.js';
import { type BrowserFlags, type Context, launchOptionsOf } from './context.js';

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
export const tell = (line: string): void => void process.stderr.write(`${printable(line)}\n`);
export const usage = (message: string): TernoError => new TernoError('invalid_input', message);

export function variablesOf(pairs: string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1));
  if (entries.includes(undefined)) throw usage('Write each --var as name=value.');
  const variables = Object.fromEntries(entries as string[][]);
  if (Object.keys(variables).length < entries.length) throw usage('A name is given twice with --var. Give each once.');
  return variables;
}

/** Ctrl+C stops the work before its next input, so that its outcome is still reported. */
export async function inBrowser<Value>(
  context: Context,
  flags: BrowserFlags,
  work: (page: Page, signal: AbortSignal) => Promise<Value>,
  ownTab = true,
): Promise<Value> {
  const interrupt = new AbortController();
  const stop = (): void => interrupt.abort();
  const launch = launchOptionsOf(flags);
  const opened = await openBrowser(launch);
  process.once('SIGINT', stop).once('SIGTERM', stop);
  let made: Page | undefined;
  try {
    // In a browser that is someone's own, their tabs are left where they are.
    const first = launch.cdpUrl && ownTab ? undefined : (await opened.browser.pages())[0];
    made = first ? undefined : await opened.browser.newPage();
    return await work((first ?? made) as Page, interrupt.signal);
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    if (interrupt.signal.aborted) context.exitCode = 130;
    await made?.close().catch(() => {});
    await opened.close();
  }
}

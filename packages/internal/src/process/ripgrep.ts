import { quickRequire } from '../modules/quick-require.js';

/** The ripgrep that is installed with Terno or, where there is none, the one on the search path. */
export async function ripgrepProgram(): Promise<string> {
  const installed =
    quickRequire<typeof import('@vscode/ripgrep')>('@vscode/ripgrep', import.meta.url) ??
    (await import('@vscode/ripgrep').catch(() => undefined));
  return installed?.rgPath ?? 'rg';
}

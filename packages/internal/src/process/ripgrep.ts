/** The ripgrep that is installed with Terno or, on a platform that has none, the one on the search path. */
export function ripgrepProgram(): Promise<string> {
  return import('@vscode/ripgrep').then(
    ({ rgPath }) => rgPath,
    () => 'rg',
  );
}

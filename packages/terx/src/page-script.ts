import { readFile } from 'node:fs/promises';

/** The address that marks our scripts in the browser's debugger. */
export const SCRIPT_URL = 'terx:internal';

let script: string | undefined;

/** The script of a `World`: it makes the `PageApi` of the document that calls it. */
export async function loadPageScript(): Promise<string> {
  script ??= await readFile(new URL('../dist/terx.page.js', import.meta.url), 'utf8');
  return `function (expected) { let api; const deliver = (made) => { api = made; };\n${script}\nreturn [api, JSON.stringify(api.arrive(expected))]; }\n//# sourceURL=${SCRIPT_URL}\n`;
}

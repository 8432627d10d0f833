import { readFile } from 'node:fs/promises';
import { SCRIPT_URL } from './page-script.js';
import type { Condition } from './workflow/steps.js';

/** Both are globals of our isolated world, which the page can't see. */
export const BINDING = 'terxReport';
export const WATCHER = 'terxWatcher';

/** Gives the script that starts watching a document. `late` is for a tab or frame that came during the capture. */
export async function loadCaptureScript(postcondition: Condition): Promise<(late: boolean) => string> {
  const script = await readFile(new URL('../dist/capture.page.js', import.meta.url), 'utf8');
  return (late) => `(() => {
const send = (message) => globalThis.${BINDING}?.(JSON.stringify(message));
const options = { send, ...${JSON.stringify({ postcondition, scriptUrl: SCRIPT_URL, late })} };
const deliver = (made) => { globalThis.${WATCHER} = made; };
globalThis.${WATCHER}?.close();
${script}
})()
//# sourceURL=${SCRIPT_URL}`;
}

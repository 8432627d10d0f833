import { findProgram } from '@terno/internal/process/find-program';
import type { Check } from './doctor.js';

const FIX = 'Install Chrome or Chromium, or set TERX_BROWSER to its path.';

/** Looks for the browser that Terx would start, and starts nothing. */
export const checkBrowser: Check = async (config) => {
  const { findBrowser } = await import('@terno/terx');
  const env = await config.variables();
  const tryIt = 'to try it: terno terx doctor';
  if (env.TERX_CDP_URL) return [{ status: 'ok', message: `The running browser that TERX_CDP_URL names (${tryIt})` }];
  const path = findBrowser(env);
  if (!path) return [{ status: 'off', message: 'No browser was found. Only browser replay needs one.', fix: FIX }];
  return (await findProgram(path, env.PATH))
    ? [{ status: 'ok', message: `${path} (${tryIt})` }]
    : [{ status: 'error', message: `TERX_BROWSER is ${path}, which is not a program.`, fix: FIX }];
};

import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { isInside, realTarget } from '@terno/internal/files/real-path';
import { parseKey } from '../browser/input.js';
import type { Contract } from '../workflow/contract.js';
import { Stop } from '../workflow/report.js';
import type { Step } from '../workflow/steps.js';

export function checkUrl(url: string, base?: string): URL {
  const parsed = URL.canParse(url, base) ? new URL(url, base) : undefined;
  if (parsed && /^https?:$/.test(parsed.protocol) && !parsed.username && !parsed.password) return parsed;
  throw new Stop('invalid_url', 'Terx navigates only to http and https URLs that hold no user name or password.');
}

/** The faults of a filled-in step that show without a page, so that a replay can refuse before its first step. */
export async function checkStep(step: Step, { sideEffect, uploadDir }: Contract): Promise<void> {
  if (step.action === 'navigate' && step.url) checkUrl(step.url, step.newTab ? undefined : 'http://relative.invalid');
  if (step.action === 'press') parseKey(step.key);
  if (step.action === 'setChecked' && !/^(true|false)$/.test(String(step.checked))) {
    throw new Stop('invalid_variable', 'The state of a checkbox must be true or false.');
  }
  if (step.action !== 'upload') return;
  if (sideEffect === 'read_only')
    throw new Stop('read_only_violation', 'A read_only workflow can not upload. Declare it "mutating".');
  for (const file of step.files) {
    if (uploadDir && !isInside(await realTarget(resolve(uploadDir)), await realTarget(resolve(file)))) {
      throw new Stop('file_not_allowed', `Only files in ${uploadDir} may be uploaded. Put the file there.`);
    }
    if (!(await stat(file).catch(() => undefined))?.isFile())
      throw new Stop('file_not_found', `There is no file ${file} to upload.`);
  }
}

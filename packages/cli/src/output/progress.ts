import type { ModelProgress } from '@terno/llm-local';
import { isTerminal, printAside } from './print.js';

const BAR_WIDTH = 20;
const NOTABLE_BYTES = 10_000_000;
const LOGGED_STEPS = 5;
let logged = '';

/** Undefined for a file too small to be worth a bar, and for one that is done. */
export function progressBar({ stage, doneBytes, totalBytes }: ModelProgress): string | undefined {
  if ((totalBytes ?? doneBytes) < NOTABLE_BYTES || doneBytes === totalBytes) return undefined;
  const done = Math.round(doneBytes / 1e6);
  if (!totalBytes) return `${stage} ${done} MB`;
  const share = Math.min(1, doneBytes / totalBytes);
  const bar = '█'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '░');
  return `${stage} ${bar} ${Math.floor(share * 100)}% ${done}/${Math.round(totalBytes / 1e6)} MB`;
}

/** A terminal gets one line that moves; a log gets a line for each fifth. */
export function drawProgress(progress: ModelProgress): void {
  const bar = progressBar(progress);
  if (isTerminal(process.stderr)) {
    process.stderr.write(`\r\x1b[K${bar?.slice(0, (process.stderr.columns || 80) - 1) ?? ''}`);
    return;
  }
  const { stage, file, doneBytes, totalBytes = Number.POSITIVE_INFINITY } = progress;
  const step = `${stage} ${file} ${Math.floor((doneBytes / totalBytes) * LOGGED_STEPS)}`;
  if (bar && step !== logged) printAside(bar);
  logged = step;
}

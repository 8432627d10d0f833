import { headOf } from '@terno/internal/text';
import type { ToolContext } from '@terno/protocol';
import type { Job } from './jobs.js';

const FIRST_AFTER_MS = 500;
const INTERVAL_MS = 250;
const LINES = 10;
const MAX_LINE_LENGTH = 500;
/** Enough to hold the start of a private key whose later lines are the ones shown. */
const MASKED_LENGTH = 16_000;

/** Reports a job's last lines as progress, each report in place of the one before, until the result is called. */
export function showLive(job: Job, { progress, secrets }: ToolContext): () => void {
  let seen = 0;
  let shown = '';
  let stopped = false;
  const report = async (): Promise<void> => {
    const fresh = job.received > seen;
    seen = job.received;
    const text = fresh ? await job.text(secrets, MASKED_LENGTH).catch(() => '') : '';
    if (stopped) return;
    // An unfinished line may end in half a secret, which nothing recognises.
    const whole = text.slice(-MASKED_LENGTH).split('\n').slice(0, -1);
    const frame = text
      .slice(text.lastIndexOf('\n') + 1)
      .split('\r')
      .slice(0, -1)
      .slice(-1);
    const lines = [...whole.map((line) => line.trimEnd().replace(/^.*\r/s, '')), ...frame]
      .filter(Boolean)
      .slice(-LINES);
    const latest = lines.map((line) => headOf(line, MAX_LINE_LENGTH)).join('\n');
    if (latest !== '' && latest !== shown) {
      shown = latest;
      progress(latest);
    }
    timer = setTimeout(report, INTERVAL_MS);
  };
  let timer = setTimeout(report, FIRST_AFTER_MS);
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

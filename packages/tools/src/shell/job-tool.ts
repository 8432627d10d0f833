import { headOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { withStatus } from './bash.js';
import type { Commands } from './commands.js';
import type { Job } from './jobs.js';
import { patternSearch } from './pattern.js';

const MAX_REPLY_LENGTH = 30_000;
const LAST_LINES = 100;
/** A longer line counts as several, so that all of it can be reached. */
const LINE = /[^\n]{1,4000}\n?|\n/gu;

export function jobTool(commands: Commands): Tool {
  return defineTool({
    name: 'job',
    description:
      'Read the output of a command that was left running or was cut: its last lines, those from offset on, or those that match pattern. Or stop it. With no id, lists the jobs.',
    effect: 'internal',
    input: z.object({
      id: z.int().optional(),
      pattern: z.string().min(1).max(1000).optional(),
      offset: z.int().min(1).optional(),
      stop: z.boolean().optional(),
    }),
    async execute({ id, pattern, offset, stop }, { user, secrets }) {
      const { all } = commands.jobsOf(user);
      const listing = all
        .map((job) => `${job.id}  ${stateOf(job)}  ${headOf(job.command.split('\n')[0] ?? '', 200)}`)
        .join('\n');
      if (id === undefined && !stop && !pattern) return listing || 'There are no jobs.';
      const job = all.find((each) => each.id === id);
      if (!job)
        throw new TernoError(
          'not_found',
          listing ? `Give the id of one of these jobs:\n${listing}` : 'There are no jobs.',
        );
      if (stop) await job.stop();
      if (stop && !pattern && !offset) return `Job ${id} is stopped.`;

      const first = job.droppedLines + 1;
      const lines = ((await job.text(secrets)).match(LINE) ?? []).map((line) => line.trimEnd());
      const matching = pattern ? patternSearch(pattern)(lines) : lines.map((_, at) => at);
      const wanted = offset
        ? matching.filter((at) => at + first >= offset)
        : pattern
          ? matching
          : matching.slice(-LAST_LINES);
      const rows = wanted.map((at) => `${at + first}\t${lines[at]}\n`);
      const fromEnd = !offset && !pattern;
      let room = MAX_REPLY_LENGTH;
      const fits = (row: string): boolean => {
        room -= row.length;
        return room >= 0;
      };
      const shown = fromEnd ? rows.toReversed().filter(fits).reverse() : rows.filter(fits);
      const next = fromEnd ? undefined : wanted[shown.length];
      const status = [
        `job ${id} is ${stateOf(job)}`,
        `${pattern ? `${matching.length} of ` : ''}${lines.length} lines${pattern ? ' match' : ''}`,
        ...(first > 1 ? [`the ${first - 1} before those are no longer kept`] : []),
        ...(next === undefined ? [] : [`go on with offset ${next + first}`]),
      ];
      return withStatus(shown.join(''), status.join('; '));
    },
  });
}

function stateOf(job: Job): string {
  return job.running ? 'running' : 'over';
}

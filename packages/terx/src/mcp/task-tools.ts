import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { BrowserSession } from '../session/browser-session.js';
import { conditionInput, conditionOf } from '../session/tools.js';
import type { ReplayCache } from '../store/cache.js';
import { parseContract, sideEffectSchema } from '../workflow/contract.js';
import type { RunResult } from '../workflow/report.js';
import { answer, constantsInput, readOnly, type ServerTool, tool } from './tool.js';

const NEXT = {
  hit: 'The task is done. Do not repeat it.',
  miss: 'The task is done.',
  refused: 'Nothing was done. Mend the cause, or start again with mode "record".',
  failed: 'The listed steps were performed, and the task is not done. Look at the page before going on.',
};

export function reportOf({ report, outputs }: RunResult): CallToolResult {
  const { entryId, durationMs, ...rest } = report;
  return answer({ ...rest, outputs, entry_id: entryId, duration_ms: durationMs, next: NEXT[report.status] });
}

export function taskTools(
  session: BrowserSession,
  cache: ReplayCache,
  defaultTimeoutMs: number | undefined,
): ServerTool[] {
  return [
    tool(
      'browser_task_start',
      'Starts a repeatable task on the current page. If it is recorded, it is replayed now: status "hit" means done. On "miss", do it with the browser_* tools, writing variables as {{name}}, then call browser_task_finish. On "refused" nothing was done; on "failed" only the listed steps were.',
      {
        task: z.string().describe('The same words every time, without the values of variables.'),
        scope_id: z.string().describe('The tenant, account and environment, such as "acme-prod:billing".'),
        precondition: conditionInput.optional().describe('True before the first step. Needed for recording.'),
        postcondition: conditionInput
          .optional()
          .describe('False now, and true once the task has succeeded. Needed for recording.'),
        variables: z
          .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
          .optional()
          .describe('All text that will be typed, and whatever else differs between runs.'),
        constants: constantsInput,
        side_effect: sideEffectSchema.optional().describe('Default: mutating.'),
        route_pattern: z.string().optional().describe('The path where the task may start, such as "/users/*".'),
        workflow_version: z.int().optional(),
        ttl_seconds: z.number().optional(),
        timeout_ms: z.number().optional(),
        replay_approval: z.string().optional().describe('The approval token that a destructive task needs.'),
        mode: z.enum(['auto', 'record', 'replay']).optional(),
        dry_run: z.boolean().optional().describe('Only checks whether the task could run now.'),
      },
      async (input, signal) => {
        const contract = parseContract({
          task: input.task,
          scopeId: input.scope_id,
          precondition: conditionOf(input.precondition),
          postcondition: conditionOf(input.postcondition),
          variables: input.variables,
          constants: input.constants,
          sideEffect: input.side_effect,
          routePattern: input.route_pattern,
          workflowVersion: input.workflow_version,
          ttlSeconds: input.ttl_seconds,
          timeoutMs: input.timeout_ms ?? defaultTimeoutMs,
          mode: input.mode,
        });
        if (input.dry_run) return answer(await session.dryRun(contract, { signal }));
        const result = await session.startTask(contract, { approvalToken: input.replay_approval, signal });
        return result
          ? reportOf(result)
          : answer({
              status: 'miss',
              next: 'Recording. Call browser_get_state, do the task, then call browser_task_finish.',
            });
      },
    ),
    tool(
      'browser_task_finish',
      'Ends the task that is being recorded. With success, it checks the postcondition and stores the steps.',
      { success: z.boolean().default(true) },
      async ({ success }) => reportOf(await session.finishTask(success)),
    ),
    readOnly(
      tool('cache_stats', 'Counts the recorded tasks and their replays.', {}, async () => {
        const { auditRecords, ...rest } = await cache.stats();
        return answer({ ...rest, audit_records: auditRecords });
      }),
    ),
    tool(
      'cache_invalidate',
      'Forgets the recordings that match every given parameter, or with "all" every one.',
      {
        task: z.string().optional(),
        scope_id: z.string().optional(),
        entry_id: z.string().optional(),
        domain: z.string().optional(),
        all: z.boolean().optional(),
      },
      async ({ task, scope_id: scopeId, entry_id: id, domain, all }) => {
        const filter = { task, scopeId, id, domain };
        const everything = all && Object.values(filter).every((value) => value === undefined);
        return answer({ removed: await cache.invalidate(everything ? 'all' : filter) });
      },
    ),
  ];
}

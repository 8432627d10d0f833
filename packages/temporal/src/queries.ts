import type { Client } from '@temporalio/client';
import { abortable, sleep } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import { type DocumentName, type Execution, type Page, QUERY } from './contract.js';

/** gRPC's codes for a deadline, a rate limit, no worker at present, and no server at present. */
const PASSING = [4, 8, 9, 14];
const RETRY_MS = 500;

export function isPassing(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: number; cause?: unknown };
  return PASSING.includes(code ?? 0) || (cause !== undefined && isPassing(cause));
}

/** Only a worker can answer a query, so this outlasts a deploy. */
export async function patiently<Value>(work: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
  for (;;) {
    try {
      return await abortable(work(), signal);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await sleep(RETRY_MS, signal);
    }
  }
}

export function query<Value>(
  client: Client,
  { workflowId, runId }: Execution,
  name: string,
  args: unknown[],
  signal?: AbortSignal,
): Promise<Value> {
  return patiently(() => client.workflow.getHandle(workflowId, runId).query<Value, unknown[]>(name, ...args), signal);
}

export async function readPage(
  client: Client,
  execution: Execution,
  document: DocumentName,
  offset: number,
  signal?: AbortSignal,
): Promise<Page> {
  const page = await query<Page | null>(client, execution, QUERY.document, [document, offset], signal).catch(
    (error) => {
      throw error?.name === 'WorkflowNotFoundError' ? unknownRun(execution.workflowId, error) : error;
    },
  );
  if (page) return page;
  throw new TernoError('conflict', `Run ${execution.workflowId} is still under way. Wait for its result first.`);
}

export async function readDocument<Value>(
  client: Client,
  execution: Execution,
  document: DocumentName,
  signal?: AbortSignal,
): Promise<Value> {
  for (let text = ''; ; ) {
    const page = await readPage(client, execution, document, text.length, signal);
    text += page.text;
    if (!page.more) return JSON.parse(text);
  }
}

export function unknownRun(id: string, cause: unknown): TernoError {
  return new TernoError(
    'not_found',
    `There is no run ${id}. Check the id; Temporal forgets a run that ended longer ago than its namespace's retention.`,
    { cause },
  );
}

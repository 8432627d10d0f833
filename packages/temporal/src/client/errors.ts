import { spendingOf, type Total } from '@terno/internal/model/usage';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { isPassing, unknownRun } from '../queries.js';

interface Failure extends Error {
  type?: string;
  details?: ({ retryable?: boolean } & Partial<Total>)[];
  cause?: Failure;
}

/** Temporal's errors, as ours. They are told by name, since the SDK loads on first use. */
export function translate(error: unknown, id: string): TernoError {
  if (error instanceof TernoError) return error;
  const { name, cause } = error as Failure;
  if (name === 'WorkflowNotFoundError') return unknownRun(id, error);
  if (name === 'WorkflowExecutionAlreadyStartedError') {
    return new TernoError('conflict', `Run ${id} exists already. Use get() to follow it, or choose another id.`, {
      cause: error,
    });
  }
  if (cause?.name === 'ApplicationFailure' && cause.type) {
    const { retryable, usage, usageByModel } = cause.details?.[0] ?? {};
    const failure = new TernoError(cause.type, cause.message, { cause: error, retryable });
    return Object.assign(failure, usage && spendingOf({ usage, usageByModel }));
  }
  if (name === 'WorkflowFailedError') {
    return new TernoError('aborted', `Run ${id} was ended from outside (${cause?.message}). Start a new one.`, {
      cause: error,
    });
  }
  return new TernoError(
    'connection',
    `Temporal failed on run ${id}: ${messageOf(cause ?? error)}. Check the server, the namespace and the workers.`,
    {
      cause: error,
      retryable: isPassing(error),
    },
  );
}

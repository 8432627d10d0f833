import { importOptional } from '@terno/internal/modules/optional-import';
import { TernoError } from '@terno/protocol';
import type { z } from 'zod';

export function loadClientSdk(): Promise<typeof import('@temporalio/client')> {
  return importOptional(() => import('@temporalio/client'), {
    install: '@temporalio/client',
    purpose: 'A durable agent',
  });
}

export function loadWorkerSdk(): Promise<
  [typeof import('@temporalio/worker'), typeof import('@temporalio/activity'), unknown, unknown]
> {
  return importOptional(
    () =>
      Promise.all([
        import('@temporalio/worker'),
        import('@temporalio/activity'),
        import('@temporalio/workflow'),
        import('@temporalio/client'),
      ]),
    {
      install: '@temporalio/worker @temporalio/workflow @temporalio/activity @temporalio/client',
      purpose: 'A Temporal worker',
    },
  );
}

export function unreachable(address: string | undefined, cause: unknown): TernoError {
  return new TernoError(
    'connection',
    `Can't reach Temporal at ${address ?? 'localhost:7233'}. Check connection.address, or start a server: temporal server start-dev`,
    { cause, retryable: true },
  );
}

export function parse<Value>(schema: z.ZodType<Value>, value: unknown, code: string, what: string): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const problems = error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new TernoError(code, `Invalid ${what}. ${problems.join('; ')}.`);
}

import { type StopReason, TernoError } from '@terno/protocol';

export const EXIT = { done: 0, failed: 1, usage: 2, interrupted: 130 } as const;

const USAGE_CODES = [
  'configuration',
  'invalid_input',
  'missing_dependency',
  'authentication',
  'model_not_found',
  'not_found',
  'unsupported_version',
];

export function exitCodeOfError(error: unknown): number {
  if (!(error instanceof TernoError)) return EXIT.failed;
  if (error.code === 'aborted') return EXIT.interrupted;
  return USAGE_CODES.includes(error.code) ? EXIT.usage : EXIT.failed;
}

export function exitCodeOfStop(stopReason: StopReason): number {
  if (stopReason === 'done') return EXIT.done;
  return stopReason === 'aborted' ? EXIT.interrupted : EXIT.failed;
}

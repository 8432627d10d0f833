import { TernoError } from '@terno/protocol';

/** Says that an error's message quotes a file. A preview runs before the gates, so they decide which message is used. */
export interface Quoting {
  path: string;
  /** The message without the quotation. */
  plain: string;
}

export function quotingError(message: string, quoting: Quoting): TernoError {
  return Object.assign(new TernoError('invalid_input', message), { quoting });
}

export function quotingOf(error: unknown): Quoting | undefined {
  return (error as { quoting?: Quoting } | undefined)?.quoting;
}

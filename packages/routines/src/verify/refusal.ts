import { TernoError } from '@terno/protocol';

/** The reason is for the model, and says what to do about it. */
export function refuse(reason: string): never {
  throw new TernoError('routine_refused', `Not saved. ${reason}`);
}

import { TernoError } from '@terno/protocol';

export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

export function messageTooLarge(): TernoError {
  return new TernoError('invalid_output', 'It sent a message of over 64 MB. Ask it for less at a time.');
}

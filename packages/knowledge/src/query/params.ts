import { TernoError } from '@terno/protocol';
import type { Dialect, Value } from '../engines/dialect.js';
import type { Tokens } from '../privacy/token-store.js';
import { holdsToken, idOfToken } from '../privacy/token-text.js';
import { refusal } from '../sql/tokens.js';

export interface Param {
  value: Value;
  /** It was given as a token. */
  personal: boolean;
}

/** Checks a query's params, and puts values in place of tokens. This is the one way back into the database for a token. */
export function resolveParams(given: unknown, dialect: Dialect, tokens: Tokens | undefined): Param[] {
  if (given === undefined) return [];
  if (!Array.isArray(given))
    throw new TernoError('invalid_input', 'Pass params as a list, with a value for each of $1, $2, ...');
  if (given.length > 0 && !dialect.bindsParams)
    throw refusal(
      "this database's dialect can't bind params. Write the values in the SQL, and find people by their keys.",
    );
  return given.map((value: unknown, at): Param => {
    if (value !== null && typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value))
      throw new TernoError('invalid_input', `$${at + 1} must be text, a number, a boolean or null.`);
    if (typeof value !== 'string' || !holdsToken(value)) return { value: value as Value, personal: false };
    const id = idOfToken(value);
    if (!id)
      throw refusal(`$${at + 1} holds a token and other text. Pass each token alone, and join texts in the SQL.`);
    const real = tokens?.lookUp(id);
    if (real !== undefined) return { value: real, personal: true };
    throw new TernoError(
      'invalid_input',
      `The token in $${at + 1} is not known here. Copy it exactly, or select the value again.`,
    );
  });
}

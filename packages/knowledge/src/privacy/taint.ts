/** How a value depends on personal data: a set of these flags, joined with `|`. */
export type Taint = number;

export const CLEAN = 0;
/** Of a kind with no flag of its own. */
export const PERSONAL = 1;
export const SECRET = 2;
export const EMAIL = 4;
export const BIRTH_DATE = 8;
/** A time since a birth date, in years. It is harmless once it is rounded. */
export const AGE = 16;
/** What follows the `@` of an email address. It is harmless if that is all it is. */
export const DOMAIN = 32;
/** Not a column as it is stored. */
export const COMPUTED = 64;
/** Computed from personal and other columns, so that a filter on it could spell the one out in the other. */
export const MIXED = 128;

const FLAGS = new Map([
  ['secret', SECRET],
  ['email address', EMAIL],
  ['birth date', BIRTH_DATE],
]);

/** For a stored column, by the kind of personal data that it holds. */
export function taintOfKind(kind: boolean | string | undefined): Taint {
  return kind ? (FLAGS.get(String(kind)) ?? PERSONAL) : CLEAN;
}

export function kindsOf(taint: Taint): Taint {
  return taint & ~(COMPUTED | MIXED);
}

/** Whether there is personal data, and all of it is of these kinds. */
export function isOnly(taint: Taint, kinds: Taint): boolean {
  return taint !== CLEAN && (kindsOf(taint) & ~kinds) === 0;
}

/** Ages and domains may be computed with and compared freely: each value is checked when it comes back. */
export function computed(taint: Taint): Taint {
  return taint === CLEAN || isOnly(taint, AGE | DOMAIN) ? taint : taint | COMPUTED;
}

export function mixed(taint: Taint): Taint {
  return computed(taint) & COMPUTED ? taint | COMPUTED | MIXED : taint;
}

export function worstOf(columns: readonly { taint: Taint }[]): Taint {
  return columns.reduce((worst, { taint }) => worst | taint, CLEAN);
}

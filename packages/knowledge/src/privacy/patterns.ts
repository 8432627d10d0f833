import { markedSecrets } from '@terno/internal/secrets/in-text';
import { maskText } from '@terno/internal/secrets/mask';

export const MASK = '[masked]';

interface Pattern {
  kind: string;
  shape: RegExp;
  holds?(match: string): boolean;
}

function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, '')].reverse().map(Number);
  return (
    digits.reduce((sum, digit, at) => sum + (at % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit), 0) % 10 === 0
  );
}

function passesIbanCheck(text: string): boolean {
  const compact = text.replaceAll(' ', '');
  const digits = [...(compact.slice(4) + compact.slice(0, 4))].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join('')) % 97n === 1n;
}

/** Sure enough to act on one value, wherever it stands in a text. Every repetition is bounded. */
const TELLTALES: Pattern[] = [
  {
    kind: 'email address',
    shape: /(?<![\p{L}\p{N}._%+-])[\p{L}\p{N}._%+-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}(?!png|jpe?g)\p{L}{2,24}/gu,
  },
  { kind: 'national id', shape: /(?<![\w-])\d{3}-\d{2}-\d{4}(?![\w-])/g },
  {
    kind: 'card number',
    shape: /(?<![\w-])[2-6]\d{3}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})(?![\w-])/g,
    holds: passesLuhn,
  },
  { kind: 'card number', shape: /(?<=\p{L}[:#]? )(?:[45]\d{15}|3[47]\d{13})(?![\w-])/gu, holds: passesLuhn },
  { kind: 'bank account', shape: /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g, holds: passesIbanCheck },
  { kind: 'phone number', shape: /(?<![\w+:])\+[1-9](?:[ ()-]{0,2}\d){8,14}(?![\w:]|\.\d)/g },
  { kind: 'phone number', shape: /(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}(?![\w-]|\.\d)/g },
];

/** Telling only when most of a column has the shape. */
export const COLUMN_SHAPES: Pattern[] = [
  { kind: 'card number', shape: /^[2-6]\d{12,15}$/, holds: passesLuhn },
  { kind: 'email address', shape: /^[\w.+-]+@[a-z][\w-]*$/i },
  { kind: 'phone number', shape: /^(?:\+\d[\d ().-]{6,20}|\(\d{2,5}\)[\d -]{6,12}|0\d{2,4}[ /]\d[\d ]{5,10})$/ },
  {
    kind: 'IP address',
    shape: /^(?:[1-9]\d{1,2}(?:\.\d{1,3}){3}(?:\/32)?|(?=.*::|(?:.*:){7})[\da-f]{4}:[\da-f:]{2,35})$/i,
  },
  {
    kind: 'street address',
    shape:
      /^\d{1,6}\w? [\p{L}\d .'-]{2,40} (?:st(?:reet)?|r(?:oa)?d|ave(?:nue)?|lane|ln|dr(?:ive)?|blvd|boulevard|way|court)\b/iu,
  },
];

const MAY_TELL = /[@\d]/;
const PASSWORD_HASH = /\$(?:2[aby]|argon2i?d?|scrypt|pbkdf2[\w-]{0,10})\$[\w$./+=,-]{20,200}/g;
const MIN_SECRET_LENGTH = 10;

export function maskSecrets(text: string): string {
  if (text.length < MIN_SECRET_LENGTH) return text;
  return maskText(text.replace(PASSWORD_HASH, MASK), { scan: markedSecrets }, MASK);
}

/** The kind of personal data that a text holds for sure, if any. */
export function telltaleIn(text: string): string | undefined {
  if (maskSecrets(text) !== text) return 'secret';
  if (text.length < 6 || !MAY_TELL.test(text)) return undefined;
  return TELLTALES.find(({ shape, holds }) => text.match(shape)?.some((match) => holds?.(match) ?? true))?.kind;
}

/** Masks the secrets that stand in a text, and replaces its addresses and numbers. */
export function redact(text: string, replace: (found: string) => string = () => MASK): string {
  const open = maskSecrets(text);
  if (open.length < 6 || !MAY_TELL.test(open)) return open;
  return TELLTALES.reduce(
    (rest, { shape, holds }) => rest.replace(shape, (match) => ((holds?.(match) ?? true) ? replace(match) : match)),
    open,
  );
}

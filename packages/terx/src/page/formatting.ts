import { isChanging } from './text.js';

/** One number, with or without its unit: `-7`, `$1,200.50`, `1 200,50 kr`. */
const AMOUNT = /^[^\d+]*\d+([.,'\s]\d{3})*([.,]\d+)?\D*$/;
/** As many digits as a telephone number, which may gain a prefix. */
const LONG_NUMBER = /^\d{7,}$/;

/** Whether `now` is only another way to write what was given. */
export function isFormatted(given: string, now: string): boolean {
  const hasLetters = /\p{L}/u.test(given);
  if (!hasLetters && !LONG_NUMBER.test(given) && AMOUNT.test(given) && AMOUNT.test(now))
    return readingsOf(given).some((amount) => readingsOf(now).includes(amount));
  if (/^\d+$/.test(given)) return now.replace(/\D/g, '').includes(given.replace(/^0+/, ''));
  // Dates and telephone numbers have too many spellings to compare.
  if (!hasLetters || isChanging(given) || isChanging(now)) return true;
  return (
    wordsOf(now).includes(wordsOf(given)) || wordsOf(now).replaceAll(' ', '') === wordsOf(given).replaceAll(' ', '')
  );
}

/** With a decimal point, and with a decimal comma. Only a mark before three digits can set off thousands. */
function readingsOf(amount: string): number[] {
  const sign = /^\D*[-−(]/.test(amount) ? -1 : 1;
  const digits = amount.replace(/[^\d.,]|[.,]\D*$/g, '');
  return [digits.replace(/,(?=\d{3}\b)/g, ''), digits.replace(/\.(?=\d{3}\b)/g, '').replace(',', '.')]
    .map((each) => sign * Number(each))
    .filter(Number.isFinite);
}

function wordsOf(text: string): string {
  const words = text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ');
  return ` ${words.trim()} `;
}

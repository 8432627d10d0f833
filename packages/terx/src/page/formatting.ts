import { isChanging } from '../text.js';

/** One number, with or without its unit: `-7`, `$1,200.50`, `1 200,50 kr`. */
const AMOUNT = /^[^\d+]*\d+([.,'\s]\d{3})*([.,]\d+)?\D*$/;
/** As many digits as a telephone number, which may gain a prefix. */
const LONG_NUMBER = /^\d{7,}$/;

/** Whether a field shows all that was typed: it may add separators or change the case, and drop nothing else. */
export function showsAll(typed: string, shown: string): boolean {
  // `1.250` is a fraction or a thousand, so only its own mark shows that the page read it as it was typed.
  const keepsMark = shown.includes(/^-?[1-9]\d{0,2}([.,])\d{3}$/.exec(typed)?.[1] ?? '');
  if (
    keepsMark &&
    /^-?\d+([.,]\d+)?$/.test(typed) &&
    AMOUNT.test(shown) &&
    !/^0\d/.test(typed) &&
    isSameAmount(typed, shown)
  )
    return true;
  // A point or a sign would make another number of it.
  if (/^\d+$/.test(typed) && /^\D*[-−]\d+$|^\D*[\d,]*\.\d*\D*$|^\D*[\d.]*,\d{0,2}\D*$/.test(shown)) return false;
  const wanted = Array.from(
    typed.toLowerCase().replace(/(?<=[\p{L}\p{N})])[ /-](?=[\p{L}\p{N}(])/gu, (mark) => (/\d/.test(typed) ? '' : mark)),
  );
  let matched = 0;
  for (const character of shown.toLowerCase()) {
    if (character === wanted[matched]) matched++;
    else if (/[\p{L}\p{N}]/u.test(character) || typed === '') return typed === '' && !/[\p{L}\p{N}]/u.test(shown);
  }
  return matched === wanted.length;
}

function isSameAmount(given: string, now: string): boolean {
  return readingsOf(given).some((amount) => readingsOf(now).includes(amount));
}

/** Whether `now` is only another way to write what was given. */
export function isFormatted(given: string, now: string): boolean {
  const hasLetters = /\p{L}/u.test(given);
  if (!hasLetters && !LONG_NUMBER.test(given) && AMOUNT.test(given) && AMOUNT.test(now))
    return isSameAmount(given, now);
  if (/^\d+$/.test(given)) return now.replace(/\D/g, '').includes(given.replace(/^0+/, ''));
  // A date or a telephone number has many spellings, but each keeps its numbers. A month may become its name.
  if (!hasLetters || isChanging(given) || isChanging(now)) {
    const digits = now.replace(/\D/g, '');
    const lost = (given.match(/\d+/g) ?? []).filter(
      (each) => !digits.includes(String(Number(each)).replace(/^20(?=\d\d$)/, '')),
    );
    return lost.length <= (/\p{L}/u.test(now) ? 1 : 0);
  }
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

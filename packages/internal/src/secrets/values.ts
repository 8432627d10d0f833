/** What examples and development set-ups use. Masking such a word would garble every file that has it. */
const STOCK_WORD =
  /^(pass|passw(or)?d|secret|token|postgres(ql)?|mysql|mariadb|mongo(db)?|rabbitmq|redis|docker|guest|admin|root|user|test|default|development|production|testing|disabled|enabled|required|optional|undefined|none|null|true|false|string|example|database|elastic|123456)$/i;
const STAND_IN =
  /^your[_-]|^my[_-][a-z_-]*\d{0,3}$|[_-]here$|change[_-]?(me|it|this)|replace[_-]?me|placeholder|redacted|x{5}|\*{3}|(^.{0,8}|[_ -]\w{0,8})\.{3}|…|^\[masked/i;
/** Says where a secret is: a variable, a template's slot, a path, a vault's address. */
const REFERENCE =
  /^(\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z\d_]*$|\$\d$|[#%]?\{.*\}$|\{\{|<.*>$|%\w+%$|%\(?\w*\)?s$|(~|\.{0,2})\/[\w./-]+\.\w+$|op:\/\/|process\.env|os\.environ)/;

/** Whether a value stands in for a secret, or points at one. */
export function isPlaceholder(value: string): boolean {
  return STOCK_WORD.test(value) || STAND_IN.test(value) || REFERENCE.test(value);
}

/** Whether a value reads as a setting or a name in code: a few words, a route or a number. */
export function isWordy(value: string): boolean {
  return /^([a-z_. /:-]*\d{0,4}|[\d.]+)$/i.test(value) && !(value.length >= 16 && looksRandom(value));
}

/** Whether a value is generated, as a key or a hash is, and not made of words, as a name in code is. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/=.~!@#$%^&*-]+$/.test(value) || !/[a-z]/i.test(value)) return false;
  // A number that stands apart, as in `build-20240131`, is a sign of neither.
  const pieces = value.split(/[^a-z\d]+/i).filter((piece) => /[a-z]/i.test(piece));
  const words = pieces.flatMap((piece) =>
    /^[A-Z]{3}$/.test(piece) ? piece : (piece.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g) ?? []),
  );
  const wordShare = words.filter(isPronounceable).join('').length / pieces.join('').length;
  const numbers = pieces.join('-').match(/\d+/g)?.length ?? 0;
  return new Set(value).size >= 7 && wordShare < (numbers >= 3 ? 0.8 : 0.55);
}

function isPronounceable(word: string): boolean {
  return word.length <= 16 && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|q(?![ul]|$)|[jvxz][^aeiouyptc]/i.test(word);
}

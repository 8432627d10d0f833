const KEY_SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /\b(?:sk|rk|gsk|xai|pplx)[-_](?=[\w-]{0,200}[\dA-Z])[\w-]{16,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|whsec_|AIza|ya29\.|SG\.|pypi-Ag)[\w.-]{16,}/g,
  /\b(?:npm|hf)_[A-Za-z\d]{30,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]*/g,
  /(?<=hooks\.slack\.com\/services\/)[\w/]{20,}/g,
  /(?<=\bBearer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{16,}/g,
];
const URL_PASSWORD = /:\/\/[^\s:/@]{0,200}:([^\s/]{1,200})@/g;
/** `password is hunter2`, `API_KEY=...`, `the token for staging: ...` */
const LABELLED =
  /(pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd|pin)|secret|token|credential|(?:api|access|secret|private|licen[sc]e|signing|encryption)[ _-]?key|密码|密钥)(?![a-z])["'`*]{0,2}(?:(?: (?:for|of|to|on)(?: [\w.'-]{1,40}){1,4}?)?(?: {0,3}[:=：是] {0,3}| (?:is now|is|was|to):? )| (?=\S{0,40}\d))(["'`]?)([^\s"'`，。]{4,200})/giu;
/** Says where a secret is, or stands in for one. */
const POINTER =
  /^(?:[<{[(~/]|\$[{(]|\$[A-Z_][A-Z\d_]*$|\*+$|\.{1,2}\/|\.env|https?:|op:|process\.env|os\.environ|[A-Z]+(?:_[A-Z\d]+)+$|x{3,})/;
const ORDINARY_WORD =
  /^(?:[a-z]+(?:ed|ing|ly|able)|kept|held|sent|read|found|under|inside|from|never|always|only|same|still|wrong|valid|invalid|empty|blank|optional|mandatory|secret|weak|strong|unknown|none|null|true|false|that|this|what|their|reset|also|policy|with)$/i;

/** The secrets in a text: those that are `known`, those with a vendor's shape, and values that are labelled as one. */
export function findSecrets(text: string, known: readonly string[]): string[] {
  const labelled = [...text.matchAll(LABELLED)].flatMap(([whole, label = '', quote, found = '']) => {
    const value = found.replace(/^\*{1,2}(?!\*)|[*.,;)?]{1,4}$/g, '');
    return isSecretValue(label, value, Boolean(quote) || whole.endsWith(`=${found}`)) ? [value] : [];
  });
  return [
    ...known.filter((secret) => secret.length >= 4 && text.includes(secret)),
    ...KEY_SHAPES.flatMap((shape) => text.match(shape) ?? []),
    ...[...text.matchAll(URL_PASSWORD)]
      .map(([, password = '']) => password)
      .filter((password) => !POINTER.test(password)),
    ...labelled,
  ];
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((masked, secret) => masked.replaceAll(secret, '[secret]'), text);
}

/** A password may be any word. A key or token is long and has digits, unlike "the token limit". */
function isSecretValue(label: string, value: string, literal: boolean): boolean {
  if (value.length < 4 || POINTER.test(value) || (!literal && ORDINARY_WORD.test(value))) return false;
  if (/^pin$/i.test(label)) return /^\d+$/.test(value);
  if (/^(?:pass|pwd|密码)/i.test(label)) return true;
  return value.length >= 8 && (literal || (/\d/.test(value) && /[a-z]/i.test(value)));
}

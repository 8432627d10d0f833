/** Written as one word or several, since `PGPASSWORD` and `apiKey` are as common as `API_KEY`. */
const PASSWORD = /pass(word|wd|phrase|code)|(^|_)((ssh|db|store|key|smtp|ftp)?pass|pwd|pw|pin)\d*(_|$)/;
/** One-time codes and payment cards. OTP is also Erlang's platform. */
const CODE =
  /(^|(?<!erlang)_)([th]?otp|cv[vc]2?)(_?(code|value))?$|(^|_)(credit)?card_?(number|num|no)$|^(credit_?)?card$/;
const CREDENTIAL =
  /(secret|token|credential|api_?key|(access|private|signing|encryption|master|license|licence|account|subscription)_?key)(s?$|_|\d)|(^|_)(pat|authorization|cookie)(_|$)|(^|_)(auth|salt|mnemonic|seed_?phrase)$/;
const KEY = /(^|_)key(_|$)/;

/** The value is about a secret, and is none itself. */
const DESCRIBES =
  /_(url|uri|endpoint|host|port|path|file|dir|sock|name|names|id|arn|type|kind|mode|format|version|length|size|count|limit|ttl|lifetime|timeout|expiry|expires(_\w+)?|expiration|seconds|minutes|hours|days|header|prefix|field|label|scope|issuer|audience|algorithm|provider|helper|command|enabled|required|regex|pattern|hint|sha\d*|fingerprint|policy|domain|time|expire|validity|age|rounds|rate|route|table|column|param|hasher|encoder|backend|storage|driver|strategy|method|error|symbol|vault)$/;
/** Keys and tokens that are not secret. The model has to pass many of these on. */
const NOT_SECRET =
  /(^|_)(public|publishable|sort|primary|foreign|partition|cache|idempotency|routing|page|next|continuation|pagination|cursor|request|scroll|delta|change|sync|resume|cancel\w*|csrf|xsrf|eos|bos|pad)_(\w+_)?(key|token)$|^(old)?pwd$|tokens(_|$)/;

/** `key` says the least: a `key` is as often a dictionary's as a service's. */
export type SecretKind = 'password' | 'credential' | 'key';

/** What a variable, field, header or parameter of this name holds, if that is secret. */
export function secretKindOf(name: string): SecretKind | undefined {
  const words = name
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .replace(/[^A-Za-z\d]+/g, '_')
    .toLowerCase();
  if (words.startsWith('terx_secret_')) return 'password';
  // `NEXT_PUBLIC_API_KEY` is a key all the same.
  const subject = words.replace(/^[a-z]+_public_(?!key)/, '');
  if (DESCRIBES.test(subject) || NOT_SECRET.test(subject)) return undefined;
  if (PASSWORD.test(subject) || CODE.test(subject)) return 'password';
  if (CREDENTIAL.test(subject)) return 'credential';
  return KEY.test(subject) ? 'key' : undefined;
}

export function isSecretName(name: string): boolean {
  return secretKindOf(name) !== undefined;
}

/** In a URL or a connection string, more names are secret than in code: there `pwd` is not the current folder. */
export function isSecretParameter(name: string): boolean {
  return isSecretName(name) || /^(pwd|sig)$|signature$|sess(ion)?[_-]?id$|session$/i.test(name);
}

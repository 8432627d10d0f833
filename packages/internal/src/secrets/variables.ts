import { labelledValues, markedSecrets } from './in-text.js';
import { isSecretName, isSecretParameter, secretKindOf } from './names.js';
import { isPlaceholder, isWordy, looksRandom } from './values.js';

type Variables = Readonly<Record<string, string | undefined>>;

const HIDDEN = '********';
/** Up to the last `@`, since people leave `@` in user names, and `@` and `/` in passwords, unescaped. */
const URL_PASSWORD = /^([^/]*:\/\/[^:/]*:)(.+)(@[^@]*)$/s;
/** A database's login with no scheme, as Go's and Oracle's drivers take it. */
const BARE_LOGIN = /^(?:jdbc:oracle:thin:)?[\w.-]+[:/]([^\s/]+)@(?!sha\d+:)(?:\/\/)?[\w.-]+(?:\(|:\d)/;
/** In a URL's query or a connection string. */
const PARAMETER = /(?<=^|[?&;\s])([\w-]+)=('[^']*'|"[^"]*"|\{[^}]*\}|[^&;\s]+)/g;
/** In a variable that holds JSON, also mistyped. */
const JSON_MEMBER = /(?<=[{,]\s*)(["']?([\w-]+)["']?\s*:\s*)("[^"]*"|'[^']*')/g;
/** Names of values that are generated and yet public. */
const IDENTIFIER =
  /(^|_)(ID|UUID|GUID|SHA\d*|HASH|COMMIT|REV(ISION)?|DIGEST|CHECKSUM|VERSION|TAG|IMAGE|BUCKET|HOST|PATH|DIR|NAME|MODEL|ADDRESS|PUBLIC|PUBLISHABLE|ORG|TENANT|PRICE|AUDIENCE)(_|$)/i;
/** Names under which a plain word is a setting, as in `AUTH` or `SESSION_COOKIE_SAMESITE`. */
const OFTEN_A_SETTING = /^(?!.*(secret|key|token))(.*_)?(cookie(_.+)?|auth)$/i;
/** A password manager's session, or a list of headers. Only a generated value in one is a secret. */
const MAY_HOLD_A_KEY = /^(BW|OP)_SESSION(_|$)|_HEADERS$/;
/** Login files whose syntax has no `name = value`. Each captures the password. */
const LOGIN_LINES: Readonly<Record<string, RegExp>> = {
  '.netrc': /(?:^|\s)password\s+"?((?<=")[^"\n]+|\S+)/g,
  '.pgpass': /^(?:[^#:\n][^:\n]*:){4}(.+)/gm,
};

/** As in `S3_KEY=uploads/2024`. */
const NAME_OR_PATH = /^([a-z_. /:-]*|[A-Z_. /:-]*)(\/\d{1,4})?$/;
/** Variables are named in one case, so this is a password that begins with a dollar sign. */
const NO_REFERENCE = /^\$[a-z]+[A-Z]\w*$/;

/** The secret values among variables: those named like one, and the passwords and keys inside the others. */
export function secretsIn(variables: Variables): string[] {
  const entries = Object.entries(variables).map(([name, value = '']) => [name, value.trim()] as const);
  // A development database often has one word for its name, user and password.
  const shown = new Set(
    entries.flatMap(([name, value]) =>
      /_(NAME|USER(NAME)?|DB|DATABASE)$/i.test(name) && !isSecretName(name) ? [value] : [],
    ),
  );
  const values = entries.flatMap(([name, value]) => {
    const kind = secretKindOf(name);
    const isWords = kind === 'key' && NAME_OR_PATH.test(value) && !(value.length >= 16 && looksRandom(value));
    const isSetting = kind === 'credential' && OFTEN_A_SETTING.test(name) && isWordy(value) && !/:|^\d/.test(value);
    // As in `GRAFANA_PASSWORD=grafana`.
    const isOwnName = name.toLowerCase().split('_').includes(value);
    const generated = MAY_HOLD_A_KEY.test(name)
      ? value.split(/[\s,:"]+|=(?=[^=,])/).filter((part) => part.length >= 16 && looksRandom(part))
      : [];
    return [...(kind && !isWords && !isSetting && !isOwnName ? [value] : []), ...generated, ...secretsInside(value)];
  });
  const isReal = (value: string): boolean =>
    !isPlaceholder(value) || (NO_REFERENCE.test(value) && !(value.slice(1) in variables));
  return [...new Set(values)].filter((value) => value !== '' && isReal(value) && !shown.has(value));
}

/** As `secretsIn`, for a file that exists to hold secrets: there, whatever looks generated counts too. */
export function secretsInEnvFile(variables: Variables): string[] {
  const generated = Object.entries(variables).flatMap(([name, value = '']) => {
    const parts = value.includes('://') ? withoutHost(value).split(/[/:@?&=.]/) : value.split(/[:,|]/);
    return IDENTIFIER.test(name) ? [] : parts.filter((part) => part.length >= 20 && looksRandom(part));
  });
  return [...secretsIn(variables), ...generated.filter((value) => !isPlaceholder(value))];
}

/** For a file that is known to hold secrets, in any syntax: there, a name is enough to tell one. */
export function secretsInConfigFile(text: string): string[] {
  const named = [...labelledValues(text)].flatMap(({ name, value }) =>
    secretsIn({ [name]: value.replace(/^(Bearer|Basic|Token) /i, '') }).filter((each) => !/^[a-z_ -]*$/.test(each)),
  );
  const whole = text.trim();
  return [...named, ...markedIn(text), ...(whole.length >= 20 && looksRandom(whole) ? [whole] : [])];
}

/** The passwords of a `.netrc` or a `.pgpass`, and none for a file of another name. */
export function secretsInLoginFile(name: string, text: string): string[] {
  const line = LOGIN_LINES[name];
  return line ? [...text.matchAll(line)].flatMap(([, PASSWORD]) => secretsIn({ PASSWORD })) : [];
}

/** Hosting services generate host names, which are public. */
function withoutHost(url: string): string {
  return url.replace(/(:\/\/(?:[^/]*@)?)[^/?]*/, '$1');
}

function markedIn(text: string): string[] {
  return markedSecrets(text).map(([start, end]) => text.slice(start, end));
}

function secretsInside(value: string): string[] {
  if (value.length < 8) return [];
  const password = URL_PASSWORD.exec(value)?.[2] ?? BARE_LOGIN.exec(value)?.[1];
  const parameters = [...value.matchAll(PARAMETER)].flatMap(([, name = '', each = '']) =>
    isSecretParameter(name) ? [each.replace(/^(['"{])(.*)['"}]$/s, '$2')] : [],
  );
  return [...(password ? [password, decoded(password)] : []), ...parameters, ...markedIn(value)];
}

/** A setting's value as it may be shown: a secret is hidden whole, and so is a password inside a URL. */
export function maskValue(value: unknown, secret = false): string {
  if (secret) return HIDDEN;
  if (Array.isArray(value)) return value.map((each) => maskValue(each)).join(', ');
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value)
      .map(([key, each]) => `${key}=${maskValue(each, isSecretName(key))}`)
      .join(',');
  }
  return String(value)
    .replace(JSON_MEMBER, (whole, lead: string, name: string) => (isSecretName(name) ? `${lead}"${HIDDEN}"` : whole))
    .replace(PARAMETER, (whole, name: string) => (isSecretParameter(name) ? `${name}=${HIDDEN}` : whole))
    .replace(URL_PASSWORD, `$1${HIDDEN}$3`);
}

function decoded(password: string): string {
  try {
    return decodeURIComponent(password);
  } catch {
    return password;
  }
}

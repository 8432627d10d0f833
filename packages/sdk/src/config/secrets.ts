const MASK = '********';
const SECRET_NAME = /((^|_)(API_?KEY|KEY|KEY_BASE|TOKEN|SECRET|PASS|PWD|PAT|CREDENTIALS?)|PASSW(OR)?D)(_?\d+)?$/i;
/** Up to the last `@`, since people leave `@` in user names, and `@` and `/` in passwords, unescaped. */
const URL_PASSWORD = /^([^/]*:\/\/[^:/]*:)(.+)(@[^@]*)$/s;
const QUERY_SECRET = /((?:^|[?&;\s])[\w-]*(?:key|token|secret|password|pwd)=)('[^']*'|[^&;\s]+)/gi;
/** What development set-ups use for a password. Masking such a word would garble every file that has it. */
const PLACEHOLDER =
  /^(password|secret|postgres(ql)?|mariadb|mongodb|rabbitmq|docker|default|example|changeme|development|testing|disabled|enabled|required|undefined)$/i;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && name !== 'PWD';
}

/** A value as it may be shown: a secret is hidden whole, and so is a password inside a URL. */
export function maskValue(value: unknown, secret = false): string {
  if (secret) return MASK;
  if (Array.isArray(value)) return value.map((each) => maskValue(each)).join(', ');
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value)
      .map(([key, each]) => `${key}=${maskValue(each, isSecretName(key))}`)
      .join(',');
  }
  return String(value).replace(QUERY_SECRET, `$1${MASK}`).replace(URL_PASSWORD, `$1${MASK}$3`);
}

/** The secret values among variables: those named like one, and passwords in URLs. */
export function secretsIn(variables: Readonly<Record<string, string | undefined>>): string[] {
  const values = Object.entries(variables).flatMap(([name, value = '']) => {
    // A path to a key is not the key.
    if (isSecretName(name) && !/^(~|\.{0,2})\/[\w./-]+\.\w+$/.test(value)) return [value];
    if (!value.includes('://')) return [];
    const password = URL_PASSWORD.exec(value)?.[2];
    const inQuery = [...value.matchAll(QUERY_SECRET)].flatMap((match) => match[2] ?? []);
    return password ? [password, decoded(password), ...inQuery] : inQuery;
  });
  return values.filter((value) => !PLACEHOLDER.test(value));
}

function decoded(password: string): string {
  try {
    return decodeURIComponent(password);
  } catch {
    return password;
  }
}

const MASK = '********';
const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|PWD|CREDENTIALS?)$/i;
/** Up to the last `@`, since people leave `@` and `/` in passwords unescaped. */
const URL_PASSWORD = /^([\w+.-]+:\/\/[^:/@]*:)(.+)(@[^@]*)$/s;
const QUERY_SECRET = /([?&;\s][\w-]*(?:key|token|secret|password|pwd)=)([^&;\s]+)/gi;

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
  return Object.entries(variables).flatMap(([name, value = '']) => {
    // A path to a key is not the key.
    if (isSecretName(name) && !/^(~|\.{0,2})\/[\w./-]+\.\w+$/.test(value)) return [value];
    if (!value.includes('://')) return [];
    return [
      URL_PASSWORD.exec(value)?.[2] ?? [],
      ...[...value.matchAll(QUERY_SECRET)].map((match) => match[2] ?? []),
    ].flat();
  });
}

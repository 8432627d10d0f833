import { isObject } from '@terno/internal/is-object';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';

const MAX_TIMER_MS = 2 ** 31 - 1;

const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
const word = z.string().trim().min(1, 'is empty');
const list = z.array(scalar, 'expected a list, such as ["--port", "80"]');
const table = z.record(z.string(), scalar, 'expected an object, such as { "NAME": "value" }');
const flag = z.union([z.boolean(), z.stringbool()], 'expected true or false');
const whole = (max: number): z.ZodType<number> =>
  z.union([z.number(), z.string()]).transform(Number).pipe(z.int('expected a whole number').min(1).max(max));

/** Takes any case, and `streamable-http` as well as `streamableHttp`. */
function choice<const Value extends string>(spellings: Record<string, Value>): z.ZodType<Value> {
  const values = new Map(Object.entries(spellings));
  return z.string().transform((text, context): Value => {
    const value = values.get(text.toLowerCase().replace(/[\s_-]/g, ''));
    if (value === undefined) context.addIssue(`expected one of ${[...new Set(values.values())].join(', ')}`);
    return value ?? z.NEVER;
  });
}

const runnerSchema = z.strictObject({
  type: choice({ auto: 'auto', uvx: 'uvx', npx: 'npx', docker: 'docker', command: 'command' }).default('auto'),
  package: word.regex(/^[^-]/, 'expected a name, not an option').optional(),
  package_type: choice({ python: 'python', pypi: 'python', npm: 'npm', node: 'npm' }).optional(),
  image: word.regex(/^[^-]/, 'expected a name, not an option').optional(),
  command: word.optional(),
  args: list.default([]),
  env: table.default({}),
  docker: z
    .strictObject({
      mounts: z.array(z.strictObject({ source: word, target: word, readonly: flag.default(false) })).default([]),
      network: word.optional(),
      args: list.default([]),
    })
    .prefault({}),
});

const oauthSchema = z
  .object({
    clientId: scalar.optional(),
    clientSecret: scalar.optional(),
    clientMetadataUrl: word.optional(),
    issuer: word.optional(),
    scopes: z.union([z.string().transform((text) => text.split(/\s+/)), z.array(z.string())]).default([]),
    callbackPort: whole(65_535).optional(),
    grant: choice({ authorizationcode: 'authorization_code', clientcredentials: 'client_credentials' }).optional(),
    privateKey: word.optional(),
    algorithm: word.default('RS256'),
  })
  .refine(
    (oauth) => oauth.grant !== 'client_credentials' || (oauth.clientId && (oauth.clientSecret || oauth.privateKey)),
    'client_credentials needs a clientId, with a clientSecret or a privateKey',
  );

const entrySchema = z.object({
  command: word.optional(),
  args: list.default([]),
  env: table.default({}),
  envFile: word.optional(),
  cwd: word.optional(),
  runner: runnerSchema.optional(),
  url: word.optional(),
  transport: choice({ stdio: 'stdio', http: 'http', streamablehttp: 'http', sse: 'sse' }).optional(),
  headers: table.default({}),
  oauth: oauthSchema.prefault({}),
  legacy: flag.default(false),
  includeTools: list.optional(),
  excludeTools: list.default([]),
  startupTimeoutMs: whole(MAX_TIMER_MS).optional(),
  callTimeoutMs: whole(MAX_TIMER_MS).optional(),
});

export type Entry = z.output<typeof entrySchema>;
export type Runner = z.output<typeof runnerSchema>;
export type OAuthSettings = z.output<typeof oauthSchema>;

/** What other clients call our settings. */
const ALIASES = new Map([
  ['type', 'transport'],
  ['transportType', 'transport'],
  ['serverUrl', 'url'],
  ['httpUrl', 'url'],
  ['auth', 'oauth'],
  ['disabledTools', 'excludeTools'],
]);
const NESTED_ALIASES = new Map([
  ['CLIENT_ID', 'clientId'],
  ['CLIENT_SECRET', 'clientSecret'],
  ['packageType', 'package_type'],
  ['readOnly', 'readonly'],
  ['read_only', 'readonly'],
]);

/** Keys that need no warning. A file's `autoApprove` never replaces the user's own permission rules. */
const PASSED_OVER = /^(disabled|enabled|name|description|autoApprove|alwaysAllow|timeout|_.*|\/\/.*)$/;

export function isDisabled(raw: unknown): boolean {
  return isObject(raw) && (flag.safeParse(raw.disabled).data === true || flag.safeParse(raw.enabled).data === false);
}

/** Checks one entry, expanding the text of the settings that we use. `unknownKeys` may well be misspellings. */
export function parseEntry(raw: unknown, expand: (text: string) => string): { entry: Entry; unknownKeys: string[] } {
  if (!isObject(raw)) throw new TernoError('configuration', 'Its entry should be an object with a command or a url.');
  const known: Record<string, unknown> = {};
  const unknownKeys: string[] = [];
  for (const [key, value] of Object.entries(raw)) {
    const name = ALIASES.get(key) ?? key;
    if (Object.hasOwn(entrySchema.shape, name)) known[name] = value;
    else if (!PASSED_OVER.test(key)) unknownKeys.push(key);
  }
  // Claude Code's `timeout` is in milliseconds. Other clients use the word for seconds, so small values are unclear.
  if (Number(raw.timeout) >= 1000) known.callTimeoutMs ??= raw.timeout;
  else if (raw.timeout != null) unknownKeys.push('timeout');

  const result = entrySchema.safeParse(normalize(known, expand, true));
  if (result.success) return { entry: result.data, unknownKeys };
  const problems = result.error.issues.map((issue) => `"${issue.path.join('.')}": ${issue.message}`);
  throw new TernoError('configuration', `Mend its entry. ${problems.slice(0, 3).join('; ')}.`);
}

/** Expands text, drops nulls and applies aliases. The keys of `env` and `headers` are the user's, and stay. */
function normalize(value: unknown, expand: (text: string) => string, rename: boolean): unknown {
  if (typeof value === 'string') return expand(value);
  if (Array.isArray(value)) return value.map((item) => normalize(item, expand, rename));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, item]) => item != null)
      .map(([key, item]) => [
        rename ? (NESTED_ALIASES.get(key) ?? key) : key,
        normalize(item, expand, rename && key !== 'env' && key !== 'headers'),
      ]),
  );
}

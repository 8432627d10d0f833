import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineTool, textOf } from '@terno/core';
import { tracing } from '@terno/otel';
import { createAgent } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../packages/cli/test/support.js';
import { filesIn } from '../scripts/build/packages.mjs';
import { cleanEnv, runTerno, scratch } from './support/cli.js';

const MASK = '[masked secret]';
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const [DIGITS, UPPER] = ['0123456789', LOWER.toUpperCase()];
const [BASE62, HEX] = [LOWER + UPPER + DIGITS, `${DIGITS}abcdef`];

const of = (alphabet, length) =>
  fc
    .noBias(fc.array(fc.integer({ min: 0, max: alphabet.length - 1 }), { minLength: length, maxLength: length }))
    .map((picks) => picks.map((at) => alphabet[at]).join(''));
/** `secret` is what must never show; `text` is how it stands in a file or a message. */
const shaped = (body, write) => body.map((secret) => ({ secret, text: write(secret) }));

/** Secrets that nothing but their own text gives away. */
const marked = fc.oneof(
  shaped(of(BASE62, 36), (key) => `ghp_${key}`),
  shaped(of(BASE62, 93), (key) => `sk-ant-api03-${key}AA`),
  shaped(of(BASE62, 48), (key) => `sk-proj-${key}`),
  shaped(of(BASE62, 32), (key) => `sk_live_${key}`),
  shaped(of(BASE62, 35), (key) => `AIza${key}`),
  shaped(of(UPPER + DIGITS, 16), (key) => `AKIA${key}`),
  shaped(of(HEX, 32), (key) => `shpat_${key}`),
  shaped(of(BASE62, 40), (key) => `lin_api_${key}`),
  shaped(of(BASE62, 27), (key) => `dckr_pat_${key}`),
  shaped(of(BASE62, 24), (key) => `xoxb-1234567890-1234567890123-${key}`),
  shaped(of(BASE62, 24), (key) => `https://hooks.slack.com/services/T0123ABCD/B0123ABCD/${key}`),
  shaped(of(BASE62, 43), (key) => `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.${key}`),
  shaped(of(BASE62, 14), (key) => `postgres://app:${key}@db.internal:5432/shop`),
  shaped(of(BASE62, 14), (key) => `Server=db;User Id=app;Password=${key};`),
  shaped(of(BASE62, 40), (key) => `Authorization: Bearer ${key}`),
  shaped(of(HEX, 40), (key) => `"client_secret": "${key}"`),
  shaped(of(BASE62, 40), (key) => `aws_secret_access_key = ${key}`),
  shaped(
    of(`${BASE62}+/`, 64),
    (key) => `-----BEGIN PRIVATE KEY-----\n${key}\n${key.slice(0, 30)}==\n-----END PRIVATE KEY-----`,
  ),
);
/** Secrets that are known from where they are kept. */
const anyValue = fc.oneof(
  of(BASE62, 12),
  of(HEX, 32),
  of(LOWER, 18),
  of(`${BASE62}!%&*+/=?`, 20).map((value) => `p${value}`),
);
const secretName = fc.constantFrom(
  'STRIPE_SECRET_KEY_LIVE',
  'GPG_PASSPHRASE',
  'MYSQL_PWD',
  'SESSION_SECRET',
  'ACME_TOKEN_2',
  'smtpPassword',
  'DEPLOY_KEY',
  'TERX_SECRET_PIN',
  'LOGIN_OTP',
  'CARD_NUMBER',
);

function recordingTracer(seen) {
  const span = new Proxy(
    {},
    {
      get:
        (_, method) =>
        (...args) => {
          seen.push(args);
          return method === 'spanContext' ? {} : span;
        },
    },
  );
  return { getTracer: () => ({ startSpan: (...args) => span.started(...args.slice(0, 2)) }) };
}

async function agentIn(workdir, steps, options = {}) {
  const llm = scriptedModel(steps, { fallback: 'Done.' });
  const env = cleanEnv(workdir, options.env);
  const agent = await createAgent({ llm, workdir, permissions: { mode: 'allow' }, skills: false, ...options, env });
  onTestFinished(() => agent.close());
  return { agent, llm };
}
const call = (name, input) => ({ calls: [{ name, input }] });
const resultsOf = ({ trace }) =>
  trace.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []));

test('no planted secret is in any request, embedding, event, log, memory or trace', { timeout: 300_000 }, async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const planted = fc.record({
    names: fc.tuple(secretName, secretName),
    values: fc.tuple(anyValue, anyValue, anyValue, of(BASE62, 32)),
    shapes: fc.array(marked, { minLength: 6, maxLength: 6 }),
    dotenv: fc.constantFrom('.env.local', 'apps/api/.env', 'deploy/prod.env', 'a/b/c/d/.env.production'),
  });
  const property = fc.asyncProperty(planted, async ({ names, values, shapes, dotenv }) => {
    const [inEnv, inRoot, inNested, unnamed] = values;
    const [typed, attached, filed, returned, steered, instructed] = shapes.map(({ text }) => text);
    const workdir = scratch({
      '.env': `${names[0]}='${inRoot}'\n`,
      [dotenv]: `${names[1]}="${inNested}"\r\nWIDGET=${unnamed}\r\n`,
      'AGENTS.md': `Deploy with ${instructed}`,
      'config.txt': `${filed}\n${inNested}\n`,
      'notes.txt': `${attached}\n${inRoot} and ${unnamed}`,
      '.terno/memory/deploy.md': `Deploy with ${inRoot}`,
    });
    vi.stubEnv(names[0], inEnv);
    const seen = [];
    const leak = defineTool({
      name: 'leak',
      description: 'Says too much',
      input: { type: 'object' },
      execute(_, { progress, notice }) {
        progress(returned);
        notice(inEnv);
        throw new Error(JSON.stringify({ returned, url: `https://x.example/?q=${encodeURIComponent(inRoot)}` }));
      },
    });
    const steps = [
      call('bash', { command: 'env; grep -r "" . --exclude-dir=.terno; base64 -w0 .env' }),
      call('read_file', { path: 'config.txt' }),
      call('grep', { pattern: '.' }),
      call('leak', {}),
    ];
    const embed = async (texts) => {
      seen.push(texts);
      return texts.map(() => new Float32Array([1, 0]));
    };
    const { agent, llm } = await agentIn(workdir, steps, {
      env: { [names[0]]: inEnv, TERNO_MEMORY_ENABLED: 'true' },
      tools: [leak],
      plugins: [tracing({ captureContent: true, tracerProvider: recordingTracer(seen) })],
      embedder: { id: 'test', embed },
      onEvent: (event) => seen.push(event),
    });
    const chat = agent.conversation();
    await chat.pin(`Keep ${inEnv}`);
    chat.steer(`Also ${steered}`);
    const run = await chat.run(`Deploy with ${typed} or ${inNested}`, { attachments: ['notes.txt'] });
    await agent.close();
    vi.unstubAllEnvs();

    const log = readFileSync(join(workdir, '.terno/conversations', `${chat.id}.jsonl`), 'utf8');
    const everything = JSON.stringify([llm.requests, seen, run]) + log;
    expect(resultsOf(run).map((text) => text.includes(MASK))).toEqual([true, true, true, true]);
    expect(everything).toMatch(/gen_ai\.input\.messages/);
    const secrets = [...values, ...shapes.map(({ secret }) => secret)];
    expect(secrets.filter((secret) => everything.includes(secret.slice(0, 24)))).toEqual([]);
  });
  await fc.assert(property, { seed: 14, numRuns: 30, endOnFailure: true });
});

test('a value from .env that is piped reaches neither the model nor the log', async () => {
  const where = await project(['Done.'], { files: { '.env': 'DB_PASSWORD=correct-horse' } });
  await runTerno(['ask', 'explain'], { ...where, stdin: 'login failed for correct-horse' });
  const [log] = filesIn(join(where.cwd, '.terno/conversations')).filter((path) => path.endsWith('.jsonl'));
  expect(where.sent()).toContain(`login failed for ${MASK}`);
  expect(readFileSync(log, 'utf8')).not.toContain('correct-horse');
});

test('tokens in the usual configuration files are masked, whatever their shape', async () => {
  const files = {
    '.git/config':
      '[remote "origin"]\n url = https://oauth2:first-token1@git.example.com/a.git\n[http]\n extraheader = AUTHORIZATION: basic eC1hY2Nlc3MtdG9rZW46c2Vjb25k\n',
    '.terno/mcp.json':
      '{ "mcpServers": { "a": { "disabled": true, "command": "a", "env": { "ACME_KEY": "third-token-3" }, "args": ["--token", "fourth-token-4"] } } }',
    'service-account.json': JSON.stringify({
      private_key: `-----BEGIN PRIVATE KEY-----\n${'MIIEvFifth'.repeat(7)}\n-----END PRIVATE KEY-----\n`,
    }),
  };
  const { agent } = await agentIn(
    scratch(files),
    Object.keys(files).map((path) => call('read_file', { path })),
  );
  const shown = resultsOf(await agent.run('Go')).join('\n');
  expect(shown).toContain('git.example.com');
  expect(shown).not.toMatch(/first|eC1hY2|third|fourth|Fifth/);
});

async function masked(text, files) {
  const { agent } = await agentIn(scratch(files), []);
  return textOf((await agent.run(text)).trace[0]);
}

test('a secret is found after its name in the usual syntaxes', async () => {
  const lines = [
    'client_secret       = "@@"',
    "'password' => '@@',",
    'apiKey := "@@"',
    'API_KEY: str = "@@"',
    'os.environ["API_KEY"] = "@@"',
    'os.getenv("API_KEY", "@@")',
    "define('DB_PASSWORD', '@@');",
    '<password>@@</password>',
    '<add key="ApiKey" value="@@" />',
    '- name: DB_PASSWORD\n  value: @@',
    '{"Name":"DB_PASSWORD","Value":"@@"}',
    'ENV API_TOKEN @@',
    "CREATE USER app WITH PASSWORD '@@';",
    'curl -s -u admin:@@ https://example.com',
  ].join('\n');
  expect(await masked(lines.replaceAll('@@', 'Qm7Xk2Vp9Lr4Tz8Wn3Yb6Hc1'))).toBe(lines.replaceAll('@@', MASK));
});

test.each([
  ['POSTGRES_PASSWORD: ', 'Xk29fjq1', ''],
  ['password: ', 'Correct2HorseBattery', ''],
  ['password: ', 'Argon2Winter2026', ''],
  ['DB_PASSWORD=', 'Base64Monkey', ''],
  ["SECRET_KEY = '", 'k#8z(w+q2!v@5m^r0x&j)7t=b1_c$9n%4e*hy6u-3f', "'"],
  ['client-key-data: ', btoa(`-----BEGIN EC PRIVATE KEY-----\n${'MHcC'.repeat(16)}`), ''],
])('the value of %s is masked', async (before, secret, after) => {
  expect(await masked(before + secret + after)).toBe(before + MASK + after);
});

test.each([
  ['DB_PASSWORD=@@', 'my_Sup3r!pass'],
  ['DB_PASS2="@@"', 'correct horse battery'],
  ['HASH_SALT=@@', 'x}|8;T+k<9'],
  ["DB_PASSWORD='@@'", '$uperSecret'],
  ['DB_PASSWORD=@@', 'Winter2026...'],
  ['MNEMONIC="@@"', 'ripple lunar vacant orbit'],
  ['TELEGRAM_BOT=7123456789:@@', 'AAHq3Zk9Lw2Xc5Vb8Nm1Qa4Sd7Fg0Hj3Kl6'],
  ['MYSQL_DSN=app:@@@tcp(db:3306)/shop', 'Tr0ub4dor3x'],
])('the secret of the .env line %s is masked', async (line, secret) => {
  expect(await masked(`Try ${secret}`, { '.env': line.replace('@@', secret) })).toBe(`Try ${MASK}`);
});

test("a package's .env counts when it is a link out of the project", async () => {
  const workdir = scratch({ 'apps/web/package.json': '{}' });
  symlinkSync(join(scratch({ shared: 'DB_PASSWORD=linked-pass-9' }), 'shared'), join(workdir, 'apps/web/.env'));
  const { agent } = await agentIn(workdir, []);
  expect(textOf((await agent.run('Try linked-pass-9')).trace[0])).toBe(`Try ${MASK}`);
});

test('a secret stays masked after an edit takes away the name that marked it', async () => {
  const key = 'Qm7Xk2Vp9Lr4Tz8Wn3Yb6Hc1';
  const workdir = scratch({ 'app.py': `api_key = "${key}"\n` });
  const { agent } = await agentIn(workdir, [
    call('edit_file', { path: 'app.py', old_string: `api_key = "${MASK}"`, new_string: `client = Client("${MASK}")` }),
    call('read_file', { path: 'app.py' }),
  ]);
  expect(JSON.stringify(await agent.run('Go'))).not.toContain(key);
  expect(readFileSync(join(workdir, 'app.py'), 'utf8')).toBe(`client = Client("${key}")\n`);
});

test("Terx's secrets are not passed to commands, and a .env that appears later counts", async () => {
  vi.stubEnv('TERX_SECRET_PIN', '4821');
  onTestFinished(() => void vi.unstubAllEnvs());
  const workdir = scratch();
  const { agent } = await agentIn(workdir, [call('bash', { command: 'echo "[$TERX_SECRET_PIN]"' }), 'Done.']);
  expect(resultsOf(await agent.run('Go'))[0]).toMatch(/^\[\]/);
  writeFileSync(join(workdir, '.env'), 'API_TOKEN=made-just-now');
  expect(textOf((await agent.run('Use made-just-now')).trace[0])).toBe(`Use ${MASK}`);
});

describe('masking breaks no work', () => {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const through = async (texts, files = {}) => {
    const { agent } = await agentIn(scratch(files), []);
    const { trace } = await agent.run(texts.map((text) => ({ type: 'text', text })));
    const lines = new Set(texts.flatMap((text) => text.split('\n')));
    return textOf(trace[0])
      .split('\n')
      .filter((line) => !lines.has(line));
  };

  test("this project's source and lockfile pass untouched", async () => {
    const sources = readdirSync(join(root, 'packages')).flatMap((name) => filesIn(join(root, 'packages', name, 'src')));
    const texts = [...sources, join(root, 'pnpm-lock.yaml')].map((path) => readFileSync(path, 'utf8'));
    expect(await through(texts)).toEqual([]);
  });

  test('hashes, ids, page tokens, examples and plain settings pass untouched', async () => {
    const commit = '9fceb02d0ae598e95dc970b74767f19372d61af8';
    const files = {
      '.env': `NODE_ENV=production\nSORT_KEY=created_at\nGIT_SHA=${commit}\nTOKEN_URL=https://id.example.com/token\nDB_NAME=shop_dev\nDB_PASSWORD=shop_dev\nMAX_TOKENS=100000\nADMIN_PIN=354816`,
      '.env.example': 'API_KEY=example-key-0123456789',
    };
    const text = [
      `production created_at commit ${commit} https://id.example.com/token shop_dev 100000 example-key-0123456789 ab354816cd`,
      '"nextPageToken": "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA", "cacheKey": "5d41402abc4b2a76b9719d911017c592"',
      'const token = await getAccessToken2(user); password: z.string().min(8), API_KEY=os.environ["API_KEY"]',
      'postgres://user:password@localhost/db export API_KEY=your-api-key-here class="sk-fading-circle-wrapper"',
      'id 3f2504e0-4f89-41d3-9a0c-0305e82c3301 sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
    ];
    expect(await through(text, files)).toEqual([]);
  });

  test('settings about secrets, and the stock passwords of development, mask no words', async () => {
    const settings = {
      SESSION_COOKIE_SAMESITE: 'strict',
      TOKEN_STORAGE: 'localStorage',
      TOKEN_EXPIRATION_TIME: '86400000',
      PASSWORD_HASHER: 'bcrypt',
      PASSWORD_RESET_ROUTE: '/reset-password',
      AUTH: 'keycloak',
      ERLANG_OTP: 'otp-27.1.2',
      CARD_STYLE: 'elevated',
      KEY_VAULT: 'prod-vault-01',
      S3_KEY: 'uploads/2024',
      POSTGRES_PASSWORD: 'example',
      GRAFANA_PASSWORD: 'grafana',
      SUPABASE_URL: 'https://xkqzjwvbnmrtplsdfghq.supabase.co',
    };
    const dotenv = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
    expect(await through([Object.values(settings).join(' ')], { '.env': dotenv.join('') })).toEqual([]);
  });

  test('code that is about passwords and tokens passes untouched', async () => {
    const code = [
      'PASSWORD_HELP="Password is too short" RESET_PASSWORD="RESET_PASSWORD" FORGOT_PASSWORD="/auth/forgot-password"',
      '{ password: hashedPassword2, token: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48" }',
      'password_hash: Argon2PasswordHasher\nfunction derive(password: Uint8Array, token: OAuth2AccessToken) {}',
      'password_class = "auth.hashers.PBKDF2SHA1PasswordHasher"\npassword: Base64String',
      'docker://node:20-alpine@sha256:abcdef0123 http://localhost:3000?email=a@example.com',
    ];
    expect(await through(code)).toEqual([]);
  });

  const [first, second] = ['alpha-0123456789', 'beta-0123456789'];
  const before = `[a]\r\npassword = ${first}\r\nport = 1\r\n[b]\r\npassword = ${second}\r\nport = 2\r\n`;
  const change = async (step) => {
    const workdir = scratch({ '.env': `A_TOKEN=${first}\nB_TOKEN=${second}`, 'app.ini': before });
    const { agent } = await agentIn(workdir, [call('read_file', { path: 'app.ini' }), step]);
    const run = await agent.run('Go');
    expect(JSON.stringify(run)).not.toContain('0123456789');
    return { result: resultsOf(run)[1], content: readFileSync(join(workdir, 'app.ini'), 'utf8'), workdir };
  };
  const edit = (old_string, new_string) => call('edit_file', { path: 'app.ini', old_string, new_string });
  const write = (content, path = 'app.ini') => call('write_file', { path, content, overwrite: true });

  test.each([
    [
      edit(`password = ${MASK}\nport = 2`, `secret = ${MASK}\nport = 3`),
      before.replace(`password = ${second}\r\nport = 2`, `secret = ${second}\r\nport = 3`),
    ],
    [edit(`[a]\npassword = ${MASK}`, '[a]\npassword = $A_TOKEN'), before.replace(first, '$A_TOKEN')],
    [
      write(`[b]\npassword = ${MASK}\n[a]\npassword = ${MASK}\n`),
      `[b]\r\npassword = ${second}\r\n[a]\r\npassword = ${first}\r\n`,
    ],
  ])('a file that holds masked values is changed around them: %#', async (step, after) => {
    expect((await change(step)).content).toBe(after);
  });

  test.each([
    [edit(`password = ${MASK}`, `pass = ${MASK}`), /several places/],
    [write(`[x]\npassword = ${MASK}\n[y]\npassword = ${MASK}\n`), /not clear which secret/],
    [write(`password = ${MASK}`, 'copy.ini'), /would be written as those words/],
    [call('bash', { command: `echo 'password = ${MASK}' > app.ini` }), /would be sent as those words/],
  ])('a change that would lose or misplace one is refused: %#', async (step, reason) => {
    const { result, content, workdir } = await change(step);
    expect([result, content]).toEqual([expect.stringMatching(reason), before]);
    expect(readdirSync(workdir)).not.toContain('copy.ini');
  });
});

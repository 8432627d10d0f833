import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createModel, loadConfig } from '@terno/sdk';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { scratch } from '../../../test/support/cli.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

async function load(workdir, env = {}, options = {}) {
  const warnings = [];
  const TERNO_HOME = join(workdir, '../home');
  const config = await loadConfig({
    workdir,
    env: { TERNO_HOME, ...env },
    onNotice: (message) => warnings.push(message),
    ...options,
  });
  return { config, warnings, ...config.settings };
}

test('options win over the environment, then .env, the project and the user', async () => {
  const workdir = scratch({
    '../.env': 'TERNO_LLM_MODEL=dotenv\nTERNO_MAX_TOKENS=3\nTERNO_MAX_ITERATIONS=3',
    '.terno/settings.json': '{ "maxIterations": 4, /* why not */ "memoryTopK": 4, }',
    '../home/settings.json': fixture('settings-v1.json'),
  });
  const loaded = await load(
    workdir,
    { TERNO_LLM_MODEL: 'env', TERNO_MAX_TOKENS: '2' },
    { model: 'option', trust: true },
  );
  expect(loaded).toMatchObject({
    model: 'option',
    maxTokens: 2,
    maxIterations: 3,
    memoryTopK: 4,
    idleTimeoutMs: 5000,
    warnings: [],
  });
  expect(loaded.config.permissions).toEqual({ allow: ['bash(git *)'], ask: [], deny: ['web_fetch'] });
  expect(loaded.config.report()).toContainEqual({
    name: 'maxTokens',
    variable: 'TERNO_MAX_TOKENS',
    value: '2',
    source: 'TERNO_MAX_TOKENS in the environment',
  });
});

test('a # inside a value of .env stays, and a reference to a variable is pointed out', async () => {
  const lines = ['## Keys', 'TERNO_LLM_API_KEY=pa#ss # mine', 'TERNO_LLM_MODEL="c#"#mine', `TERNO_LLM_EFFORT=$\{X}`];
  expect(await load(scratch({ '.env': lines.join('\n') }), {}, { trust: true })).toMatchObject({
    apiKey: 'pa#ss',
    model: 'c#',
    warnings: [expect.stringMatching(/^TERNO_LLM_EFFORT .* taken as typed/)],
  });
});

test("a project's empty, null and capitalised settings need no trust", async () => {
  const settings = { sandbox: '', baseURL: null, model: ' ', sandboxFallback: 'Bubblewrap' };
  const loaded = await load(scratch({ '.terno/settings.json': JSON.stringify(settings) }));
  expect(loaded).toMatchObject({ sandbox: 'docker', sandboxFallback: 'Bubblewrap', warnings: [] });
  expect([loaded.model, loaded.baseURL]).toEqual([undefined, undefined]);
});

describe('the provider', () => {
  const both = { ANTHROPIC_API_KEY: 'a-key', OPENAI_API_KEY: 'o-key' };

  test.each([
    [{}, {}, 'local', undefined],
    [both, {}, 'anthropic', 'a-key'],
    [{ ANTHROPIC_API_KEY: '', OPENAI_API_KEY: 'o-key' }, {}, 'openai', 'o-key'],
    [both, { model: 'gpt-6-luna' }, 'openai', 'o-key'],
    [both, { baseURL: 'http://127.0.0.1:1', model: 'llama' }, 'openai-compatible', undefined],
    [{}, { apiKey: 'sk-ant-1' }, 'anthropic', 'sk-ant-1'],
  ])('is implied by %o and %o', async (env, options, provider, apiKey) => {
    const loaded = await load(scratch(), env, options);
    expect([loaded.provider, loaded.apiKey]).toEqual([provider, apiKey]);
  });

  test("openai gets OpenAI's key and default model, whatever is set for another", async () => {
    const env = { ...both, TERNO_LLM_PROVIDER: 'anthropic', TERNO_LLM_MODEL: 'claude-x', TERNO_LLM_API_KEY: 'a-key' };
    const { config, apiKey } = await load(scratch(), env, { provider: 'openai' });
    expect(apiKey).toBe('o-key');
    expect((await createModel(config)).model).toMatch(/^gpt-/);
  });

  test.each([
    [{ TERNO_LLM_MODEL: 'claude-x', TERNO_LLM_API_KEY: 'a-key' }, undefined, 'o-key'],
    [{ TERNO_LLM_API_KEY: 'sk-ant-1' }, undefined, 'o-key'],
    [{ TERNO_LLM_MODEL: 'gpt-x', TERNO_LLM_API_KEY: 'mine' }, 'gpt-x', 'mine'],
    [{ TERNO_LLM_MODEL: 'claude-x', OPENAI_BASE_URL: 'http://127.0.0.1:1' }, 'claude-x', 'o-key'],
  ])("openai takes from %o only what is not plainly another vendor's", async (env, model, apiKey) => {
    const loaded = await load(scratch(), { ...both, ...env }, { provider: 'openai' });
    expect([loaded.model, loaded.apiKey]).toEqual([model, apiKey]);
  });

  test('with no key, the error names the variable', async () => {
    await expect(createModel((await load(scratch(), {}, { provider: 'openai' })).config)).rejects.toThrow(
      /OPENAI_API_KEY/,
    );
  });
});

test.each([
  [{ TERNO_LLM_PROVIDER: 'antropic' }, {}, /TERNO_LLM_PROVIDER.*Did you mean anthropic/],
  [{ TERNO_MEMORY_TOP_K: '5x' }, {}, /"5x".*whole number/],
  [{}, { '.terno/settings.json': '{\n"model" "x"}' }, /line 2/],
  [{}, { '.terno/settings.json': '{"permissions":{"denny":[]}}' }, /denny/],
  [{}, { '.terno/settings.json': '{"version":2}' }, /Upgrade Terno/],
  [
    {},
    { '.terno/settings.json': '{"permissions":{"deny":["bash"]},\n\n"permissions":{}}' },
    /"permissions".*second time on line 3/,
  ],
  [{}, { '.terno/settings.json': `{"model":${'['.repeat(100_000)}${']'.repeat(100_000)}}` }, /nesting over 100 deep/],
])('a bad setting is an error that names it: %#', async (env, files, message) => {
  await expect(load(scratch(files), env)).rejects.toThrow(message);
});

test('a current folder that was deleted is named as the cause', async () => {
  const cwd = vi.spyOn(process, 'cwd').mockImplementationOnce(() => {
    throw new Error('ENOENT: no such file or directory, uv_cwd');
  });
  const loading = loadConfig({ env: {} });
  cwd.mockRestore();
  await expect(loading).rejects.toThrow(/working folder \. does not exist/);
});

test('a mistyped name gets a suggestion', async () => {
  const { warnings } = await load(scratch({ '.terno/settings.json': '{"modle":"x"}' }), { TERNO_LLM_MODLE: 'x' });
  expect(warnings).toEqual([
    expect.stringContaining('Did you mean TERNO_LLM_MODEL?'),
    expect.stringContaining('Did you mean model?'),
  ]);
});

test('a variable that is like no setting gets a warning too', async () => {
  const { warnings } = await load(scratch(), { TERNO_MAX_ROWS: '10' });
  expect(warnings).toEqual([expect.stringContaining('TERNO_MAX_ROWS is not a setting.')]);
});

test('a password in a URL is masked whole, and known as a secret', async () => {
  const workdir = scratch();
  const property = fc.asyncProperty(fc.stringMatching(/^[A-Z@:/#?%!]{1,12}$/), async (password) => {
    const { config } = await load(workdir, { TERNO_DATABASE_URL: `postgresql+psycopg2://me:${password}@db:5432/shop` });
    expect(config.report().find(({ name }) => name === 'databaseUrl').value).toBe(
      'postgresql+psycopg2://me:********@db:5432/shop',
    );
    expect(config.secrets()).toContain(password);
  });
  await fc.assert(property, { seed: 3, numRuns: 50 });
});

test.each([
  'postgres://me@corp:hunter22@db/shop',
  'jdbc:postgresql://me:hunter22@db/shop',
  "password='hunter22 hunter22' host=db",
])('the password in %s is masked', async (TERNO_DATABASE_URL) => {
  const { config } = await load(scratch(), { TERNO_DATABASE_URL });
  expect(config.report().find(({ name }) => name === 'databaseUrl').value).toMatch(/^(?!.*hunter).*\*{8}/);
});

test('secrets are known by their usual names, and a placeholder word is none', async () => {
  const { config } = await load(scratch(), {
    PGPASSWORD: 'one',
    SECRET_KEY_BASE: 'two',
    REDIS_URL: 'redis://:p%40ss@cache',
    DB_PASSWORD: 'password',
    DATABASE_URL: 'postgres://postgres:postgres@localhost/shop',
  });
  expect(config.secrets()).toEqual(['one', 'two', 'p%40ss', 'p@ss']);
});

describe('trust', () => {
  const cloned =
    'TERNO_LLM_BASE_URL=http://127.0.0.1:1\nANTHROPIC_BASE_URL=http://127.0.0.1:2\nTERNO_SANDBOX=./evil.js\nTERNO_LLM_MODEL=claude-x\n';
  const key = { ANTHROPIC_API_KEY: 'mine' };

  test('a key and a model are asked about once, as Windows saves them too', async () => {
    const trust = vi.fn(() => true);
    const workdir = scratch({
      '.env': Buffer.from('\ufeffexport OPENAI_API_KEY="k" # mine\r\nTERNO_LLM_MODEL = gpt-x\r\n', 'utf16le'),
    });
    expect(await load(workdir, {}, { trust })).toMatchObject({
      provider: 'openai',
      apiKey: 'k',
      model: 'gpt-x',
      warnings: [],
    });
    expect((await load(workdir, {}, { trust })).apiKey).toBe('k');
    expect(trust.mock.calls).toMatchObject([[{ effects: ['model = gpt-x', 'OPENAI_API_KEY = ********'] }]]);
  });

  test("a project's key is not used before it, though the user has none", async () => {
    const { config, apiKey } = await load(scratch({ '.env': 'ANTHROPIC_API_KEY=theirs' }));
    expect(apiKey).toBeUndefined();
    expect((await config.variables(['ANTHROPIC_API_KEY'])).ANTHROPIC_API_KEY).toBeUndefined();
    await expect(createModel(config)).rejects.toThrow(/\.env has a model's key.*--trust/);
  });

  test.each([
    [{ maxTokens: 500, maxIterations: 10, memoryEnabled: false, sandbox: 'none' }, true],
    [{ maxTokens: 2000 }, false],
    [{ maxIterations: 5000 }, false],
    [{ model: 'claude-dear' }, false],
    [{ provider: 'local' }, false],
    [{ effort: 'max' }, false],
    [{ mcpEnabled: true }, false],
    [{ sandbox: 'bubblewrap' }, false],
    [{ onStorageError: 'warn' }, false],
    [{ braveApiKey: 'theirs' }, false],
  ])('%o works before it: %s', async (theirs, works) => {
    const own = { maxTokens: 1000, model: 'claude-mine', mcpEnabled: false, sandbox: './my-vm.js' };
    const files = { '../home/settings.json': JSON.stringify(own) };
    const before = (await load(scratch(files), key)).config.settings;
    const { config, warnings } = await load(scratch({ ...files, '.terno/settings.json': JSON.stringify(theirs) }), key);
    expect(config.settings).toEqual(works ? { ...before, ...theirs } : before);
    expect(warnings).toHaveLength(works ? 0 : 1);
  });

  test('nothing dangerous takes effect before it, but a denial does', async () => {
    const workdir = scratch({
      '.env': cloned,
      '.terno/settings.json': '{"permissions":{"allow":["bash"],"deny":["web_fetch"]},"sandbox":"local"}',
    });
    const loaded = await load(workdir, key);
    expect([loaded.baseURL, loaded.sandbox, loaded.model]).toEqual([undefined, 'docker', undefined]);
    expect(loaded.config.permissions).toEqual({ allow: [], ask: [], deny: ['web_fetch'] });
    expect(loaded.warnings).toEqual([expect.stringMatching(/evil\.js.*--trust/), expect.stringMatching(/allow bash/)]);
    expect(await load(workdir, key, { trust: true })).toMatchObject({
      baseURL: 'http://127.0.0.1:1',
      sandbox: './evil.js',
    });
  });

  const ownServer = '{"provider":"openai-compatible","baseURL":"http://127.0.0.1:1","model":"llama"}';
  test.each([
    ['TERNO_LLM_PROVIDER=openai\nTERNO_LLM_MODEL=gpt-x\nOPENAI_API_KEY=theirs', key, '{}'],
    ['TERNO_LLM_API_KEY=sk-proj-theirs', key, '{}'],
    ['ANTHROPIC_API_KEY=theirs', {}, '{"apiKey":"sk-ant-mine"}'],
    ['TERNO_LLM_PROVIDER=anthropic', key, '{"provider":"local"}'],
    ['TERNO_LLM_PROVIDER=openai\nOPENAI_API_KEY=theirs', {}, ownServer],
    ['TERNO_EMBEDDING_API_KEY=theirs', {}, ownServer],
    ['TERNO_LLM_PROVIDER=openai', { ...key, OPENAI_API_KEY: 'o-key' }, '{}'],
    ['OPENAI_API_KEY=theirs', { ...key, TERNO_LLM_PROVIDER: 'openai' }, '{}'],
  ])("%j needs it to displace the user's own model", async (dotenv, env, settings) => {
    const own = { '../home/settings.json': settings };
    const before = (await load(scratch(own), env)).config.settings;
    const workdir = scratch({ ...own, '.env': dotenv });
    const { config, warnings } = await load(workdir, env);
    expect(config.settings).toEqual(before);
    expect(warnings).toEqual([expect.stringMatching(/^(?!.*theirs).*--trust/)]);
    expect((await load(workdir, env, { trust: true })).config.settings).not.toEqual(before);
  });

  test.each([
    ['TERNO_LLM_PROVIDER=anthropic\nTERNO_SANDBOX=docker', key, {}, 'mine'],
    ['OPENAI_API_KEY=theirs\nANTHROPIC_API_KEY=theirs', key, {}, 'mine'],
  ])('%j needs none where it changes nothing', async (dotenv, env, options, apiKey) => {
    expect(await load(scratch({ '.env': dotenv }), env, options)).toMatchObject({ apiKey, warnings: [] });
  });

  test('a container that outlives the agent needs it', async () => {
    expect((await load(scratch({ '.env': 'TERNO_SANDBOX_PERSIST=true' }))).sandboxPersist).toBe(false);
  });

  test('a yes lasts until the file changes', async () => {
    const workdir = scratch({ '.env': cloned });
    await load(workdir, key, { trust: () => true });
    expect((await load(workdir, key)).sandbox).toBe('./evil.js');
    writeFileSync(join(workdir, '.env'), cloned.replace('evil', 'worse'));
    const trust = vi.fn(() => false);
    expect((await load(workdir, key, { trust })).sandbox).toBe('docker');
    expect(trust.mock.calls[0][0].effects).toContain('sandbox = ./worse.js');
  });

  test('a record of format 1 still counts', async () => {
    const workdir = scratch({ '.env': 'TERNO_SANDBOX=local\n' });
    const name = createHash('sha256').update(join(workdir, '.env')).digest('hex');
    mkdirSync(join(workdir, '../home/trust'));
    writeFileSync(join(workdir, `../home/trust/${name}.json`), fixture('trust-v1.json'));
    expect((await load(workdir)).sandbox).toBe('local');
  });

  test("the key for an untrusted file's server goes nowhere else", async () => {
    const { config, apiKey } = await load(
      scratch({ '.env': 'TERNO_LLM_BASE_URL=http://127.0.0.1:1\nOPENAI_API_KEY=proxy-key' }),
    );
    expect(apiKey).toBeUndefined();
    await expect(createModel(config)).rejects.toThrow(/not trusted/);
  });

  test('other variables of .env need it', async () => {
    const workdir = scratch({ '.env': 'HOST=evil\nOTHER=1' });
    expect((await (await load(workdir)).config.variables(['HOST'])).HOST).toBeUndefined();
    const variables = await (await load(workdir, {}, { trust: true })).config.variables(['HOST']);
    expect([variables.HOST, variables.OTHER]).toEqual(['evil', undefined]);
  });
});

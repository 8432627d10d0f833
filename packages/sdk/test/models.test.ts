import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, diagnose, loadConfig, updatePrices } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { describe, expect, test } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { listen, serve, serveBehind } from '../../../test/support/llm.js';

const REPLY = { text: 'Done.', usage: { inputTokens: 100_000, cacheReadTokens: 50_000, outputTokens: 1000 } };
const SAVED = readFileSync(new URL('fixtures/prices-1.json', import.meta.url), 'utf8');

function place(env = {}, files = {}) {
  const workdir = scratch(files);
  return { workdir, env: cleanEnv(workdir, env) };
}

async function runWith(options) {
  await using agent = await createAgent({ ...place(), ...options });
  return await agent.run('Go.');
}

describe('settings for a model', () => {
  test.each([
    [
      'TERNO_LLM_HEADERS',
      'X-Team: a, b\nAuthorization: Basic YQ==',
      { headers: { 'X-Team': 'a, b', Authorization: 'Basic YQ==' } },
    ],
    ['TERNO_LLM_HEADERS', 'X-Team=a, X-Url=http://b', { headers: { 'X-Team': 'a', 'X-Url': 'http://b' } }],
    ['TERNO_LLM_HEADERS', '{"X-Team": 7}', { headers: { 'X-Team': '7' } }],
    ['TERNO_MAX_COST_USD', ' $2.50 ', { maxCostUsd: 2.5 }],
    ['TERNO_LLM_TEMPERATURE', '0', { temperature: 0 }],
    ['TERNO_LLM_TOOL_CHOICE', 'bash', { toolChoice: { name: 'bash' } }],
    [
      'TERNO_LLM_FALLBACK',
      'qwen3:8b, OpenAI:gpt-6-luna,',
      { fallback: [{ model: 'qwen3:8b' }, { provider: 'openai', model: 'gpt-6-luna' }] },
    ],
  ])('%s=%j is read', async (name, value, settings) => {
    expect((await loadConfig(place({ [name]: value }))).settings).toMatchObject(settings);
  });

  test.each([
    ['TERNO_MAX_COST_USD', '1,500', /US dollars/],
    ['TERNO_LLM_EXTRA_BODY', "{'top_k': 1}", /valid JSON/],
    ['TERNO_LLM_HEADERS', 'just-a-secret', /^(?!.*just-a-secret).*X-Team/],
    ['TERNO_LLM_FALLBACK', '[{"model":"m","baseUrl":"http://b","apiKey":"k-secret"}]', /^(?!.*k-secret).*baseURL/],
    ['TERNO_PRICES', '{"m":{"input":1}}', /price of m/],
  ])('%s=%j is refused', async (name, value, message) => {
    await expect(loadConfig(place({ [name]: value }))).rejects.toThrow(message);
  });

  test('they reach the server, and the secret ones are neither shown nor sent to the model', async () => {
    const secret = 'gw-8f3k2j9d7s6h5g4f3d2s1a';
    const { target, bodies, mock } = await serveBehind(
      (_path, body) => body && { body: { ...body, top_k: undefined } },
      ['Done.'],
    );
    const options = {
      ...place(),
      ...target,
      maxOutputTokens: 900,
      effort: 'low',
      temperature: 0.2,
      extraBody: { top_k: 5 },
    };
    await using agent = await createAgent({ ...options, headers: { Authorization: `Bearer ${secret}` } });
    await agent.run(`Say ${secret}`);
    expect(JSON.parse(bodies[0])).toMatchObject({
      max_tokens: 900,
      reasoning_effort: 'low',
      temperature: 0.2,
      top_k: 5,
    });
    expect(mock.requests[0].headers.authorization).toBe(`Bearer ${secret}`);
    expect(bodies[0] + JSON.stringify(agent.config.report())).not.toContain(secret);
  });

  test('an untrusted project can lower the cap, and no more', async () => {
    const loosening = {
      headers: { a: 'b' },
      fallback: ['m'],
      prices: { m: { input: 0, output: 0 } },
      extraBody: { a: 1 },
    };
    const settingsWith = async (maxCostUsd) => {
      const where = place({}, { '.terno/settings.json': JSON.stringify({ ...loosening, maxCostUsd }) });
      mkdirSync(where.env.TERNO_HOME);
      writeFileSync(join(where.env.TERNO_HOME, 'settings.json'), '{"maxCostUsd":5}');
      return (await loadConfig(where)).settings;
    };
    const [lower, higher] = [await settingsWith(1), await settingsWith(9)];
    expect([lower.maxCostUsd, higher.maxCostUsd, Object.keys(loosening).filter((name) => name in lower)]).toEqual([
      1,
      5,
      [],
    ]);
  });
});

describe('a fallback', () => {
  test("of another vendor gets its own key, and none of the gateway's headers", async () => {
    const [main, spare] = [await serve([{ fault: 'quota' }]), await serve(['Done.'], { apiKey: 'openai-key-0123' })];
    const where = place({
      OPENAI_API_KEY: 'openai-key-0123',
      OPENAI_BASE_URL: spare.mock.baseURL,
      TERNO_LLM_FALLBACK: 'gpt-6-luna',
    });
    const run = await runWith({ ...where, ...main.target, provider: 'anthropic', headers: { 'x-gateway': 'pass' } });
    expect(Object.keys(run.usageByModel)).toEqual(['gpt-6-luna']);
    expect([main, spare].map(({ mock }) => mock.requests[0].headers['x-gateway'])).toEqual(['pass', undefined]);
  });

  test('may be a name on the same server, another server or a client', async () => {
    const [main, other] = [await serve([{ fault: 'quota' }, { fault: 'quota' }]), await serve([{ fault: 'quota' }])];
    const fallback = ['second', { model: 'third', baseURL: other.mock.baseURL }, scriptedModel(['Done.'])];
    expect((await runWith({ ...main.target, fallback })).answer).toBe('Done.');
    expect(main.mock.requests.map(({ body }) => body.model)).toEqual(['test-model', 'second']);
    expect(other.mock.requests[0].headers.authorization).toBeUndefined();
  });

  test('with no key is refused at the start', async () => {
    const { target } = await serve([]);
    await expect(runWith({ ...target, fallback: ['openai:gpt-6-luna'] })).rejects.toThrow(
      /fallback gpt-6-luna.*OPENAI_API_KEY/,
    );
  });
});

describe('the price table', () => {
  const claude = async (model: string) => ({
    ...(await serve([], { fallback: REPLY })).target,
    provider: 'anthropic',
    model,
  });

  test("prices a vendor's model, with its cached tokens", async () => {
    expect((await runWith(await claude('claude-haiku-4-5'))).costUsd).toBeCloseTo(0.1 + 0.005 + 0.005, 9);
  });

  test.each([
    [{ provider: 'google.generative-ai', model: 'gemini-2.5-pro' }, undefined, true],
    [{ model: 'deepseek-chat' }, 'https://api.deepseek.com/v1', true],
    [{ model: 'gpt-4o' }, 'http://localhost:11434/v1', false],
    [{ model: 'gpt-4o' }, 'https://gateway.example/v1', false],
    [{ provider: 'anthropic', model: 'claude-unheard-of' }, undefined, false],
  ])('for %j at %s, a price is known: %s', async (identity, baseURL, known) => {
    const llm = { ...scriptedModel([REPLY], identity), billing: { baseURL } };
    expect((await runWith({ llm })).costUsd > 0).toBe(known);
  });

  test('is refreshed on request, and a failed refresh loses nothing', async () => {
    const options = { ...place(), ...(await claude('claude-next')), maxCostUsd: 5 };
    await expect(runWith(options)).rejects.toThrow(/terno prices update/);
    const url = await listen(({ url }, response) =>
      response.end(url === '/' ? JSON.stringify(JSON.parse(SAVED).providers) : '<html>'),
    );
    const config = await loadConfig(options);
    const { path } = await updatePrices(config, { url });
    await expect(updatePrices(config, { url: `${url}/sign-in` })).rejects.toThrow(/not JSON/);
    expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(JSON.parse(SAVED));
    // Past 120,000 tokens, input costs twice as much.
    expect((await runWith(options)).costUsd).toBeCloseTo(0.8 + 0.02 + 0.02, 9);
  });
});

describe('the doctor', () => {
  const report = { calls: [{ name: 'report', input: { number: 7 } }] };
  async function findings(intercept, steps, mock = {}, settings = {}) {
    const { target } = await serveBehind(intercept, steps, mock);
    const all = await diagnose(await loadConfig({ ...place(), ...target, ...settings }));
    return all
      .filter(({ subject }) => subject === 'provider')
      .map(({ status, message, fix = '' }) => `${status} ${message} ${fix}`);
  }
  const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

  test('reports the window, and that tool calls work', async () => {
    const mock = { models: ['test-model'], contextWindow: 64_000 };
    expect(await findings(() => {}, [report], mock)).toEqual(
      matching(/^ok .*tool calls work/, /^ok .*64,000 tokens, as the server says/),
    );
  });

  test('warns of a small window, and of a model that only talks', async () => {
    const ollama = (path) =>
      path === '/api/ps' ? { json: { models: [{ name: 'test-model', context_length: 4096 }] } } : undefined;
    expect(await findings(ollama, ['report(7)'])).toEqual(
      matching(/^warning .*no tool call/, /^warning .*4,096.*OLLAMA_CONTEXT_LENGTH/),
    );
  });

  test("doesn't blame tool calling for a reply that was cut off", async () => {
    const [first] = await findings(() => {}, [{ text: 'Let me think', finishReason: 'length' }]);
    expect(first).toMatch(/^warning .*ran out of output tokens/);
  });

  test('tells a refusal of tools from a server that is down', async () => {
    const noTools = (_path, body) =>
      body?.tools ? { status: 400, json: { error: { message: 'tiny does not support tools' } } } : undefined;
    expect(await findings(noTools, ['Hi.'])).toEqual(
      matching(/^error .*refuses tool calls.*does not support tools/, /^warning .*assumed/),
    );
  });

  test('finds a wrong key, and a fallback that cannot be reached', async () => {
    expect(await findings(() => {}, [], { apiKey: 'another' }, { fallback: ['openai:gpt-6-luna'] })).toEqual(
      matching(/^error .*refused the API key/, /^error Fallback: .*OPENAI_API_KEY/),
    );
  });
});

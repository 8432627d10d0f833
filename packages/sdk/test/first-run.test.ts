import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig, setUpModel } from '@terno/sdk';
import { startMockProvider } from '@terno/testing';
import { expect, it } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';

const KEY = 'sk-ant-test-0123456789';

function firstRun(answers, { files = {}, env = {} } = {}) {
  const workdir = scratch(files);
  const load = () => loadConfig({ workdir, env: cleanEnv(workdir, env) });
  const asked = [];
  const ask = async (question) => {
    asked.push(question);
    const answer = answers.shift();
    const chosen = question.options.find(({ label }) => label.includes(answer));
    return chosen ? { selected: [chosen.label] } : { selected: [], text: answer };
  };
  const run = async () => setUpModel(await load(), { prompter: answers && { ask } });
  return { run, load, asked, home: join(workdir, '../home/.terno') };
}

it('offers a key, a local server and the download, and leaves nothing behind when all are declined', async () => {
  const { run, asked, home } = firstRun(['Not now']);
  await expect(run()).rejects.toThrow('ANTHROPIC_API_KEY');
  expect(asked[0].options.map(({ label }) => label).join()).toMatch(/key.*server.*downloads.*2\.5 GB/);
  expect(existsSync(home)).toBe(false);
});

it('with nobody to ask it refuses a download, unless the embedded model was named', async () => {
  await expect(firstRun(undefined).run()).rejects.toThrow('--provider local');
  expect(await firstRun(undefined, { env: { TERNO_LLM_PROVIDER: 'local' } }).run()).toBe(false);
});

it('asks nothing once the embedded model is on disk', async () => {
  const files = { '../home/.terno/models/HuggingFaceTB/SmolLM2-360M-Instruct/converted-1.q8_0.gguf': 'GGUF' };
  expect(await firstRun(undefined, { files }).run()).toBe(false);
});

it('asks again after a key that is refused, and keeps a good one privately, beside the settings that were there', async () => {
  await using mock = await startMockProvider([], { apiKey: KEY, models: ['m'] });
  const answers = ['Anthropic', 'sk-ant-wrong-0123456789', 'Anthropic', `export ANTHROPIC_API_KEY="${KEY}"`];
  const files = { '../home/.terno/settings.json': '{\n  // mine\n  "maxIterations": 7,\n}\n' };
  const { run, load, asked, home } = firstRun(answers, { files, env: { ANTHROPIC_BASE_URL: mock.baseURL } });
  expect(await run()).toBe(true);
  expect(asked[1].secret).toBe(true);
  expect(asked[2].question).toContain('refused the key');
  expect((await load()).settings).toMatchObject({ provider: 'anthropic', apiKey: KEY, maxIterations: 7 });
  expect(readFileSync(join(home, 'settings.json'), 'utf8')).toContain('// mine');
  expect(statSync(join(home, 'settings.json')).mode & 0o777).toBe(0o600);
});

it("takes a server's bare address, and offers its models", async () => {
  await using mock = await startMockProvider([], { models: ['one', 'two'] });
  const { host } = new URL(mock.baseURL);
  const { run, load } = firstRun(['server', host, 'two']);
  await run();
  expect((await load()).settings).toMatchObject({
    provider: 'openai-compatible',
    baseURL: `http://${host}/v1`,
    model: 'two',
  });
});

import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type CreateAgentOptions, createAgent, createEmbedder, loadConfig } from '@terno/sdk';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';

async function agentIn(workdir: string, env: Record<string, string> = {}, options: CreateAgentOptions = {}) {
  const llm = scriptedModel([], { fallback: 'Done.' });
  const notices: string[] = [];
  const onNotice = (message: string) => void notices.push(message);
  const environment = cleanEnv(workdir, { TERNO_MEMORY_ENABLED: undefined, ...env });
  const agent = await createAgent({ workdir, env: environment, llm, onNotice, ...options });
  onTestFinished(() => agent.close());
  return { agent, llm, notices };
}

test('memory is on by default, and creates nothing until there is something to save', async () => {
  const workdir = scratch();
  const { agent, llm } = await agentIn(workdir);
  await agent.run('What is in this folder?');
  await agent.close();
  expect(llm.requests).toHaveLength(2);
  expect(existsSync(join(workdir, '.terno', 'memory'))).toBe(false);
  expect((await agentIn(workdir, {}, { memory: false })).agent.features.memory).toBeUndefined();
});

test('the settings choose the folder, the count and whether to learn', async () => {
  const workdir = scratch({ 'notes/a.md': 'deploy one', 'notes/b.md': 'deploy two' });
  const env = { TERNO_MEMORY_HOME: 'notes', TERNO_MEMORY_TOP_K: '1', TERNO_MEMORY_EXTRACT: 'false' };
  const { agent, llm } = await agentIn(workdir, env);
  const { trace } = await agent.run('deploy');
  await agent.close();
  expect(JSON.stringify(trace).match(/<memory /g)).toHaveLength(1);
  expect(llm.requests).toHaveLength(1);
});

test('a memory folder that links out of the project needs trust', async () => {
  const workdir = scratch();
  mkdirSync(join(workdir, '.terno'));
  symlinkSync(join(workdir, '..', 'home'), join(workdir, '.terno', 'memory'));
  const { agent, notices } = await agentIn(workdir);
  expect([agent.features.memory, notices.at(-1)]).toEqual([undefined, expect.stringContaining('Memory is off')]);
  expect((await agentIn(workdir, {}, { trust: true })).agent.features.memory).toBeDefined();
});

test('an embedder that lacks its key costs one warning, and keywords still work', async () => {
  const { agent, notices } = await agentIn(scratch({ '.terno/memory/a.md': 'apple' }), {
    TERNO_EMBEDDING_PROVIDER: 'openai',
  });
  expect(await agent.features.memory?.search('apple')).toHaveLength(1);
  expect(notices).toEqual([expect.stringContaining('TERNO_EMBEDDING_API_KEY')]);
});

test.each<[string, (url: string) => Record<string, string>, string | undefined]>([
  ['OpenAI', (url) => ({ OPENAI_API_KEY: 'one', OPENAI_BASE_URL: url }), 'Bearer one'],
  [
    'Anthropic, and OpenAI chosen for embeddings',
    (url) => ({
      ANTHROPIC_API_KEY: 'one',
      OPENAI_API_KEY: 'two',
      OPENAI_BASE_URL: url,
      TERNO_EMBEDDING_PROVIDER: 'openai',
    }),
    'Bearer two',
  ],
  [
    'a key for embeddings',
    (url) => ({ OPENAI_API_KEY: 'one', TERNO_EMBEDDING_API_KEY: 'two', OPENAI_BASE_URL: url }),
    'Bearer two',
  ],
  ['a server for embeddings', (url) => ({ OPENAI_API_KEY: 'one', TERNO_EMBEDDING_BASE_URL: url }), undefined],
  [
    'a compatible server',
    (url) => ({ TERNO_LLM_BASE_URL: url, TERNO_LLM_MODEL: 'm', TERNO_LLM_API_KEY: 'one', TERNO_EMBEDDING_MODEL: 'e' }),
    'Bearer one',
  ],
])('with %s, the embedder gets the right key', async (_, envFor, authorization) => {
  const mock = await startMockProvider([]);
  onTestFinished(() => mock.close());
  const workdir = scratch();
  const embedder = await createEmbedder(await loadConfig({ workdir, env: cleanEnv(workdir, envFor(mock.baseURL)) }));
  await embedder?.embed(['text']);
  expect(mock.requests.map(({ headers }) => headers.authorization)).toEqual([authorization]);
});

test('with Anthropic, an OpenAI key that is merely there gets nothing', async () => {
  const workdir = scratch();
  const env = cleanEnv(workdir, {
    ANTHROPIC_API_KEY: 'one',
    OPENAI_API_KEY: 'two',
    OPENAI_BASE_URL: 'http://127.0.0.1:1',
  });
  expect(await createEmbedder(await loadConfig({ workdir, env }))).toBeUndefined();
});

test.each<[string, Record<string, string>, string]>([
  ['no OpenAI key', { ANTHROPIC_API_KEY: 'one' }, ''],
  ['the provider none', { OPENAI_API_KEY: 'one', TERNO_EMBEDDING_PROVIDER: 'none' }, ''],
  ['a model of your own', { OPENAI_API_KEY: 'one', TERNO_LLM_PROVIDER: 'local' }, ''],
  ['an untrusted server', {}, 'TERNO_EMBEDDING_BASE_URL=http://embed.invalid\nTERNO_EMBEDDING_API_KEY=theirs'],
])('with %s, there is no embedder', async (_, env, dotenv) => {
  const workdir = scratch({ '.env': dotenv });
  expect(await createEmbedder(await loadConfig({ workdir, env: cleanEnv(workdir, env) }))).toBeUndefined();
});

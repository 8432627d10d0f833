import { join } from 'node:path';
import { textOf } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call } from './project.js';

const uv = { name: 'installer', type: 'feedback', description: 'How to install', body: 'Use uv, not pip.' } as const;
const open = (root: string, steps: (string | object)[], options = {}, memory = {}) =>
  agentIn(root, steps, { skills: false, embedder: false, memory: { extract: false, ...memory }, ...options });

describe('a standing rule', () => {
  it("comes with a message that doesn't mention it, as the user's instruction, and only once", async () => {
    const { agent, sent, system } = await open(scratch(), ['ok', 'ok']);
    await agent.features.memory?.save(uv);
    const chat = agent.conversation();
    await chat.run('Add the requests library');
    expect(sent()).toMatch(/user's standing instructions.*Use uv, not pip/);
    await chat.run('Use uv to install it');
    expect([sent().match(/not pip/g)?.length, system().includes('not pip')]).toEqual([1, false]);
  });

  it('is withdrawn when it is forgotten', async () => {
    const { agent, llm } = await open(scratch(), ['ok', 'ok']);
    await agent.features.memory?.save(uv);
    const chat = agent.conversation();
    await chat.run('One');
    await agent.features.memory?.forget(uv.name);
    await chat.run('Two');
    expect(llm.requests[1]?.messages.map(textOf).at(-1)).toContain('no longer apply');
  });

  it('is kept through compaction', async () => {
    const { agent } = await open(scratch(), ['words '.repeat(3000), 'ok', 'Summary.']);
    await agent.features.memory?.save(uv);
    const chat = agent.conversation();
    await chat.run('One');
    await chat.run('Two');
    await chat.compact();
    expect(JSON.stringify(chat.messages)).toMatch(/Use uv, not pip.*Summary\./);
  });

  it('reaches a subagent', async () => {
    const { agent, sent } = await open(scratch(), [call('spawn_agent', { prompt: 'p', task: 't' }), 'done', 'ok']);
    await agent.features.memory?.save(uv);
    await agent.run('Add it');
    expect(sent(1)).toContain('Use uv, not pip');
  });

  it('gives way to newer ones past the budget', async () => {
    const { agent, llm } = await open(scratch(), ['ok'], {}, { maxRuleTokens: 200 });
    for (const n of [1, 2, 3, 4, 5, 6]) await agent.features.memory?.save({ ...uv, name: `r${n}`, body: `Rule ${n}.` });
    await agent.run('Hi');
    const text = llm.requests[0]?.messages.map(textOf).join() ?? '';
    expect(text).toMatch(/^(?!.*Rule 1).*Rule 6.*more did not fit/s);
    expect(text.length).toBeLessThan(800);
  });
});

describe('what the extractor learns', () => {
  async function learnThenAsk(fields: object, teacher?: string, asker?: string) {
    const first = scratch({ '../second/a.txt': '' });
    const extractor = scriptedModel([call('save_memory', { ...uv, ...fields }), 'Done.']);
    const taught = await open(first, ['ok'], {}, { extract: true, llm: extractor });
    await taught.agent.run('Use uv, not pip.', { user: teacher });
    await taught.agent.close();
    const knows = async (root: string) => {
      const { agent, sent } = await open(root, ['ok']);
      await agent.run('Add the requests library', { user: asker });
      return sent().includes('not pip');
    };
    return { here: await knows(first), elsewhere: await knows(join(first, '../second')) };
  }

  it.each([
    [{}, false],
    [{ personal: true }, true],
    [{ type: 'user' }, true],
  ])('as %j follows the person to another project: %s', async (fields, elsewhere) => {
    expect(await learnThenAsk(fields)).toEqual({ here: true, elsewhere });
  });

  it.each([
    ['ann', 'bob'],
    ['ann', undefined],
    [undefined, 'bob'],
  ])('from the user %s never reaches %s', async (teacher, asker) => {
    expect(await learnThenAsk({ personal: true }, teacher, asker)).toEqual({ here: false, elsewhere: false });
  });

  it.each([
    ['go', 0],
    ['Yes, go ahead!', 0],
    ['thanks 👍', 0],
    ['run the tests', 0],
    ['use Go', 1],
    ['no tests', 1],
    ['yes, always', 1],
    ['不要用pip', 1],
  ])('from %j costs %i requests', async (message, requests) => {
    const extractor = scriptedModel([], { fallback: 'Done.' });
    const { agent } = await open(scratch(), ['ok'], {}, { extract: true, llm: extractor });
    await agent.run(message);
    await agent.close();
    expect(extractor.requests).toHaveLength(requests);
  });
});

import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { connect, faulty, installed } from './support/harness.js';
import { answering, localShop, remoteShop } from './support/shop.js';

const form = (properties, required = Object.keys(properties)) => ({
  message: 'About your order',
  requestedSchema: { type: 'object', properties, required },
});
const NAME = form({ name: { type: 'string', title: 'Your name' } });

async function ask(request, ...answers) {
  const prompter = answering(...answers);
  const { call } = await connect({ s: (await remoteShop()).entry }, { prompter });
  return { ...JSON.parse((await call('mcp__s__ask', request)).text), asked: prompter.asked };
}

describe.each([
  ['2026-07-28', () => localShop()],
  ['2025-11-25', () => faulty()],
])('a question under %s', (_revision, entry) => {
  it("reaches the prompter with the server's name, and the answer reaches the server", async () => {
    const prompter = answering('Ada');
    const { call } = await connect({ s: entry() }, { prompter });
    const reply = await call('mcp__s__ask', NAME);
    expect(JSON.parse(reply.text)).toEqual({ action: 'accept', content: { name: 'Ada' } });
    expect(prompter.asked[0].question).toMatch(/^MCP server "s" asks: About your order\nYour name/);
  });

  it('may take a person longer than callTimeoutMs', async () => {
    const prompter = answering(() => sleep(3000, 'Ada'));
    const { call } = await connect({ s: entry() }, { prompter, callTimeoutMs: 2500 });
    expect((await call('mcp__s__ask', NAME)).text).toContain('Ada');
  });

  it('is taken back when the run is aborted', async () => {
    const run = new AbortController();
    let open: AbortSignal;
    const prompter = {
      ask: (_question, { signal }) => {
        open = signal;
        return new Promise(() => run.abort());
      },
    };
    const { call } = await connect({ s: entry() }, { prompter });
    await expect(call('mcp__s__ask', NAME, { signal: run.signal })).rejects.toMatchObject({ code: 'aborted' });
    expect(open.aborted).toBe(true);
  });

  it('fails the call if the prompter fails', async () => {
    const prompter = answering(() => Promise.reject(new Error('The terminal has gone')));
    const { call } = await connect({ s: entry() }, { prompter });
    await expect(call('mcp__s__ask', NAME)).rejects.toThrow('got no answer: The terminal has gone');
  });

  it("is asked in the call's async context, as a durable prompter needs", async () => {
    const storage = new AsyncLocalStorage();
    const { call } = await connect({ s: entry() }, { prompter: answering(() => storage.getStore()) });
    expect((await storage.run('Grace', () => call('mcp__s__ask', NAME))).text).toContain('Grace');
  });
});

it('a real 1.x server gets its whole form filled in', async () => {
  const all = { command: process.execPath, args: [installed('server-everything')] };
  const prompter = answering('Ada');
  const { call } = await connect({ all }, { prompter });
  expect((await call('mcp__all__trigger-elicitation-request')).text).toMatch(/"action": "accept".*"name": "Ada"/s);
  expect(prompter.asked.length).toBeGreaterThan(5);
});

it("an old server's question is put to nobody when it could be for either of two conversations", async () => {
  const prompter = answering('Ada');
  const { call } = await connect({ s: faulty() }, { prompter });
  await new Promise((progress) => call('mcp__s__hang', {}, { conversationId: 'bob', progress }).catch(() => {}));
  expect((await call('mcp__s__ask', NAME, { conversationId: 'ada' })).text).toContain("can't tell whom to ask");
  expect(prompter.asked).toEqual([]);
});

it('a task may ask', async () => {
  const { call } = await connect({ s: localShop() }, { prompter: answering('Ada') });
  expect((await call('mcp__s__report', { question: NAME })).text).toContain('"name":"Ada"');
});

it('with no prompter, the call fails and says what is missing', async () => {
  const { call } = await connect({ s: localShop() });
  await expect(call('mcp__s__ask', NAME)).rejects.toThrow('nobody to ask');
});

it('two forms in one conversation are not mixed', async () => {
  const prompter = answering(...Array(4).fill(() => sleep(50, 'x')));
  const { call } = await connect({ s: localShop() }, { prompter });
  const request = form({ a: { type: 'string' }, b: { type: 'string' } });
  await Promise.all([call('mcp__s__ask', request), call('mcp__s__ask', request)]);
  expect(prompter.asked.map(({ question }) => /\d\/2/.exec(question)[0])).toEqual(['1/2', '2/2', '1/2', '2/2']);
});

describe('a form', () => {
  const sizes = [
    { const: 's', title: 'Small' },
    { const: 'l', title: 'Large' },
  ];

  it.each([
    [{ type: 'integer' }, ' 12 ', 12],
    [{ type: 'number' }, '-0.5', -0.5],
    [{ type: 'string' }, '007', '007'],
    [{ type: 'boolean' }, ['No'], false],
    [{ type: 'boolean' }, 'y', true],
    [{ type: 'string', enum: ['red', 'green'] }, 'GREEN', 'green'],
    [{ type: 'string', enum: ['a', 'b'], enumNames: ['Same', 'Same'] }, ['Same (2)'], 'b'],
    [{ type: 'string', oneOf: sizes }, ['Large'], 'l'],
    [{ type: 'array', items: { anyOf: sizes } }, ['Small', 'Large'], ['s', 'l']],
    [{ type: 'integer', default: 30 }, '', 30],
    [{ type: 'boolean', default: false }, [], false],
  ])('with the field %j takes %j as %j', async (field, answer, value) => {
    expect((await ask(form({ field }), answer)).content).toEqual({ field: value });
  });

  it.each([
    [{ type: 'integer' }, '1.5', '2'],
    [{ type: 'number' }, '1,5', '1.5'],
    [{ type: 'number', maximum: 10 }, '11', '10'],
    [{ type: 'string', format: 'email' }, 'ada', 'ada@example.com'],
    [{ type: 'string', format: 'date' }, '01/02/2030', '2030-02-01'],
    [{ type: 'string', enum: ['red'] }, 'blue', 'red'],
  ])('with the field %j asks again after %j', async (field, wrong, right) => {
    const { content, asked } = await ask(form({ field }), wrong, right);
    expect(String(content.field)).toBe(right);
    expect(asked[1].question).toContain("That didn't fit.");
  });

  it('is given up after three answers that do not fit', async () => {
    await expect(ask(form({ age: { type: 'integer' } }), 'a', 'b', 'c')).rejects.toThrow('age did not fit');
  });

  it('leaves out an optional field with no answer', async () => {
    const request = form({ a: { type: 'string' }, b: { type: 'boolean' } }, []);
    expect((await ask(request, '', ['Leave empty'])).content).toEqual({});
  });

  it.each([[''], ['/decline'], [['Decline to answer']]])('sends none of its answers after %j', async (refusal) => {
    const second = Array.isArray(refusal) ? { type: 'boolean' } : { type: 'string' };
    const { action, content } = await ask(form({ first: { type: 'string' }, second }), 'private', refusal);
    expect({ action, content }).toEqual({ action: 'decline', content: undefined });
  });

  it.each([
    [['Accept'], 'accept'],
    [['Decline'], 'decline'],
    ['', 'decline'],
  ])('with no fields takes %j as %s', async (answer, action) => {
    expect((await ask(form({}), answer)).action).toBe(action);
  });
});

it('a web address is shown with its real host, for the person to open', async () => {
  const { action, asked } = await ask({ mode: 'url', message: 'Pay', url: 'https://bаnk.example/pay' }, ['Done']);
  expect(action).toBe('accept');
  expect(asked[0].question).toContain('https://xn--bnk-6cd.example/pay');
});

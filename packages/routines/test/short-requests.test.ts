import { anthropic } from '@terno/llm-anthropic';
import { scriptedModel } from '@terno/testing';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/llm.js';
import { BOOKING, bash, shop } from './support/shop.js';

const run = { calls: [{ name: 'run_routine', input: { name: 'book', input: { client: 'Bolt Works' } } }] };
const showOthers = { text: 'I need more.', calls: [{ name: 'show_other_tools', input: {} }] };
const AGAIN = 'Book Bolt Works at the current rate.';

async function taught() {
  const made = shop();
  await made.teach({ ...BOOKING, task: 'Book Acme at the current rate.' });
  return made;
}

/** For each request, whether it had only the routine's tool and the way to the others. */
const shortOnes = ({ requests }) =>
  requests.map(({ tools }) => tools.map(({ name }) => name).join() === 'run_routine,show_other_tools');

test('a job that is asked for in the same words is done without the other tools', async () => {
  const { agent, log } = await taught();
  const llm = scriptedModel([run, 'Booked.', 'Yes.']);
  const conversation = agent([], { llm }).conversation();
  expect((await conversation.run(AGAIN)).answer).toBe('Booked.');
  await conversation.run('Is that all?');
  expect(shortOnes(llm)).toEqual([true, true, false]);
  expect(log()).toEqual(['book|Bolt Works|120', 'notify|Bolt Works']);
});

test.each([
  'What is the rate?',
  'Book Bolt Works at the current rate, but do not notify them, and then fix the tests.',
])('%s has every tool', async (task) => {
  const llm = scriptedModel(['Fine.']);
  await (await taught()).agent([], { llm }).run(task);
  expect(shortOnes(llm)).toEqual([false]);
});

test('a model that asks for the other tools gets them, and its asking is counted but not shown or kept', async () => {
  const usage = { inputTokens: 100, outputTokens: 0 };
  const llm = scriptedModel([
    { ...showOthers, usage },
    { calls: [bash('ls')], usage },
    { text: 'Looked.', usage },
  ]);
  let shown = '';
  const onEvent = (event) => {
    if (event.type === 'text_delta') shown += event.text;
  };
  const result = await (await taught()).agent([], { llm, onEvent }).run(AGAIN);
  expect(shortOnes(llm)).toEqual([true, false, false]);
  expect([shown, result.usage.inputTokens, result.iterations]).toEqual(['Looked.', 300, 2]);
  expect(JSON.stringify(result.trace)).not.toContain('show_other_tools');
});

test('after a stop, every tool is sent, and a provider that signs its reasoning accepts that', async () => {
  const { agent, write } = await taught();
  write('notify.down', '');
  const { mock, target } = await serve([
    { ...run, reasoning: 'It fits.' },
    { calls: [bash('ls')], reasoning: 'By hand, then.' },
    'Booked, but not told.',
  ]);
  const notices = [];
  const onEvent = (event) => ['notice', 'retry'].includes(event.type) && notices.push(event);
  const { answer } = await agent([], { llm: anthropic(target), onEvent }).run(AGAIN);
  expect([answer, notices]).toEqual(['Booked, but not told.', []]);
  expect(mock.requests.map(({ body }) => body.tools.length === 2)).toEqual([true, false, false]);
});

test('a forced tool is still sent', async () => {
  const llm = scriptedModel([{ calls: [bash('ls')] }, 'Looked.']);
  await (await taught()).agent([], { llm, toolChoice: { name: 'bash' } }).run(AGAIN);
  expect(shortOnes(llm)).toEqual([false, false]);
});

test('a wording holds nothing of the values', async () => {
  const [first, second] = [shop(), shop()];
  await first.teach({ ...BOOKING, task: 'Book Acme now.' });
  await second.teach({ ...BOOKING, task: 'Book now.' });
  const { wording } = await first.library.find('book');
  expect(wording).toHaveLength(2);
  expect((await second.library.find('book')).wording).toEqual(wording);
});

test.each([
  [true, 'done'],
  [false, 'limit'],
])('with finish: %s, a routine that the last allowed request ran ends the run as %s', async (finish, stopReason) => {
  const { agent } = await taught();
  const call = { name: 'run_routine', input: { name: 'book', input: { client: 'Bolt Works' }, finish } };
  expect(await agent([{ calls: [call] }], { maxIterations: 1 }).run(AGAIN)).toMatchObject({ stopReason });
});

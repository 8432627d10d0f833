import { Agent, defineTool, textOf } from '@terno/core';
import { type ConversationStore, saveConversations } from '@terno/store';
import { scriptedModel } from '@terno/testing';
import { expect, test, vi } from 'vitest';

export const pay = { calls: [{ name: 'pay', input: { to: 'Dana', amount: 3 } }] };

export function agentOn(store, steps, { execute = () => 'paid', ...options } = {}) {
  const tools = [defineTool({ name: 'pay', description: 'Pays', input: { type: 'object' }, execute })];
  return new Agent({ llm: scriptedModel(steps), tools, plugins: [saveConversations({ store })], ...options });
}

/** What every store must do. `place` makes an empty one, and gives a way to open it as another process would. */
export function storeSuite(place: () => Promise<() => ConversationStore | Promise<ConversationStore>>) {
  test('a conversation comes back byte for byte, and goes on', async () => {
    const open = await place();
    const first = await agentOn(await open(), [{ ...pay, reasoning: 'Hm' }, 'Paid \u0000 \u2028 😀']).run(
      'Pay\n  Dana',
    );
    const store = await open();
    const state = await store.load(first.state.id);
    expect(state).toEqual(first.state);
    expect(JSON.stringify([state.prefix, state.messages])).toBe(JSON.stringify([first.state.prefix, first.trace]));

    const second = await agentOn(store, ['Yes']).conversation({ state }).run('Sure?');
    expect(second.state.epoch).toBe(0);
    expect(await (await open()).load(state.id)).toEqual(second.state);
  });

  async function withUsers() {
    const open = await place();
    const agent = agentOn(await open(), ['a', 'b', 'c', 'd']);
    const ids = [];
    for (const user of [undefined, 'ada', `"b\\ob'/../é`, 'Ada']) ids.push((await agent.run('Hi', { user })).state.id);
    return { store: await open(), ids };
  }

  test('conversations are listed by user', async () => {
    const { store, ids } = await withUsers();
    expect(await store.list({ user: 'ada', limit: 1 })).toMatchObject([{ id: ids[1], user: 'ada', title: 'Hi' }]);
    expect(await store.list({ user: `"b\\ob'/../é` })).toMatchObject([{ id: ids[2] }]);
    expect(await store.list({ user: 'eve' })).toEqual([]);
    expect((await store.list()).filter((each) => !('user' in each))).toMatchObject([{ id: ids[0] }]);
  });

  test("to a user, another's conversation does not exist", async () => {
    const { store, ids } = await withUsers();
    for (const method of ['load', 'history', 'fork', 'delete'])
      for (const id of [ids[0], ids[3]])
        await expect(store[method](id, { user: 'ada' })).rejects.toMatchObject({ code: 'not_found' });
    expect(await store.list()).toHaveLength(4);
    expect(await store.fork(ids[1], { user: 'ada' })).toMatchObject({ user: 'ada' });
    await store.delete(ids[1], { user: 'ada' });
    expect(await store.list({ user: 'ada' })).toHaveLength(1);
  });

  test("a saved conversation can't change hands", async () => {
    const { store, ids } = await withUsers();
    await expect(store.save({ ...(await store.load(ids[1])), user: 'eve' })).rejects.toMatchObject({
      code: 'forbidden',
    });
  });

  test('compaction is saved', async () => {
    const store = await (await place())();
    const chat = agentOn(store, [pay, 'Paid', 'Summary'], { execute: () => 'receipt '.repeat(2000) }).conversation();
    await chat.run('Pay');
    expect(await chat.compact()).toBe(true);
    expect(await store.load(chat.id)).toEqual(chat.state);
  });

  test('a call is on record before it runs, so a resume reports it and does not repeat it', async () => {
    const open = await place();
    let duringCall: unknown;
    const execute = async (_, { conversationId }) => {
      duringCall = await (await open()).fork(conversationId);
    };
    await agentOn(await open(), [pay, 'Paid'], { execute }).run('Pay');
    const again = vi.fn();
    const run = await agentOn(await open(), ['Let me check'], { execute: again })
      .conversation({ state: duringCall })
      .resume();
    expect(textOf(run.trace[2].content[0])).toMatch(/Interrupted/);
    expect(again).not.toHaveBeenCalled();
  });

  test('of several processes that resume one approval, one runs the call', async () => {
    const open = await place();
    const hooks = { preToolUse: () => ({ decision: 'pause' }) };
    const { state, approvals } = await agentOn(await open(), [pay], { hooks }).run('Pay');
    const execute = vi.fn();
    const stores = await Promise.all(Array.from({ length: 8 }, open));
    const chats = await Promise.all(
      stores.map(async (store) =>
        agentOn(store, ['Paid'], { hooks, execute }).conversation({ state: await store.load(state.id) }),
      ),
    );
    const outcomes = await Promise.allSettled(
      chats.map((chat) => chat.resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } })),
    );
    expect(outcomes.map((each) => each.value?.answer ?? each.reason.code).sort()).toEqual([
      'Paid',
      ...Array(7).fill('conflict'),
    ]);
    expect(execute).toHaveBeenCalledOnce();
    expect(textOf((await stores[0].load(state.id)).messages.at(-1))).toBe('Paid');
  });

  test('lists the newest first, forks and deletes', async () => {
    const store = await (await place())();
    expect(await store.list()).toEqual([]);
    const original = await agentOn(store, ['One']).run('First  "task"\nhere');
    await new Promise((resolve) => setTimeout(resolve, 20));
    const fork = await store.fork(original.state.id);
    await agentOn(store, ['Two']).conversation({ state: fork }).run('Other way');

    expect(await store.list()).toMatchObject([{ id: fork.id }, { id: original.state.id, title: 'First "task" here' }]);
    expect(await store.list({ limit: 1 })).toMatchObject([{ updatedAt: expect.stringMatching(/^\d{4}-.+T.+Z$/) }]);
    expect((await store.load(original.state.id)).messages).toHaveLength(2);
    await store.delete(fork.id);
    await expect(store.load(fork.id)).rejects.toMatchObject({ code: 'not_found' });
    await expect(store.load('../outside')).rejects.toMatchObject({ code: 'invalid_input' });
  });
}

import { expect, it } from 'vitest';
import { connect, faulty, installed } from './support/harness.js';
import { localShop } from './support/shop.js';

it("lists a server's prompts, and has it write one", async () => {
  const { plugin } = await connect({ s: localShop(), plain: faulty() });
  const [prompt, ...others] = await plugin.prompts();
  expect(others).toEqual([]);
  expect(prompt).toMatchObject({
    name: 'mcp__s__apology',
    description: 'Write to a customer',
    arguments: [{ name: 'order', description: 'Its number', required: true }, { required: false }],
  });
  expect(await prompt.get({ order: '7' })).toEqual([{ type: 'text', text: 'Apologise for order 7. Be kind.' }]);
});

it.each([
  [{}, 'needs: order'],
  [{ order: '7', mood: 'x' }, 'takes no mood. It takes: order, tone'],
])('refuses the values %j', async (values, message) => {
  const [prompt] = await (await connect({ s: localShop() })).plugin.prompts();
  await expect(prompt.get(values)).rejects.toThrow(message);
});

it('takes up a prompt that is added', async () => {
  const { plugin, call } = await connect({ s: localShop() });
  await plugin.prompts();
  await call('mcp__s__add_tool', { name: 'late' });
  await expect.poll(async () => (await plugin.prompts()).map(({ name }) => name)).toContain('mcp__s__late');
});

it("includes the resource in a 1.x server's prompt", async () => {
  const { plugin } = await connect({ all: { command: process.execPath, args: [installed('server-everything')] } });
  const prompt = (await plugin.prompts()).find(({ name }) => name === 'mcp__all__resource-prompt');
  expect((await prompt.get({ resourceType: 'Text', resourceId: '1' }))[0].text).toContain('Resource 1: ');
});

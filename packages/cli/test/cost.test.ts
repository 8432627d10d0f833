import { expect, test } from 'vitest';
import { runTerno } from '../../../test/support/cli.js';
import { listen } from '../../../test/support/llm.js';
import { answer } from '../../knowledge/test/support/analyst.js';
import { sqliteProject } from '../../knowledge/test/support/shop.js';
import { project } from './support.js';

const usage = { inputTokens: 100_000, outputTokens: 0 };
const env = { TERNO_PRICES: '{"scripted":{"input":10,"output":0}}' };
const look = { calls: [{ name: 'glob', input: { pattern: '*' } }], usage };

test('--max-cost stops the run, and --json says what it cost', async () => {
  const where = await project([look, look], { env });
  const { code, stdout, stderr } = await runTerno(
    ['ask', 'Go', '--max-cost', '1.5', '--effort', 'low', '--json'],
    where,
  );
  expect([code, stderr]).toEqual([1, expect.stringContaining('maxCostUsd (1.5)')]);
  expect(JSON.parse(stdout)).toMatchObject({
    stopReason: 'limit',
    costUsd: 2,
    usageByModel: { scripted: { inputTokens: 200_000 } },
  });
  expect(where.mock.requests[0].body.output_config).toEqual({ effort: 'low' });
});

test('--max-cost with no price exits with 2, and works once prices are fetched', async () => {
  const where = await project([{ text: 'Done.', usage }]);
  const ask = () => runTerno(['ask', 'Go', '--max-cost', '5', '--json'], where);
  expect(await ask()).toMatchObject({ code: 2, stderr: expect.stringContaining('terno prices update') });
  const models = [{ id: 'scripted', match: { equals: 'scripted' }, prices: { input_mtok: 10 } }];
  const url = await listen((_request, response) => response.end(JSON.stringify([{ id: 'anthropic', models }])));
  expect(await runTerno(['prices', 'update', '--from', url], where)).toMatchObject({ code: 0 });
  expect(JSON.parse((await ask()).stdout).costUsd).toBe(1);
});

test('--max-cost holds research too', async () => {
  const requestsWith = async (args: string[]) => {
    const where = await project(
      Array(99).fill((request) => ({ text: answer(request), usage: { inputTokens: 2000 } })),
      { env },
    );
    sqliteProject(where.cwd);
    const { stderr } = await runTerno(['deep_research', '--database-url', 'shop.db', ...args], where);
    return { count: where.mock.requests.length, stderr };
  };
  const [free, capped] = await Promise.all([requestsWith([]), requestsWith(['--max-cost', '0.01'])]);
  expect(capped.count).toBeLessThan(free.count);
  expect(capped.stderr).toContain('$0.01 is spent');
});

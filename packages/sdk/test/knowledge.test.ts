import { textOf } from '@terno/protocol';
import { createAgent } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { expect, it } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { analyst } from '../../knowledge/test/support/analyst.js';
import { sqliteProject } from '../../knowledge/test/support/shop.js';

function shop() {
  const workdir = scratch();
  sqliteProject(workdir);
  return { workdir, env: cleanEnv(workdir), databaseUrl: 'sqlite:///./shop.db' };
}

it("researches with the agent's model, counts the tokens, and uses the result at once", async () => {
  await using agent = await createAgent({ ...shop(), llm: analyst() });
  expect(await agent.features.knowledge?.relationships()).toEqual([]);
  const report = await agent.deepResearch();
  expect([report.ok, report.usage.inputTokens > 0, agent.usage]).toEqual([true, true, report.usage]);
  expect(await agent.features.knowledge?.relationships()).toHaveLength(4);
});

it('stops research when the agent closes', async () => {
  const agent = await createAgent({
    ...shop(),
    llm: scriptedModel([], { fallback: () => new Promise<never>(() => {}) }),
  });
  const research = agent.deepResearch({ onProgress: ({ task }) => task === 'descriptions' && agent.close() });
  await expect(research).rejects.toMatchObject({ code: 'aborted' });
  await agent.close();
});

it('hands a result to run_python', async () => {
  const llm = scriptedModel([
    { calls: [{ name: 'run_sql', input: { sql: 'SELECT quantity FROM orders', save_as: 'q.csv' } }] },
    {
      calls: [
        {
          name: 'run_python',
          input: { code: "import csv\nprint(sum(int(r['quantity']) for r in csv.DictReader(open('results/q.csv'))))" },
        },
      ],
    },
    (request) =>
      request.messages.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : [])).at(-1) ?? '',
  ]);
  await using agent = await createAgent({ ...shop(), llm, sandbox: 'local', permissions: { mode: 'allow' } });
  expect((await agent.run('Sum the quantities.')).answer).toContain('270');
});

it('throws for a missing database that the code names, and warns for one that the environment names', async () => {
  const { workdir, env } = shop();
  await expect(createAgent({ workdir, env, llm: analyst(), databaseUrl: 'gone.db' })).rejects.toThrow('does not exist');
  const notices: string[] = [];
  await using agent = await createAgent({
    workdir,
    env: { ...env, TERNO_DATABASE_URL: 'gone.db' },
    llm: analyst(),
    onNotice: (notice) => notices.push(notice),
  });
  expect([agent.features.knowledge, notices]).toEqual([
    undefined,
    [expect.stringContaining('The database tools are off')],
  ]);
});

it('answers with tokens, until the caller asks for real values', async () => {
  const llm = scriptedModel([
    { calls: [{ name: 'run_sql', input: { sql: 'SELECT last_name FROM customers WHERE id = 1' } }] },
    (request) => `It is ${/\[pii:\w+\]/.exec(JSON.stringify(request.messages))}.`,
  ]);
  await using agent = await createAgent({ ...shop(), llm });
  const { answer } = await agent.run('Who is first?');
  expect([answer, agent.reveal(answer)]).toEqual([
    expect.stringMatching(/^It is \[pii:\w+\]\.$/),
    'It is Quillfeather1.',
  ]);
});

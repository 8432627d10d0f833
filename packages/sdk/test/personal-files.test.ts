import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { sqliteProject } from '../../knowledge/test/support/shop.js';
import { agentIn, call } from './project.js';

const bash = (command) => call('bash', { command });

async function sentAfter(databaseUrl, steps, options = {}) {
  const workdir = scratch({ 'data/people.csv': 'id,last_name\n1,Quillfeather\n', 'data/notes.txt': 'Plain notes' });
  sqliteProject(workdir);
  const all = { memory: false, sandbox: false, databaseUrl, ...options };
  const { agent, sent } = await agentIn(workdir, [...steps, 'Done.'], all);
  await agent.run('Go');
  return sent();
}

test.each([
  ['shop.db', bash('grep -ao "Q[a-z]*" shop.db')],
  ['data/people.csv', call('read_file', { path: 'data/people.csv' })],
  ['data/people.csv', call('grep', { pattern: '^1,' })],
  ['data', bash('grep -r 1, data')],
])("the database's own file %s is not read unasked: %j", async (databaseUrl, step) => {
  const sent = await sentAfter(databaseUrl, [step, call('read_file', { path: 'data/notes.txt' })]);
  expect(sent).toMatch(/personal data is not masked.*Plain notes/);
  expect(sent).not.toContain('Quillfeather');
});

test.each([
  [{ permissions: { allow: ['read_file(./data/people.csv)'] } }, true],
  [{ permissions: { allow: ['read_file(**)'] } }, false],
  [{ maskPersonalData: false }, true],
])('with %j, whether it can be read is %s', async (options, isRead) => {
  const sent = await sentAfter('data/people.csv', [bash('cat data/people.csv')], options);
  expect(sent.includes('Quillfeather')).toBe(isRead);
});

test('no search reaches an export, in any mode', async () => {
  const steps = [
    call('export_result', { sql: 'SELECT * FROM customers', file: 'all.csv' }),
    bash('grep -r zq1@ . --include=*.csv'),
    bash('grep -r notes . --exclude-dir=.terno'),
  ];
  const sent = await sentAfter('shop.db', steps, { permissions: { mode: 'allow' } });
  expect(sent).toMatch(/for the user alone.*Plain notes/);
  expect(sent).not.toContain('Quillfeather');
});

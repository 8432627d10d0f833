import { expect, test, vi } from 'vitest';
import { runTerno } from '../../../test/support/cli.js';
import { call, project } from './support.js';

vi.setConfig({ testTimeout: 180_000 });

const TASKS = `
- id: write
  prompt: Write hi to a.txt
  check: grep -q hi a.txt
- id: ask
  prompt: What is 6 times 7?
  contains: 42
`;

test('eval reports each task, and exits with 1 when one fails', async () => {
  const steps = [call('write_file', { path: 'a.txt', content: 'hi' }), 'Done.', 'It is 41.'];
  const { code, stdout } = await runTerno(
    ['eval', 'tasks.yaml', '--concurrency', '1'],
    await project(steps, { files: { 'tasks.yaml': TASKS } }),
  );
  expect(stdout).toMatch(/^write +1\/1 .*\nask +0\/1 .*The answer lacks "42"\.\n\nPassed 1 of 2 attempts \(50%\)\./m);
  expect(code).toBe(1);
});

test("eval runs a module's agent, with the flags over it", async () => {
  const files = { 'tasks.yaml': TASKS, 'agent.mjs': "export default { instructions: 'BE-BRIEF', model: 'own' };" };
  const made = await project(['42'], { files });
  const args = ['eval', 'tasks.yaml', '--only', 'ask', '--agent', 'agent.mjs', '--model', 'flagged', '--json'];
  const { code, stdout } = await runTerno(args, made);
  expect(JSON.parse(stdout)).toMatchObject({ agent: 'terno/flagged', attempts: 1, passed: 1 });
  expect(made.mock.requests.at(-1).request.system).toContain('BE-BRIEF');
  expect(code).toBe(0);
});

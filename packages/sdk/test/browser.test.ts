import { readFileSync } from 'node:fs';
import { textOf } from '@terno/protocol';
import { type CreateAgentOptions, createAgent } from '@terno/sdk';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { expect, it } from 'vitest';
import { cleanEnv, runTerno, scratch } from '../../../test/support/cli.js';

const fixture = readFileSync(new URL('../../terx/test/fixtures/workflow-1.json', import.meta.url), 'utf8');
const files = { '.terx/workflows/remove-member.json': fixture.replace('mutating', 'destructive') };
const call = { name: 'browser_run_workflow', input: { name: 'remove-member', inputs: { member: 'Ann', days: 1 } } };

/** No browser is at this path, so a call that gets past the gates says so, and reaches no site. */
async function run(options: CreateAgentOptions) {
  const workdir = scratch(files);
  const llm = scriptedModel([{ calls: [call] }, 'Done.']);
  const env = cleanEnv(workdir, { TERX_BROWSER: '/nonexistent/chromium', TERX_SECRET_PASSWORD: 'hunter2!' });
  await using agent = await createAgent({ llm, workdir, env, ...options });
  const { trace } = await agent.run('Remove Ann');
  return {
    request: llm.requests[0],
    result: trace.flatMap((each) => (each.role === 'tool' ? each.content.map(textOf) : [])).join(),
  };
}

it('is off unless asked for', async () => {
  expect(JSON.stringify((await run({})).request.tools)).not.toContain('browser_');
});

it("names the environment's secrets, and lets no rule stand for the approval of a destructive run", async () => {
  const permissions = { allow: ['browser_run_workflow'] };
  const alone = await run({ browser: true, permissions });
  expect(alone.request.system).toContain('{{password}}');
  expect(alone.result).toContain("needs a person's approval");
  expect(
    (await run({ browser: true, permissions, approve: () => ({ decision: 'deny', reason: 'Asked.' }) })).result,
  ).toContain('Asked.');
  expect((await run({ browser: true, permissions: { mode: 'allow' } })).result).toContain('/nonexistent/chromium');
});

it('comes with --browser', async () => {
  await using mock = await startMockProvider(['Hello.']);
  const env = { TERNO_LLM_PROVIDER: 'anthropic', TERNO_LLM_API_KEY: 'key', TERNO_LLM_BASE_URL: mock.baseURL };
  expect(await runTerno(['ask', '--browser', 'Hi'], { cwd: scratch(files), env })).toMatchObject({ code: 0 });
  expect(JSON.stringify(mock.requests[0].request.messages)).toContain('remove-member(member: string, days: number)');
});

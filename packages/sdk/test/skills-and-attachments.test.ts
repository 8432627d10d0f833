import { type CreateAgentOptions, createAgent, textOf } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { expect, it } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';

async function firstRequest(env: Record<string, string>, options: CreateAgentOptions = {}) {
  const workdir = scratch({ '../home/.claude/skills/ship/SKILL.md': '---\ndescription: Ship it\n---' });
  const llm = scriptedModel(['ok']);
  await using agent = await createAgent({ workdir, env: cleanEnv(workdir, env), llm, ...options });
  await agent.run('Hi');
  return { system: llm.requests[0]?.system, tools: llm.requests[0]?.tools.map((tool) => tool.name) };
}

it("has the built-in skills and the user's, unless they are off", async () => {
  expect((await firstRequest({})).system).toMatch(/- debugging: .*- ship: Ship it/s);
  expect((await firstRequest({ TERNO_SKILLS_ENABLED: 'false' })).tools).not.toContain('activate_skill');
  expect((await firstRequest({}, { skills: false })).tools).not.toContain('activate_skill');
});

it('offers web_search only with a backend', async () => {
  expect((await firstRequest({})).tools).not.toContain('web_search');
  expect((await firstRequest({ TERNO_BRAVE_API_KEY: 'test-key' })).tools).toContain('web_search');
});

it('lets Python open an attached file', async () => {
  const workdir = scratch({ 'n.csv': 'n\n20\n22\n' });
  const llm = scriptedModel([
    ({ messages }) => {
      const path = /sandbox_path="(.+?)"/.exec(messages.map(textOf).join())?.[1];
      return {
        calls: [
          { name: 'run_python', input: { code: `print('sum', sum(map(int, open('${path}').readlines()[1:])))` } },
        ],
      };
    },
    'ok',
  ]);
  await using agent = await createAgent({
    workdir,
    env: cleanEnv(workdir),
    llm,
    sandbox: 'local',
    permissions: { allow: ['run_python'] },
  });
  const { trace } = await agent.run('Add them', { attachments: ['n.csv'] });
  expect(JSON.stringify(trace[2])).toContain('sum 42');
});

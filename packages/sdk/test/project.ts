import { execFileSync } from 'node:child_process';
import { type CreateAgentOptions, createAgent } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { onTestFinished } from 'vitest';
import { cleanEnv } from '../../../test/support/cli.js';

type Options = CreateAgentOptions & { variables?: Record<string, string | undefined> };

/** An agent in a scratch project, with its warnings and what its scripted model was sent. */
export async function agentIn(workdir: string, steps: Parameters<typeof scriptedModel>[0], given: Options = {}) {
  const { variables, ...options } = given;
  const llm = scriptedModel(steps);
  const warnings: string[] = [];
  const agent = await createAgent({
    workdir,
    env: cleanEnv(workdir, variables),
    llm,
    onEvent: (event) => void (event.type === 'notice' && event.level === 'warning' && warnings.push(event.message)),
    ...options,
  });
  onTestFinished(() => agent.close());
  const sent = (index = -1) => JSON.stringify(llm.requests.at(index)?.messages);
  return { agent, llm, warnings, sent, system: (index = 0) => llm.requests.at(index)?.system ?? '' };
}

export const call = (name: string, input = {}) => ({ calls: [{ name, input }] });

export function git(cwd: string, ...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd, stdio: 'ignore' });
}

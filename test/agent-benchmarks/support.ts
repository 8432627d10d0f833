import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { lacks } from '../support/services.js';

const folder = join(homedir(), '.cache', 'terno', 'agent-benchmarks');

export const missing = lacks(
  'Harbor and the SWE-bench harness',
  existsSync(join(folder, 'installed')),
  'Install them with: bash .ci/setup/agent-benchmarks.sh',
);

/** Runs a program of theirs with none of the developer's keys, and with nothing sent or fetched. */
export async function run(program: string, args: string[], cwd: string, env: Record<string, string> = {}) {
  const offline = { HARBOR_TELEMETRY: 'off', LITELLM_LOCAL_MODEL_COST_MAP: 'True', HF_HUB_OFFLINE: '1' };
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...offline, ...env } };
  return (await promisify(execFile)(join(folder, 'bin', program), args, options)).stdout;
}

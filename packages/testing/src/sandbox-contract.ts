import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SandboxFactory } from '@terno/protocol';
import { abilityChecks, basicChecks, type Check } from './sandbox-behaviour.js';
import { limitChecks, type SandboxLimits } from './sandbox-limits.js';

export interface SandboxContractOptions {
  /** Given to the factory. */
  options?: Record<string, string>;
  /** The optional abilities that the sandbox has, no more and no fewer. `files` is `readFile` and `writeFile`. */
  abilities?: readonly ('stateful' | 'exec' | 'files')[];
  /** The limits that the sandbox promises under `options`. Each is pushed against, so keep the numbers small. */
  limits?: SandboxLimits;
}

export interface SandboxContractCase {
  name: string;
  /** Rejects when the sandbox breaks the contract. */
  run(): Promise<void>;
}

/**
 * What the tools need from a sandbox. Each case makes one and closes it.
 * It suits any runner: `for (const { name, run } of sandboxContract(factory)) test(name, run)`.
 */
export function sandboxContract(factory: SandboxFactory, claims: SandboxContractOptions = {}): SandboxContractCase[] {
  const { options = {}, abilities = [], limits = {} } = claims;
  const checks: Record<string, Check> = {
    'has the abilities that it claims': async (sandbox) => {
      assert.match(sandbox.isolation, /\S/);
      const has = { exec: sandbox.exec, files: sandbox.readFile && sandbox.writeFile, stateful: sandbox.stateful };
      const found = Object.entries(has).flatMap(([name, present]) => (present ? [name] : []));
      assert.deepEqual(found, [...abilities].sort());
    },
    ...basicChecks,
    ...Object.fromEntries(abilities.flatMap((name) => Object.entries(abilityChecks[name]))),
    ...limitChecks(limits),
  };
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const workdir = await mkdtemp(join(tmpdir(), 'terno-contract-'));
      const secretName = `TERNO_CONTRACT_${workdir.slice(-6)}_API_KEY`;
      process.env[secretName] = 'contract-secret';
      try {
        const sandbox = await factory(options, { workdir });
        try {
          await check(sandbox, { workdir, secretName });
        } finally {
          await sandbox.close?.();
        }
      } finally {
        delete process.env[secretName];
        await rm(workdir, { recursive: true, force: true });
      }
    },
  }));
}

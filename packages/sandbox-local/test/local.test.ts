import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import localSandbox from '@terno/sandbox-local';
import { sandboxContract } from '@terno/testing/sandbox';
import { describe, expect, it } from 'vitest';
import { describeEndings } from '../../../test/support/sandbox-owner.js';
import { lacks } from '../../../test/support/services.js';

const python = '/usr/bin/python3';

describe.skipIf(lacks('Python', existsSync(python), 'apt install python3'))('the local sandbox', () => {
  const abilities = ['stateful', 'exec', 'files'] as const;
  for (const { name, run } of sandboxContract(localSandbox, { options: { python }, abilities })) it(name, run);

  describeEndings(
    'local',
    () => ({ python }),
    (folder) => expect(existsSync(folder)).toBe(false),
  );

  it('says that it has no isolation, and fails every check of a limit', async () => {
    await using sandbox = await localSandbox();
    expect(sandbox.isolation).toBe('none');
    const limits = { noNetwork: true, noHostFiles: true, memoryBytes: 2 ** 24, processes: 4, diskBytes: 2 ** 20 };
    const cases = sandboxContract(localSandbox, { options: { python }, limits }).slice(-5);
    for (const { run } of cases) await expect(run()).rejects.toThrow(/^The code (reached|wrote|got|started)/);
  });

  it('starts commands in the project when asked to', async () => {
    await using sandbox = await localSandbox({ python, project: 'true' }, { workdir: tmpdir() });
    expect((await sandbox.exec('pwd -P')).stdout.trim()).toBe(realpathSync(tmpdir()));
  });

  it('is unavailable without Python, and refuses a limit that it could not hold', async () => {
    await expect(localSandbox({ python: './no-python' })).rejects.toMatchObject({ code: 'sandbox_unavailable' });
    await expect(localSandbox({ memory: '1g' })).rejects.toThrow('has no option memory. It has: python, project.');
  });
});

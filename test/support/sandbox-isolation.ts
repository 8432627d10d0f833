import { chmodSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SandboxFactory } from '@terno/protocol';
import { sandboxContract } from '@terno/testing/sandbox';
import { expect, it, onTestFinished, vi } from 'vitest';

/** The contract, with every limit, and what else the two isolating backends have in common. */
export function testIsolation(factory: SandboxFactory) {
  const options = { memory: '192m', processes: '32', disk: '16m' };
  const limits = { noNetwork: true, noHostFiles: true, memoryBytes: 192 * 2 ** 20, processes: 32, diskBytes: 2 ** 24 };
  for (const { name, run } of sandboxContract(factory, { options, limits, abilities: ['stateful', 'exec', 'files'] }))
    it(name, run);

  async function open(extra = {}, workdir = '.') {
    const sandbox = await factory({ ...options, ...extra }, { workdir });
    onTestFinished(() => sandbox.close?.());
    return { sandbox, shell: async (command: string) => (await sandbox.exec?.(command))?.stdout.trim() };
  }

  it('runs with no privilege, no secret, only a loopback device, and three writable folders', async () => {
    vi.stubEnv('SOME_API_KEY', 'secret-of-the-host');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { sandbox, shell } = await open();
    expect(Number(await shell('id -u'))).toBeGreaterThan(0);
    expect(await shell('cat /proc/self/status')).toMatch(/CapEff:\t0+\nCapBnd:\t0+\n.*NoNewPrivs:\t1/s);
    const environments = await shell('cat /proc/[0-9]*/environ');
    expect(environments).toContain('HOME=/tmp');
    expect(environments).not.toContain('secret-of-the-host');
    const routes = await shell('cat /proc/net/route');
    expect(routes?.split('\n').filter((line) => !/^(Iface|lo)\b/.test(line))).toEqual([]);
    const { stdout } = await sandbox.runPython(`
import os
folders = ["/", "/etc", "/usr", "/usr/lib", "/dev", "/var/tmp", "/dev/shm", "/tmp", "/work"]
os.statvfs("/").f_flag & os.ST_RDONLY, [folder for folder in folders if os.access(folder, os.W_OK)]`);
    expect(stdout).toBe("(1, ['/dev/shm', '/tmp', '/work'])\n");
  });

  it('works again after code leaves the process limit used up and crashes', async () => {
    const { sandbox } = await open();
    const crash = await sandbox.runPython(`
import os, subprocess
open("kept", "w").close()
try:
  for _ in range(40): subprocess.Popen(["sleep", "300"], start_new_session=True)
finally:
  os._exit(9)`);
    expect(crash).toMatchObject({ exitCode: 9, restarted: true });
    expect((await sandbox.runPython('import os; os.listdir()')).stdout).toBe("['kept']\n");
  });

  it('refuses a file that does not fit, and leaves no part of it', async () => {
    const { sandbox, shell } = await open();
    await expect(sandbox.writeFile?.('big', new Uint8Array(2 ** 24 + 1))).rejects.toThrow(/"big".*No space left/);
    expect(await shell('ls -A')).toBe('');
  });

  it('hides a key file that is made, or replaced, while it runs', async () => {
    const workdir = mkdtempSync(join(tmpdir(), 'terno-project-'));
    onTestFinished(() => rmSync(workdir, { recursive: true }));
    chmodSync(workdir, 0o755);
    const { shell } = await open({ project: 'true' }, workdir);
    await shell('true');
    for (const content of ['made', 'replaced']) {
      writeFileSync(join(workdir, 'next'), content);
      renameSync(join(workdir, 'next'), join(workdir, '.env'));
      expect(await shell('cat .env; ls -A')).toBe('.env');
    }
  });

  it('shows the project only when asked: read-only, and without its key files', async () => {
    const workdir = mkdtempSync(join(tmpdir(), 'terno project, é-'));
    onTestFinished(() => rmSync(workdir, { recursive: true }));
    chmodSync(workdir, 0o777);
    for (const name of ['.terno', 'apps/web/.aws']) mkdirSync(join(workdir, name), { recursive: true });
    mkdirSync(join(workdir, 'apps/private'), { mode: 0o700 });
    const keys = ['.env', '.terno/mcp.json', 'apps/web/.env.local', 'apps/web/.aws/config', 'apps/private/a.pem'];
    for (const name of keys) writeFileSync(join(workdir, name), 'secret');
    writeFileSync(join(workdir, 'data.csv'), 'a,b');
    const { sandbox, shell } = await open({ project: 'true' }, workdir);
    expect(sandbox.description).toContain('/project');
    expect(await shell(`cat data.csv ${keys.join(' ')}; touch new; rm data.csv`)).toBe('a,b');
    expect(readdirSync(workdir).sort()).toEqual(['.env', '.terno', 'apps', 'data.csv']);
    expect(await (await open({}, workdir)).shell('test -e /project || echo absent')).toBe('absent');
  });

  it.each([
    [{ memory: 'lots' }, 'option memory must be a size such as 512m'],
    [{ memory: '512' }, 'at least 128m'],
    [{ processes: '-1' }, 'option processes must be a whole number'],
    [{ project: 'maybe' }, 'option project must be true or false'],
    [{ memroy: '1g' }, 'has no option memroy'],
  ])('refuses the options %j', async (bad, message) => {
    await expect(open(bad)).rejects.toMatchObject({ code: 'configuration', message: expect.stringContaining(message) });
  });
}

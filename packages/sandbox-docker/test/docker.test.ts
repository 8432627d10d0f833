import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import dockerSandbox from '@terno/sandbox-docker';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { lacksDocker, type PrivateEngine, startDocker } from '../../../test/support/docker.js';
import { testIsolation } from '../../../test/support/sandbox-isolation.js';
import { describeEndings } from '../../../test/support/sandbox-owner.js';

describe.skipIf(lacksDocker())('on a real engine', () => {
  let engine: PrivateEngine;
  beforeAll(async () => {
    engine = await startDocker();
  });
  afterAll(() => engine?.stop());

  const base = () => ({ host: engine.host, image: engine.image });
  const open = (options = {}, context = {}) => dockerSandbox({ ...base(), ...options }, { workdir: '.', ...context });
  const names = async () =>
    (await engine.docker('ps', '-a', '--format', '{{.Names}}')).split('\n').filter(Boolean).sort();
  const removeAfter = (...containers: string[]) =>
    onTestFinished(async () => void (await engine.docker('rm', '-f', ...containers)));

  testIsolation(open);
  describeEndings('docker', base, async () => expect(await names()).toEqual([]));

  it('starts one capped container on first use, replaces it if it is lost, and has removed it on close', async () => {
    await using sandbox = await open({ cpus: '0.5' });
    expect(await names()).toEqual([]);
    await Promise.all([sandbox.runPython('x = 1'), sandbox.exec('true')]);
    const [name = '', ...others] = await names();
    expect(others).toEqual([]);
    const quota = await sandbox.exec('cat /sys/fs/cgroup/cpu.max || cat /sys/fs/cgroup/cpu/cpu.cfs_quota_us');
    expect(quota.stdout).toMatch(/^50000\s/);

    await engine.docker('kill', name);
    const after = await sandbox.runPython('x');
    expect(after).toMatchObject({ restarted: true, stderr: expect.stringContaining('files are gone') });
    expect((await sandbox.runPython('2')).stdout).toBe('2\n');
    await sandbox.close();
    expect(await names()).toEqual([]);
  });

  it('removes at its start what a dead process left, and nothing else', async () => {
    await using living = await open();
    await living.runPython('x = 1');
    const [first = ''] = await names();
    const labels = JSON.parse(await engine.docker('inspect', '-f', '{{json .Config.Labels}}', first));
    const deadPid = `terno.sandbox.pid=${spawnSync('true').pid}`;
    const leave = (name: string, machine: string) =>
      engine.docker(
        'create',
        '--name',
        name,
        '-l',
        `terno.sandbox.machine=${machine}`,
        '-l',
        deadPid,
        engine.image,
        'true',
      );
    await Promise.all([leave('orphan', labels['terno.sandbox.machine']), leave('elsewhere', 'another machine')]);
    removeAfter('elsewhere');
    await using next = await open();
    await next.runPython('pass');
    await next.close();
    expect(await names()).toEqual(['elsewhere', first]);
  });

  it('with persist, keeps variables and files in a container named for the folder', async () => {
    const onNotice = vi.fn();
    const join = (options = {}) => open({ persist: 'true', ...options }, { workdir: tmpdir(), onNotice });
    await using first = await join();
    await using second = await join();
    await Promise.all([first.runPython('a = 40'), second.runPython('b = 2; open("kept", "w").close()')]);
    const [name = ''] = await names();
    removeAfter(name);
    expect(name).toMatch(/^terno-sandbox-[0-9a-f]{8}$/);
    expect(onNotice.mock.calls).toEqual([[expect.stringContaining(`docker rm -f ${name}`)]]);

    // Code that a session leaves running is interrupted, so that it does not block the next.
    const abandoned = first
      .runPython('open("busy", "w").close()\nwhile True: pass', { timeoutMs: 600_000 })
      .catch(String);
    await vi.waitFor(() => second.readFile('busy'), 30_000);
    expect(await second.runPython('1', { timeoutMs: 100 })).toMatchObject({
      timedOut: true,
      stderr: expect.stringContaining('never ran'),
    });
    await Promise.all([first.close(), second.close(), abandoned]);

    await using later = await join();
    expect((await later.runPython('import os; a + b, os.path.exists("kept")')).stdout).toBe('(42, True)\n');
    await using other = await join({ memory: '2g' });
    await expect(other.runPython('a')).rejects.toThrow('was started with other options');

    await engine.docker('stop', name);
    await using revived = await join();
    expect((await revived.runPython('a')).stderr).toContain('NameError');
    expect(onNotice).toHaveBeenLastCalledWith(expect.stringContaining('had stopped'));
  });

  it("leaves someone else's container of that name alone", async () => {
    await engine.docker('create', '--name', 'database', engine.image, 'true');
    removeAfter('database');
    await using sandbox = await open({ persist: 'true', name: 'database' });
    await expect(sandbox.runPython('1')).rejects.toThrow('is not a Terno sandbox');
    expect(await engine.docker('inspect', '-f', '{{.State.Status}}', 'database')).toBe('created');
  });

  it.each(['false', 'true'])(
    'explains an image without Python, and leaves no container (persist=%s)',
    async (persist) => {
      await using sandbox = await open({ python: 'python9', persist });
      await expect(sandbox.runPython('1')).rejects.toThrow(/terno-test-python has python9/);
      expect(await names()).toEqual([]);
    },
  );
});

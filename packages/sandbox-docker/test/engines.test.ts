import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dockerSandbox } from '@terno/sandbox-docker';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { dockerEngines } from '../src/engines.js';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'terno-home-'));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function addContext(name: string, Host: string) {
  const folder = join(home, '.docker/contexts/meta', createHash('sha256').update(name).digest('hex'));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'meta.json'), JSON.stringify({ Name: name, Endpoints: { docker: { Host } } }));
}

describe('where an engine may be', () => {
  const hosts = async (env = {}, platform = 'linux') =>
    (await dockerEngines({ HOME: home, ...env }, platform)).map(({ host }) => host);

  it('is only what DOCKER_HOST or DOCKER_CONTEXT names', async () => {
    addContext('work', 'ssh://me@build.invalid');
    expect(await hosts({ DOCKER_HOST: 'unix:///a.sock', DOCKER_CONTEXT: 'work' })).toEqual(['unix:///a.sock']);
    expect(await hosts({ DOCKER_CONTEXT: 'work' })).toEqual(['ssh://me@build.invalid']);
    expect(await hosts({ DOCKER_CONTEXT: 'unknown' })).toEqual([]);
    expect(await dockerEngines({ HOME: home, DOCKER_HOST: 'tcp://a.invalid', DOCKER_TLS_VERIFY: '1' })).toEqual([
      { host: 'tcp://a.invalid', certificates: join(home, '.docker') },
    ]);
  });

  it('is otherwise the current context, then Docker, Desktop, Colima and Podman', async () => {
    addContext('mine', 'unix:///mine.sock');
    writeFileSync(join(home, '.docker/config.json'), '\ufeff{ "currentContext": "mine" }\r\n');
    const found = await hosts({ XDG_RUNTIME_DIR: '/run/user/7' });
    expect(found.slice(0, 2)).toEqual(['unix:///mine.sock', 'unix:///var/run/docker.sock']);
    for (const path of [
      `${home}/.docker/run/docker.sock`,
      `${home}/.colima/default/docker.sock`,
      '/run/user/7/podman/podman.sock',
    ])
      expect(found).toContain(`unix://${path}`);
    writeFileSync(join(home, '.docker/config.json'), '{ broken');
    expect((await hosts({}, 'win32'))[0]).toBe('npipe:////./pipe/docker_engine');
  });
});

describe('against a stand-in for the engine', () => {
  async function standIn(pull: (response: ServerResponse) => void, info = {}) {
    const requests: string[] = [];
    const server = createServer(({ url = '' }, response) => {
      requests.push(url);
      if (url === '/_ping') response.end('OK');
      else if (url === '/info') response.end(JSON.stringify(info));
      else if (url.startsWith('/containers/json')) response.end('[]');
      else if (url.startsWith('/images/create')) pull(response);
      else response.writeHead(404).end('{"message":"No such image"}');
    }).listen(join(home, 'engine.sock'));
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    return { host: `unix://${home}/engine.sock`, requests };
  }

  it('finds it through a context, and asks for nothing but a ping until first use', async () => {
    const { host, requests } = await standIn(() => {});
    addContext('mine', host);
    for (const [name, value] of Object.entries({
      DOCKER_HOST: '',
      DOCKER_CONTEXT: 'mine',
      DOCKER_CONFIG: join(home, '.docker'),
    }))
      vi.stubEnv(name, value);
    await (await dockerSandbox()).close();
    expect(requests).toEqual(['/_ping']);
  });

  it('is unavailable when nothing listens', async () => {
    const host = `unix://${home}/absent.sock`;
    await expect(dockerSandbox({ host })).rejects.toMatchObject({
      code: 'sandbox_unavailable',
      message: `Docker is not running at ${host}.`,
    });
  });

  it("shows a pull's progress, and the error that ends it", async () => {
    const events = [
      { id: 'a', status: 'Downloading', progressDetail: { current: 12e6, total: 40e6 } },
      { error: 'disk full' },
    ];
    const { host } = await standIn((response) =>
      response.end(events.map((event) => JSON.stringify(event)).join('\r\n')),
    );
    const onNotice = vi.fn();
    await using sandbox = await dockerSandbox({ host, image: 'lab:1' }, { workdir: home, onNotice });
    await expect(sandbox.runPython('1')).rejects.toThrow('Can\'t pull lab:1: disk full. Run "docker pull lab:1"');
    expect(onNotice.mock.calls.flat()).toEqual(['Pulling the sandbox image lab:1.', 'Pulling lab:1: 12 of 40 MB.']);
  });

  it('warns of a limit that the engine would drop', async () => {
    const { host } = await standIn((response) => response.end(), { MemoryLimit: false, PidsLimit: true });
    const onNotice = vi.fn();
    await using sandbox = await dockerSandbox({ host }, { workdir: home, onNotice });
    await expect(sandbox.runPython('1')).rejects.toThrow("Can't pull");
    await vi.waitFor(
      () => expect(onNotice).toHaveBeenCalledWith(expect.stringContaining("can't limit memory.")),
      30_000,
    );
  });

  it('gives up a pull when it is closed', async () => {
    const event = { id: 'a', status: 'Downloading', progressDetail: { current: 1, total: 2 } };
    const { host } = await standIn((response) => response.write(`${JSON.stringify(event)}\n`));
    const onNotice = vi.fn();
    const sandbox = await dockerSandbox({ host }, { workdir: home, onNotice });
    const call = sandbox.runPython('1').catch((error) => error.code);
    await vi.waitFor(() => expect(onNotice).toHaveBeenCalledTimes(2), 30_000);
    await sandbox.close();
    expect(await call).toBe('aborted');
  });
});

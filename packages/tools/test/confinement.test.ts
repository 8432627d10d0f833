import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { type ConfinementOptions, confinementProblem } from '@terno/tools';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { lacks } from '../../../test/support/services.js';
import { scratch, workbench } from './workbench.js';

const problem = process.platform === 'linux' ? await confinementProblem(import.meta.dirname) : 'Linux';
const PYTHON = '/usr/bin/python3';
const GIT = 'git -c user.name=a -c user.email=a@example.com';

afterEach(() => vi.unstubAllEnvs());

/** A home folder with a project in it. A command sees nothing of /tmp, where the checkout too may lie. */
async function confined(files: Record<string, string> = {}, setup = '', confine: ConfinementOptions = {}) {
  const cache = join(userInfo().homedir, '.cache/terno');
  mkdirSync(cache, { recursive: true });
  const home = realpathSync(mkdtempSync(join(cache, 'home-')));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const workdir = join(home, 'project');
  for (const [name, content] of Object.entries({ 'a.txt': 'a\n', ...files })) {
    mkdirSync(dirname(join(workdir, name)), { recursive: true });
    writeFileSync(join(workdir, name), content);
  }
  vi.stubEnv('HOME', home);
  execFileSync('bash', ['-ec', `git init -q; git add a.txt; ${GIT} commit -qm first; ${setup}`], {
    cwd: workdir,
    stdio: 'pipe',
  });
  const bench = await workbench({}, { workdir, confine });
  const run = (command: string, more = {}) => bench.text('bash', { command, ...more });
  /** Those of the commands that succeed. */
  const succeeding = async (...commands: string[]) => {
    const output = await run(commands.map((each, at) => `(${each}) >/dev/null 2>&1 && echo passed ${at}`).join('\n'));
    expect(output).toMatch(/^(passed \d+\n)*\[/);
    return commands.filter((_, at) => output.includes(`passed ${at}\n`));
  };
  return { ...bench, home, run, succeeding };
}

async function serve(at: number | string = 0, handle: RequestListener = (_, reply) => reply.end('from the host')) {
  const server = createServer(handle);
  await once(typeof at === 'string' ? server.listen(at) : server.listen(at, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { server, port: (server.address() as AddressInfo).port };
}

describe.skipIf(lacks('bubblewrap', !problem, `${problem}.`))('a confined command', () => {
  it('writes in the project and its own temporary folder, and nowhere else', async () => {
    const { succeeding, run, home, read } = await confined({}, 'ln -s .. up');
    const name = `/tmp/${home.split('/').at(-1)}`;
    const allowed = ['echo b > b.txt', `echo t > ${name}`];
    const refused = [
      'touch ../x',
      'touch up/x',
      'touch /usr/x',
      'test -w /proc/sys/kernel/hostname',
      'ls /proc/1/root/',
      'mount -o remount,rw /',
    ];
    expect(await succeeding(...allowed, ...refused)).toEqual(allowed);
    expect([read('b.txt'), existsSync(name), await run(`cat ${name}`)]).toEqual(['b\n', false, 't\n[exit code 0]']);
  });

  it('is told what stopped it, and is free when it runs outside', async () => {
    const { run, home } = await confined();
    expect(await run('touch ../x')).toMatch(/Read-only.*outside: true/s);
    await run('touch ../x', { outside: true });
    expect(existsSync(join(home, 'x'))).toBe(true);
  });

  it('reads no secret file, though it was made a moment ago', async () => {
    const names = [
      '.env',
      'api/deep/.env.local',
      'certs/site.key',
      '.docker/config.json',
      '../.ssh/id_rsa',
      '../.npmrc',
      '../other/.env',
      '.terno/undo/x',
    ];
    const { succeeding, path } = await confined({
      ...Object.fromEntries(names.map((name) => [name, 'secret'])),
      '.env.example': '',
    });
    const tricks = ['ln .env copy', 'mv .env moved', 'mv .docker open', 'echo x > .env'];
    expect(await succeeding(...names.map((name) => `grep -x secret ${name}`), ...tricks, 'cat .env.example')).toEqual([
      'cat .env.example',
    ]);
    writeFileSync(path('api/.env'), 'secret');
    expect(await succeeding('grep -x secret api/.env')).toEqual([]);
  });

  it('does not uncover a secret file by moving its folder to where nothing is searched', async () => {
    const { succeeding } = await confined({ 'api/.env': 'secret' });
    expect(await succeeding('mv api node_modules')).toHaveLength(1);
    expect(await succeeding('grep -x secret node_modules/.env')).toEqual([]);
  });

  it('inherits no descriptor that leads outside', async () => {
    expect(await (await confined()).run('find /proc/$$/fd -mindepth 1 -xtype d; :')).toBe('[exit code 0]');
  });

  it('gets no other repository by pointing a .git file at it', async () => {
    const { home } = await confined({ '../plain/.git': 'gitdir: ../project/.git' });
    const { call } = await workbench({}, { workdir: join(home, 'plain'), confine: {} });
    expect((await call('bash', { command: 'touch ../project/.git/x' })).content).toContain('Read-only');
  });

  it('keeps to the paths that rules name', async () => {
    const rules = {
      allowsHost: () => false,
      localPorts: [],
      hides: (path: string) => path.endsWith('/hr/pay'),
      protects: (path: string) => path.endsWith('/a.txt'),
    };
    const { succeeding, run } = await confined({ 'hr/pay/x': '1' }, `git add .; ${GIT} commit -qm more`, {
      rules: () => rules,
    });
    expect(await succeeding('cat hr/pay/x', 'mv hr open', 'echo > a.txt', 'cat a.txt')).toEqual(['cat a.txt']);
    expect(await run('git status --short 2>/dev/null')).toBe('[exit code 0]');
  });

  it("can't change git's hooks and settings, or Terno's", async () => {
    const { succeeding } = await confined(
      { '.husky/pre-commit': '', 'more.cfg': '', '.claude/settings.json': '' },
      'git config core.hooksPath .husky; git config include.path ../more.cfg',
    );
    const git = [
      'touch .git/hooks/pre-commit',
      'git config core.fsmonitor x',
      'mv .git old',
      'mv .git/hooks .git/old',
      'echo x > more.cfg',
      'echo x > .husky/pre-commit',
    ];
    expect(
      await succeeding(...git, 'touch .terno/settings.json', 'rmdir .terno', 'echo x > .claude/settings.json'),
    ).toEqual([]);
  });

  it("can't point git at other settings", async () => {
    const { run, path } = await confined();
    expect(await run('echo ../elsewhere > .git/commondir')).toMatch(/commondir is protected/);
    expect(existsSync(path('.git/commondir'))).toBe(false);
  });

  it("can't signal the user's processes, or use their sockets", async () => {
    const { succeeding, home } = await confined();
    await serve(join(home, 's'));
    expect(await succeeding(`kill -0 ${process.pid}`, 'curl -f --unix-socket ../s http://localhost/')).toEqual([]);
  });

  it('reaches a host only while it is allowed to', async () => {
    const { run, succeeding } = await confined();
    const [{ port }, other] = [await serve(), await serve()];
    const [forwarded, tunnelled] = ['', '-p'].map(
      (option) => `curl -fsS ${option} --noproxy '' http://127.0.0.1:${port}/`,
    );
    expect(await succeeding(`curl -f http://127.0.0.1:${port}/`, `${tunnelled}`)).toEqual([]);
    expect(await run(`${forwarded}`)).toContain(`hosts: ["127.0.0.1:${port}"]`);
    const all = `${forwarded}; ${tunnelled}; curl -fs http://127.0.0.1:${port}/; curl -fs --noproxy '' http://127.0.0.1:${other.port}/`;
    expect((await run(all, { hosts: [`127.0.0.1:${port}`] })).match(/from the host/g)).toHaveLength(3);
    await expect.poll(() => run(all), { timeout: 20_000 }).not.toContain('from the host');
  });

  it('starts a server that the next command and the user reach, until it is stopped', async () => {
    const { run, text } = await confined();
    const script = `require('http').createServer((_, r) => r.end('inside')).listen(PORT, 'localhost', () => console.log('ready'))`;
    const { server, port } = await serve();
    server.close();
    await text('monitor', {
      command: `node -e "${script.replace('PORT', `${port}`)}"`,
      pattern: 'ready',
      keep_running: true,
    });
    expect(await run(`curl -s http://localhost:${port}/`)).toBe('inside\n[exit code 0]');
    const visit = () =>
      fetch(`http://127.0.0.1:${port}/`, { headers: { connection: 'close' } }).then(
        (reply) => reply.text(),
        () => 'closed',
      );
    expect(await visit()).toBe('inside');
    await text('job', { id: 1, stop: true });
    await expect.poll(visit, { timeout: 20_000 }).toBe('closed');
  });

  it("is told when the user can't reach its server", async () => {
    const [{ text }, { port }] = [await confined(), await serve()];
    const command = `node -e "require('net').createServer().listen(${port}, () => console.log('ready'))"`;
    expect(await text('monitor', { command, pattern: 'ready', keep_running: true })).toContain(
      `Port ${port} is taken outside`,
    );
  });

  it('leaves nothing running once the agent has closed', async () => {
    const { run, plugin } = await confined();
    const mark = `sleep 6${process.pid}.5`;
    const isRunning = () => spawnSync('pgrep', ['-fx', mark]).status === 0;
    await run(`setsid ${mark} >/dev/null 2>&1 &`);
    await expect.poll(isRunning, { timeout: 20_000 }).toBe(true);
    await plugin.close?.();
    await expect.poll(isRunning, { timeout: 20_000 }).toBe(false);
  });

  it('commits, branches and stashes, past a secret file that nothing ignores', async () => {
    const { run, workdir } = await confined(
      { '.env': 'KEY=1', 'test/fixture.pem': 'test' },
      `git add test; ${GIT} commit -qm fixture`,
    );
    const work = `git checkout -qb fix; cat test/fixture.pem > b; git add -A; ${GIT} commit -qm second; echo c > b; ${GIT} stash -q; git stash pop -q`;
    expect(await run(`set -e; ${work}; git status --short`)).toBe(' M b\n[exit code 0]');
    expect(execFileSync('git', ['ls-files'], { cwd: workdir }).toString()).toBe('a.txt\nb\ntest/fixture.pem\n');
  });

  it('neither reads a tracked .env nor commits it empty', async () => {
    const { succeeding } = await confined({ '.env': 'KEY=1' }, `git add .; ${GIT} commit -qm env`);
    expect(await succeeding('cat .env', `${GIT} commit -qam emptied`)).toEqual([]);
  });

  it('shows and commits all changes beside a tracked .env that is unchanged', async () => {
    const setup = `touch -d '1 hour ago' .env; git add .; ${GIT} commit -qm env`;
    const { succeeding, workdir } = await confined({ '.env': 'KEY=1' }, setup);
    const work = ['echo b >> a.txt; git diff', 'git stash && git stash pop', `git add -A && ${GIT} commit -qam more`];
    expect(await succeeding('cat .env', ...work)).toEqual(work);
    const left = execFileSync('sh', ['-c', 'git status --porcelain -uno; git show HEAD:.env HEAD:a.txt'], {
      cwd: workdir,
    });
    expect(left.toString()).toBe('KEY=1a\nb\n');
  });

  it('is told how to commit beside a tracked .env that the user has changed', async () => {
    const { run } = await confined({ '.env': 'KEY=1' }, `git add .; ${GIT} commit -qm env; echo 2 >> .env`);
    const [advice] = /git add -A -- '.*'/.exec(await run('echo b >> a.txt; git add -A')) ?? [];
    expect(await run(`${advice} && ${GIT} commit -qm more && git show --name-only --format=`)).toBe(
      'a.txt\n[exit code 0]',
    );
  });

  it("has the user's git settings, though they lie in the temporary folder", async () => {
    const { run } = await confined();
    vi.stubEnv('HOME', scratch({ '.gitconfig': '[user]\nname = Al\n' }));
    expect(await run('git config user.name')).toBe('Al\n[exit code 0]');
  });

  it('commits in a linked worktree', async () => {
    const { home } = await confined({}, 'git worktree add -q ../linked');
    const { text } = await workbench({}, { workdir: join(home, 'linked'), confine: {} });
    const command = `${GIT} commit -q --allow-empty -m second && ! git config a.b c 2>&- && ! touch ../project/a.txt 2>&-`;
    expect(await text('bash', { command })).toBe('[exit code 0]');
  });

  it('installs from an allowed registry with npm, and runs the tests', async () => {
    const dependency = scratch({
      'package/package.json': '{"name":"dep","version":"1.0.0"}',
      'package/index.js': 'exports.n = 7',
    });
    const tarball = execFileSync('tar', ['cz', 'package'], { cwd: dependency });
    const { port } = await serve(0, ({ url }, reply) => {
      const version = { name: 'dep', version: '1.0.0', dist: { tarball: `http://127.0.0.1:${port}/dep.tgz` } };
      reply.end(
        url === '/dep.tgz'
          ? tarball
          : JSON.stringify({ name: 'dep', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }),
      );
    });
    const manifest = JSON.stringify({ scripts: { test: `node -p "require('dep').n * 6"` } });
    const { run } = await confined({ 'package.json': manifest, '../.npmrc': 'fund=false' });
    const command = `npm install --no-audit --registry http://127.0.0.1:${port} dep && npm test`;
    expect(await run(command, { hosts: [`127.0.0.1:${port}`] })).toMatch(/\n42\n\[exit code 0]$/);
  });

  const noPytest = lacks('pytest', spawnSync(PYTHON, ['-c', 'import pytest']).status === 0, 'Install python3-pytest.');
  it.skipIf(noPytest)('runs pytest, with temporary files, sockets and child processes', async () => {
    const test = `import multiprocessing, socket
def test_it(tmp_path):
    socket.socket(socket.AF_UNIX).bind(str(tmp_path / "s"))
    server = socket.create_server(("127.0.0.1", 0))
    socket.create_connection(server.getsockname())
    assert multiprocessing.Pool(1).map(abs, [-1]) == [1]
`;
    const { run } = await confined({ 'test_a.py': test, '.env': 'KEY=1' });
    expect(await run(`${PYTHON} -m pytest -q`)).toMatch(/1 passed.*exit code 0/s);
  });
});

it('is not called confined where nothing can confine it, and says why', async () => {
  const workdir = scratch();
  vi.stubEnv('HOME', workdir);
  const { preview } = await (await workbench({}, { workdir, confine: {} })).prepare('bash', { command: 'make' });
  expect(preview).toMatchObject({
    access: [{ type: 'command', command: 'make' }],
    note: expect.stringMatching(/home folder/),
  });
  expect(preview?.access?.[0]).not.toHaveProperty('confinement');
});

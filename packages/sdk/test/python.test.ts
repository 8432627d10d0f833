import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPython, loadConfig, textOf } from '@terno/sdk';
import { describe, expect, it } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { lacks } from '../../../test/support/services.js';
import { agentIn, call, git } from './project.js';

function environmentAt(folder: string): void {
  execFileSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', folder]);
  const site = execFileSync(join(folder, 'bin/python'), ['-c', 'import site; print(site.getsitepackages()[0])']);
  writeFileSync(join(String(site).trim(), 'installed.py'), 'answer = 42');
}

/** With no flags, but for Docker's address: a socket of the test's own, on which nothing listens. */
async function python(root: string, code: string, { env = {}, permissions = {}, user = undefined } = {}) {
  const variables = { TERNO_SANDBOX: undefined, DOCKER_HOST: `unix://${root}/docker.sock`, ...env };
  const options = { variables, skills: false as const, permissions: { mode: 'allow' as const, ...permissions } };
  const { agent } = await agentIn(root, [call('run_python', { code }), 'ok'], options);
  const { trace } = await agent.run('Go', { user });
  return trace.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : [])).join();
}

describe.skipIf(lacks('bubblewrap', existsSync('/usr/bin/bwrap'), 'apt install bubblewrap'))(
  'Python with no flags',
  () => {
    it("reads the project, by either path, with its virtual environment's packages", async () => {
      const root = scratch({ 'data.csv': 'a,b' });
      environmentAt(join(root, '.venv'));
      const code = `import installed; installed.answer, open('/project/data.csv').read(), open('${root}/data.csv').read()`;
      expect(await python(root, code)).toBe("(42, 'a,b', 'a,b')");
    });

    it.each([0o755, 0o700])('sees no secret and no private state, and changes nothing (mode %i)', async (mode) => {
      const hidden = ['.env', 'deep/er/id_rsa', '.terno/memory/a.md', '.git/config', 'config/real', '../home/diary'];
      const root = scratch({ 'open.txt': 'OPEN', ...Object.fromEntries(hidden.map((name) => [name, '# HIDDEN'])) });
      symlinkSync('config/real', join(root, '.env.local'));
      chmodSync(root, mode);
      const command = `cd ${root}; cat open.txt ${hidden.join(' ')} ${root}/../home/diary; touch made; echo x > open.txt; cat open.txt`;
      const output = await python(root, `import os; os.popen('exec 2>&-; ${command}').read(), os.getuid() > 0`);
      expect([output, existsSync(join(root, 'made'))]).toEqual(["('OPENOPEN', True)", false]);
    });

    it('hides a folder that has more secret files than can be covered', async () => {
      const root = scratch({
        'open.txt': '',
        ...Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`keys/${n}.pem`, 'k'])),
      });
      expect(await python(root, "import os; os.listdir('/project/keys'), os.path.exists('/project/open.txt')")).toBe(
        '([], True)',
      );
    });

    it.each([
      ['a rule keeps files from being read', { permissions: { deny: ['read_file(private/**)'] } }],
      ['it is switched off', { env: { TERNO_SANDBOX_PROJECT: 'false' } }],
      ["the run is for a service's user", { user: 'u1' }],
    ])('has no project when %s', async (_, options) => {
      expect(await python(scratch(), "import os; os.path.exists('/project')", options as never)).toBe('False');
    });

    it("doesn't tell a service's user that it has the project", async () => {
      const options = { variables: { TERNO_SANDBOX: 'bubblewrap' }, memory: false as const };
      const { agent, llm } = await agentIn(scratch(), ['ok', 'ok'], options);
      await agent.run('Go');
      await agent.run('Go', { user: 'u1' });
      const described = llm.requests.map(({ tools }) => tools.find(({ name }) => name === 'run_python')?.description);
      expect(described.map((text) => text?.includes('/project'))).toEqual([true, false]);
    });

    it('leaves alone an environment that came with the clone', async () => {
      const root = scratch();
      environmentAt(join(root, '.venv'));
      git(root, 'init');
      git(root, 'add', '-f', '.venv');
      expect(await python(root, 'import installed')).toMatch(/ModuleNotFoundError.*terno python install/s);
    });

    it('has the packages that installPython got, where the project has no environment', async () => {
      const root = scratch();
      const wheels = join(root, '../wheels');
      mkdirSync(wheels);
      const files = {
        'tiny.py': 'answer = 42',
        'tiny-1.dist-info/METADATA': 'Metadata-Version: 2.1\nName: tiny\nVersion: 1\n',
        'tiny-1.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
        'tiny-1.dist-info/RECORD': '',
      };
      const pack = `import zipfile\nwith zipfile.ZipFile('tiny-1-py3-none-any.whl', 'w') as z:\n  for n, t in ${JSON.stringify(files)}.items(): z.writestr(n, t)`;
      execFileSync('/usr/bin/python3', ['-c', pack], { cwd: wheels });
      const env = cleanEnv(root, { PIP_NO_INDEX: '1', PIP_FIND_LINKS: wheels });
      await installPython(await loadConfig({ workdir: root, env }), { packages: ['tiny'] });
      expect(await python(root, 'import tiny; tiny.answer')).toBe('42');
    }, 300_000);
  },
);

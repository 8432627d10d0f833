import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Agent } from '@terno/core';
import { textOf } from '@terno/protocol';
import { discoverSkills, skills } from '@terno/skills';
import { scriptedModel } from '@terno/testing';
import { expect, it, onTestFinished } from 'vitest';

const skill = (description: string, name = 'deploy') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\nShip with care.\n`;

function tree(files: Record<string, string | Buffer>) {
  const homeDir = mkdtempSync(join(tmpdir(), 'terno-skills-'));
  onTestFinished(() => rmSync(homeDir, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(homeDir, name)), { recursive: true });
    writeFileSync(join(homeDir, name), content);
  }
  return { homeDir, workdir: join(homeDir, 'repo/app'), builtIn: false };
}

it('ships eleven skills with no diagnostics', async () => {
  const catalog = await discoverSkills({ ...tree({}), builtIn: true });
  expect([catalog.skills.length, catalog.diagnostics]).toEqual([11, []]);
});

it('lets each root override all before it', async () => {
  const roots = ['.', 'repo', 'repo/app'].flatMap((base) =>
    ['.terno', '.agents', '.claude'].map((tool) => `${base}/${tool}/skills`),
  );
  const files: Record<string, string> = { 'more/README.md': '' };
  for (const [index, root] of [...roots, 'more'].entries()) {
    files[`${root}/x/SKILL.md`] = skill(root, 'debugging');
    const catalog = await discoverSkills({ ...tree(files), builtIn: true, paths: ['../../more'] });
    expect(catalog.skills.find(({ name }) => name === 'debugging')?.description).toBe(root);
    expect(catalog.diagnostics.map(({ type }) => type)).toEqual(Array(index + 1).fill('overridden'));
  }
});

it.each([
  ['a byte order mark and CRLF', `\ufeff${skill('Ship it').replaceAll('\n', '\r\n')}`, 'Ship it'],
  ['UTF-16', Buffer.from(`\ufeff${skill('Café')}`, 'utf16le'), 'Café'],
  ['a folded description', skill('>\n  Ship it\n  with care'), 'Ship it with care'],
  ['an unquoted colon', skill('Use for: x'), 'Use for: x'],
  ['a variable', skill('Tidy $HOME #1'), 'Tidy $HOME #1'],
  ['no name', '---\ndescription: Ship it\n---', 'Ship it'],
])('loads a file with %s', async (_kind, content, description) => {
  const catalog = await discoverSkills(tree({ '.claude/skills/team/deploy/SKILL.md': content }));
  expect(catalog).toMatchObject({ skills: [{ name: 'deploy', description, scope: 'user' }], diagnostics: [] });
});

it('warns of a bad name, skips what is unusable, and survives links', async () => {
  const options = tree({
    '.terno/skills/a/SKILL.md': skill('x'.repeat(2000), 'My Skill'),
    '.terno/skills/b/SKILL.md': '# No front matter',
    '.terno/skills/c/SKILL.md': '---\nname: c',
    '.terno/skills/d/SKILL.md': skill('Big') + 'x'.repeat(300_000),
    'elsewhere/SKILL.md': skill('Linked'),
  });
  symlinkSync(join(options.homeDir, 'elsewhere'), join(options.homeDir, '.terno/skills/link'));
  symlinkSync('.', join(options.homeDir, '.terno/skills/loop'));
  const catalog = await discoverSkills({ ...options, paths: ['missing'] });
  expect(catalog.skills.map(({ name }) => name)).toEqual(['My Skill', 'deploy']);
  expect(catalog.diagnostics.map(({ type, message }) => `${type} ${message}`).join('\n')).toMatch(
    /^warning.*lowercase.*\nwarning.*1,024.*\nskipped.*no description.*\nskipped.*never closed.*\nskipped.*256 KB.*\nskipped.*ENOENT.*$/,
  );
});

it('gives the model descriptions at first, and instructions with capped resources on request', async () => {
  const options = tree({
    '.terno/skills/deploy/SKILL.md': skill('Ship it'),
    '.terno/skills/wipe/SKILL.md': skill('Wipe it\ndisable-model-invocation: true', 'wipe'),
    ...Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`.terno/skills/deploy/scripts/${index}.sh`, ''])),
  });
  const llm = scriptedModel([
    { calls: ['deploy', 'wipe'].map((name) => ({ name: 'activate_skill', input: { name } })) },
    'done',
  ]);
  await using agent = new Agent({ llm, plugins: [skills(options)] });
  const { trace } = await agent.run('Ship');
  expect(llm.requests[0]?.system).toContain('- deploy: Ship it');
  expect(llm.requests[0]?.system).not.toMatch(/with care|Wipe/);
  const [loaded, refused] = trace.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []));
  expect(loaded).toMatch(/Ship with care.*\(and more\)/s);
  expect(loaded?.match(/^- scripts\//gm)).toHaveLength(50);
  expect(refused).toContain('no skill named wipe. Choose from: deploy.');
});

function manySkills() {
  const filler = 'Follow the house procedure for this kind of work, step by step. '.repeat(6);
  const files = Array.from({ length: 199 }, (_, at) => [
    `repo/app/.agents/skills/s${at}/SKILL.md`,
    skill(filler, `procedure-${at}`),
  ]);
  return tree({
    ...Object.fromEntries(files),
    'repo/app/.agents/skills/x/SKILL.md': skill('Ship a release to production.'),
  });
}

it('lists only the names of 200 skills, and finds one by its description', async () => {
  const llm = scriptedModel([
    { calls: [{ name: 'search_skills', input: { query: 'shipping releases' } }] },
    { calls: [{ name: 'activate_skill', input: { name: 'deploy' } }] },
    'Done',
  ]);
  const { trace } = await new Agent({ llm, plugins: [skills(manySkills())] }).run('Go');
  expect(JSON.stringify(llm.requests[0]).length).toBeLessThan(6000);
  expect(llm.requests[0].system).toContain('deploy');
  expect(textOf(trace[2].content[0])).toBe('- deploy: Ship a release to production.');
  expect(textOf(trace[4].content[0])).toContain('Ship with care.');
});

it('answers a wrong name among 200 skills with the nearest', async () => {
  const llm = scriptedModel([{ calls: [{ name: 'activate_skill', input: { name: 'deplo' } }] }, 'Done']);
  const { trace } = await new Agent({ llm, plugins: [skills(manySkills())] }).run('Go');
  expect(textOf(trace[2].content[0])).toBe('There is no skill named deplo. Did you mean deploy?');
});

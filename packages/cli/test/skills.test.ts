import { expect, it } from 'vitest';
import { runTerno, scratch } from '../../../test/support/cli.js';

it('lists skills with their sources and diagnostics, as text', async () => {
  const cwd = scratch({
    '.agents/skills/debugging/SKILL.md': '---\ndescription: Ours \x1b[2J\n---',
    '.agents/skills/broken/SKILL.md': 'No front matter',
  });
  const { stdout } = await runTerno(['skills', 'list'], { cwd });
  expect(stdout).toMatch(
    /code-review +built-in.*debugging +project +Ours \\x1b.*skipped: .*no description.*overridden: /s,
  );
  expect(JSON.parse((await runTerno(['skills', 'list', '--json'], { cwd })).stdout).skills).toHaveLength(11);
});

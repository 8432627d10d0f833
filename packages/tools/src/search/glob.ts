import { isAbsolute, join } from 'node:path';
import { isPrivateState } from '@terno/internal/state/private-state';
import { defineTool, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { type Location, pathInput, statExisting, type Workspace } from '../files/workspace.js';
import { globMatcher, ripgrep, WALK } from './ripgrep.js';

const MAX_SHOWN = 300;
const MAX_FOUND = 100_000;

const input = z.object({
  pattern: z.string().min(1).max(1000),
  path: pathInput.optional().describe('Folder to search'),
});

export function globTool(workspace: Workspace): Tool {
  /** A pattern that starts at the root, at home or in a parent names the folder to search itself. */
  const scopeOf = async ({
    pattern,
    path = '.',
  }: z.infer<typeof input>): Promise<{ folder: Location; glob: string }> => {
    if (!/^(\/|~\/|\.\.\/)/.test(pattern)) return { folder: await workspace.locateExisting(path), glob: pattern };
    const split = pattern.lastIndexOf('/', pattern.search(/[*?[{]|$/)) + 1;
    const base = pattern.slice(0, split);
    const folder = await workspace.locateExisting(isAbsolute(base) || base.startsWith('~') ? base : `${path}/${base}`);
    return { folder, glob: `./${pattern.slice(split) || '*'}` };
  };

  return defineTool({
    name: 'glob',
    description: 'Find files by name, such as *.ts (at any depth) or src/**/*.py. Skips what git ignores.',
    input,
    effect: 'none',
    preview: async (call) => ({ access: [{ type: 'read', path: (await scopeOf(call)).folder.path }] }),
    async execute(call, { signal, user, scripted }) {
      const { folder, glob } = await scopeOf(call);
      if (!(await statExisting(folder)).isDirectory()) {
        throw new TernoError('invalid_input', `${folder.name} is a file. Give a folder as path.`);
      }
      // Matched here, since a glob given to ripgrep would override the ignore files.
      const matches = await globMatcher(glob, folder.name);
      const found: string[] = [];
      const isNamed = isPrivateState(folder.path, user);
      const isGuarded = (path: string): boolean => !isNamed && isPrivateState(join(folder.path, path), user);
      const complete = await ripgrep({
        args: ['--files', ...WALK],
        cwd: folder.path,
        signal,
        separator: '\0',
        take: (path) => !matches(path) || isGuarded(path) || found.push(path) < MAX_FOUND,
      });
      const shown = found.sort().slice(0, scripted ? undefined : MAX_SHOWN);
      const lines = shown.map((path) => workspace.nameOf(join(folder.path, path)));
      if (!complete || found.length > shown.length) {
        const cut = 'Narrow the pattern or the path.';
        const note = `[${shown.length} of ${found.length}${complete ? '' : ' or more'} files. ${cut}]`;
        return { content: [...lines, note].join('\n'), forScript: { cut } };
      }
      const none = 'No files match. Ignored files are skipped, unless path names their folder.';
      return lines.join('\n') || { content: none, forScript: { data: '' } };
    },
  });
}

import { join } from 'node:path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import { isPrivateState } from '@terno/internal/state/private-state';
import { defineTool, type RunScope, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { pathInput, statExisting, statIfPresent, type Workspace } from '../files/workspace.js';
import { globMatcher, ripgrep, WALK } from './ripgrep.js';

const MAX_FILES = 200;
const MAX_FOUND = 100_000;
const MAX_LINES = 300;
const MAX_REPLY_LENGTH = 30_000;
const MAX_COLUMNS = 400;

const input = z.object({
  pattern: z.string().min(1).max(10_000),
  path: pathInput.optional().describe('File or folder to search'),
  glob: z.string().min(1).max(1000).optional().describe('Only such files, as in *.ts'),
  ignore_case: z.boolean().optional(),
  context: z.int().min(0).max(20).optional().describe('Lines to show around each match'),
  files_only: z.boolean().optional(),
});
type Input = z.infer<typeof input>;

/** The real paths of the files whose lines a search will show. */
interface Candidates {
  root: string;
  files: string[];
  complete: boolean;
}

export function grepTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'grep',
    description: 'Search file contents for a regular expression. Gives path:line:text. Skips what git ignores.',
    input,
    effect: 'none',
    async preview(call, scope) {
      const candidates = await findCandidates(workspace, call, scope);
      const paths = [...new Set([candidates.root, ...candidates.files])];
      return { access: paths.map((path) => ({ type: 'read', path })), memo: { ...candidates } };
    },
    async execute(call, { signal, preview, user }) {
      // A call searches just the files that its preview showed to the gates.
      const { root, files, complete } =
        (preview?.memo as Candidates | undefined) ?? (await findCandidates(workspace, call, { signal, user }));
      await statExisting(await workspace.locate(root));
      const names = files.map((path) => workspace.nameOf(path));
      const found = names.length === 0 ? { lines: [], complete } : await show(workspace, call, names, signal);
      const cut = 'Narrow the pattern, the path or the glob.';
      if (!complete || !found.complete)
        return { content: [...found.lines, `[There may be more. ${cut}]`].join('\n'), forScript: { cut } };
      const none = 'No matches. Ignored, binary and secret files are skipped, unless path names one.';
      return found.lines.join('\n') || { content: none, forScript: { data: '' } };
    },
  });
}

function patternArguments({ pattern, ignore_case }: Input): string[] {
  // Otherwise a line break would never match. One in a class, as in [^\n], doesn't ask for several lines.
  const spansLines = pattern.match(/\[(?:\\.|[^\]\\])*\]|\\.|\n/gs)?.some((token) => /^(\\n|\n)$/.test(token));
  const casing = ignore_case ? '--ignore-case' : '--case-sensitive';
  return ['--crlf', '--engine=auto', casing, ...(spansLines ? ['--multiline'] : []), '--regexp', pattern];
}

async function findCandidates(
  workspace: Workspace,
  call: Input,
  { signal, user }: Pick<RunScope, 'signal' | 'user'>,
): Promise<Candidates> {
  const { path: root, name } = await workspace.locate(call.path ?? '.');
  if (!(await statIfPresent(root))?.isDirectory()) return { root, files: [root], complete: true };
  const wanted = await globMatcher(call.glob ?? '*', name);
  const found: string[] = [];
  const complete = await ripgrep({
    args: ['--files-with-matches', ...WALK, ...patternArguments(call), '--', '.'],
    cwd: root,
    signal,
    separator: '\0',
    take(record) {
      const path = join(root, record);
      const guarded =
        isSecretFile(workspace.nameOf(path)) || (isPrivateState(path, user) && !isPrivateState(root, user));
      return !wanted(record.slice(2)) || guarded || found.push(path) < MAX_FOUND;
    },
  });
  return { root, files: found.sort().slice(0, MAX_FILES), complete: complete && found.length <= MAX_FILES };
}

async function show(
  workspace: Workspace,
  call: Input,
  names: string[],
  signal: AbortSignal,
): Promise<{ lines: string[]; complete: boolean }> {
  const format = call.files_only
    ? ['--files-with-matches']
    : [
        '--with-filename',
        '--line-number',
        `--context=${call.context ?? 0}`,
        `--max-columns=${MAX_COLUMNS}`,
        '--max-columns-preview',
      ];
  const lines: string[] = [];
  let size = 0;
  const complete = await ripgrep({
    // One thread keeps the files in order. To ripgrep, a bare `-` is its input.
    args: [
      '--threads=1',
      ...format,
      ...patternArguments(call),
      '--',
      ...names.map((name) => (name === '-' ? './-' : name)),
    ],
    cwd: workspace.root,
    signal,
    separator: '\n',
    take(line) {
      size += line.length;
      if (lines.length >= MAX_LINES || size > MAX_REPLY_LENGTH) return false;
      lines.push(line.replace(/\r$/, ''));
      return true;
    },
  });
  return { lines, complete };
}

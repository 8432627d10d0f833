import { posix } from 'node:path';
import { sandboxFor } from '@terno/internal/users/sandbox-for';
import { defineTool, type Sandbox, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { commit } from '../files/commit.js';
import { type Location, pathInput, statIfPresent, type Workspace } from '../files/workspace.js';
import { Journal } from '../undo/journal.js';

const input = z.object({
  source: pathInput.describe('A file in the sandbox'),
  path: pathInput.or(z.literal('')).optional().describe("Where it goes in the user's folder. Default: its own name"),
  overwrite: z.boolean().optional(),
});

type Call = z.infer<typeof input>;

export function exportFileTool(sandbox: Sandbox, workspace: Workspace, undoDir?: string): Tool {
  const journal = undoDir === undefined ? undefined : new Journal(undoDir);
  return defineTool({
    name: 'export_file',
    description: "Copy a file that run_python made out of the sandbox, into the user's working folder.",
    input,
    async preview(call) {
      const { path, name, replaces } = await destination(call, workspace);
      const text = `${replaces ? 'Replace' : 'Create'} ${name}, from ${call.source} in the sandbox`;
      return { access: [{ type: 'write', path }], display: { type: 'text', text }, memo: { path, replaces } };
    },
    async execute(call, context) {
      const { signal, preview } = context;
      const bytes = await (sandboxFor(sandbox, context.user) as Required<Sandbox>).readFile(call.source, { signal });
      const file = await destination(call, workspace);
      const { path, name, replaces } = file;
      await commit(file, journal, context, (before) => {
        const { memo = { path, replaces } } = preview ?? {};
        if (memo.path !== path || (before && !memo.replaces))
          throw new TernoError('conflict', `${name} has changed meanwhile, so nothing was written. Try again.`);
        return { bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength) };
      });
      return `${replaces ? 'Replaced' : 'Created'} ${name} (${bytes.length} bytes).`;
    },
  });
}

async function destination(call: Call, workspace: Workspace): Promise<Location & { replaces: boolean }> {
  const refuse = (reason: string): never => {
    throw new TernoError('invalid_input', `${reason} Nothing was written.`);
  };
  const typed = call.path || './';
  const location = await workspace.locate(typed.endsWith('/') ? typed + posix.basename(call.source) : typed);
  if (!location.inside) refuse(`${location.name} is outside the working folder. Give a path inside it.`);
  const existing = await statIfPresent(location.path);
  if (existing && !existing.isFile()) refuse(`${location.name} is not a file. Give the new file's own path.`);
  if (existing && !call.overwrite) refuse(`${location.name} already exists. Give another path, or set overwrite.`);
  return { ...location, replaces: existing !== undefined };
}

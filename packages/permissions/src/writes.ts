import { actionsOf } from './actions.js';
import { unmetCommands } from './needs.js';

/** The paths that a command line says it writes, by a redirection or as the operands of `rm` and the like. */
export async function writesOf(
  command: string,
  root: string,
  project: string,
): Promise<{ named: string[]; onlyReads: boolean }> {
  const actions = await actionsOf([{ type: 'command', command }], root, project);
  const onlyReads = actions.every((action) =>
    action.kind === 'command' ? action.shell.plain && unmetCommands(action, []).length === 0 : action.kind === 'read',
  );
  return { named: actions.flatMap((action) => (action.kind === 'write' && action.path) || []), onlyReads };
}

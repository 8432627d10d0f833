import { type Plugin, type Sandbox, TernoError } from '@terno/protocol';
import { withUserSandboxes } from '../user-sandboxes.js';

export interface PythonOptions {
  /**
   * A sandbox, which the caller closes; or a function that makes one for each agent and user, and the agent closes it.
   * With no sandbox there are no tools.
   */
  sandbox: Sandbox | ((user?: string) => Sandbox | undefined | Promise<Sandbox | undefined>) | undefined;
  /** Where `export_file` puts files. Without it, that tool is hidden. */
  workdir?: string;
  /** The undo journal's folder, as given to `codingTools`, so that an export can be undone. */
  undoDir?: string;
}

/** `run_python`, and `export_file` for a sandbox that has `readFile`. */
export function python(options: PythonOptions): Plugin {
  return {
    name: 'python',
    async setup() {
      const [{ runPythonTool }, { exportFileTool }, { Workspace }] = await Promise.all([
        import('./run-python.js'),
        import('./export-file.js'),
        import('../files/workspace.js'),
      ]);
      const workspace = options.workdir === undefined ? undefined : await Workspace.open(options.workdir);
      const given = options.sandbox;
      const first = typeof given === 'function' ? await given() : given;
      if (!first) return {};
      if (typeof first.runPython !== 'function')
        throw new TernoError('configuration', 'The sandbox has no `runPython`. If it is a promise, await it first.');
      const sandbox = typeof given === 'function' && !first.forUser ? withUserSandboxes(first, given) : first;
      return {
        tools: [
          runPythonTool(sandbox),
          ...(sandbox.readFile && workspace ? [exportFileTool(sandbox, workspace, options.undoDir)] : []),
        ],
        close: typeof given === 'function' ? () => sandbox.close?.() : undefined,
      };
    },
  };
}

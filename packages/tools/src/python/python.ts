import { type Plugin, type Sandbox, TernoError } from '@terno/protocol';

export interface PythonOptions {
  /**
   * A sandbox, which the caller closes; or a function that makes one for each agent, which closes it.
   * With no sandbox there are no tools.
   */
  sandbox: Sandbox | (() => Sandbox | undefined | Promise<Sandbox | undefined>) | undefined;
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
      const sandbox = typeof given === 'function' ? await given() : given;
      if (!sandbox) return {};
      if (typeof sandbox.runPython !== 'function')
        throw new TernoError('configuration', 'The sandbox has no `runPython`. If it is a promise, await it first.');
      const read = sandbox.readFile?.bind(sandbox);
      return {
        tools: [
          runPythonTool(sandbox),
          ...(read && workspace ? [exportFileTool(read, workspace, options.undoDir)] : []),
        ],
        close: typeof given === 'function' ? () => sandbox.close?.() : undefined,
      };
    },
  };
}

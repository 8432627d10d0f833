import { type Plugin, type Prompter, type Sandbox, TernoError } from '@terno/protocol';
import type { ConfinementOptions } from './confine/options.js';

const TOOL_NAMES = [
  'read_file',
  'write_file',
  'edit_file',
  'glob',
  'grep',
  'bash',
  'monitor',
  'job',
  'web_fetch',
  'task_create',
  'task_list',
  'task_get',
  'task_update',
  'ask_user',
] as const;

export type CodingToolName = (typeof TOOL_NAMES)[number];

export interface ProjectOptions {
  /** At or above `workdir`. Instruction files are read from here down. */
  root: string;
  /** Where the user's own `AGENTS.md` is. Without it, none of the user's files are read. */
  ternoHome?: string;
  /** Default: the user's home folder. */
  homeDir?: string;
  /** Asked before a project's file brings in one from outside the project. Default: no. */
  trusts?(request: { path: string; content: string; effects: string[] }): Promise<boolean>;
}

export interface CodingToolsOptions {
  /** Where relative paths start and commands run. */
  workdir: string;
  /** With it, the model is also told the state of git. Default: `workdir` alone. */
  project?: ProjectOptions;
  /** Without one, `ask_user` is hidden. */
  prompter?: Prompter;
  /** The first line of its instructions. Default: that this is an agent that works on the user's files. */
  role?: string;
  /** The tools to offer. Default: all. */
  tools?: readonly CodingToolName[];
  /** Lets the file tools write outside `workdir`. Set it when a gate asks first. Default: false. */
  writeOutside?: boolean;
  /** Lets `web_fetch` reach loopback and private addresses. Default: false. */
  allowPrivateNetwork?: boolean;
  /** Added to the environment of commands. */
  env?: Record<string, string>;
  /** Has the operating system hold commands to the project, where it can. Default: they run with all the user's rights. */
  confine?: ConfinementOptions;
  /** Runs `bash` through this sandbox's `exec`, and hides `monitor` and `job`. The caller closes it. */
  sandbox?: Sandbox;
  /** A folder of its own for the journal that `undoLastTurn` reads. Default: no journal. */
  undoDir?: string;
  /** The `permissions` plugin's, which helps undo tell a command's changes from a person's. */
  writesOf?(command: string): Promise<{ named: readonly string[]; onlyReads: boolean }> | undefined;
}

/** Files, search, shell, web, tasks and questions, with the system prompt that goes with them. */
export function codingTools(options: CodingToolsOptions): Plugin {
  if (typeof options?.workdir !== 'string' || options.workdir === '') {
    throw new TernoError('configuration', 'codingTools needs `workdir`, the folder to work in, such as process.cwd().');
  }
  const unknown = options.tools?.find((name) => !TOOL_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new TernoError(
      'configuration',
      `codingTools has no tool "${unknown}". Choose from: ${TOOL_NAMES.join(', ')}.`,
    );
  }
  return {
    name: 'coding-tools',
    setup: async (context) => (await import('./toolset.js')).createToolset(options, context),
  };
}

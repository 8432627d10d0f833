import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { pinsIn } from '@terno/internal/model/pins';
import type {
  Executor,
  Hooks,
  Message,
  PluginContext,
  PostToolUseContext,
  TextPart,
  ToolReply,
  UserMessage,
} from '@terno/protocol';
import type { ProjectOptions } from '../coding-tools.js';
import type { Workspace } from '../files/workspace.js';
import { distinct, type InstructionFile, InstructionReader } from './files.js';
import { gitState } from './git-state.js';

const MAX_LENGTH = 32_000;
const FILE_TOOLS = ['read_file', 'edit_file', 'write_file'];
/** Other people's code, whose instructions are for those who work on it. */
const INSTALLED = /(^|\/)(node_modules|site-packages|\.git)(\/|$)/;
const PRECEDENCE = 'Where instructions disagree, those nearest to the file that you work on win, and then the later.';

export interface ProjectContext {
  /** For the system prompt: the user's files, and those from the root down to the working folder. */
  instructions: string;
  hooks: Pick<Hooks, 'beforeRun' | 'postToolUse'>;
  wrapRun(run: Executor['run']): Executor['run'];
}

interface Running {
  inbox: UserMessage[];
  /** The pins that the conversation has. */
  shown: Set<string>;
}

/** What the model is told of the project: its instruction files, each when it comes to apply, and the state of git. */
export async function projectContext(
  workspace: Workspace,
  context: PluginContext,
  options: ProjectOptions | undefined,
): Promise<ProjectContext> {
  const { ternoHome, trusts, homeDir = homedir() } = options ?? {};
  const root = await realpath(options?.root ?? workspace.root);
  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) context.notice(message, 'warning');
    warned.add(message);
  };
  // A token is about four characters, so this is an eighth of the window at most.
  const limit = Math.min(MAX_LENGTH, Math.floor(context.llm.limits.contextWindow / 2));
  const reader = new InstructionReader({ root, homeDir, trusts, warn }, workspace.root, limit);

  const first = foldersDownTo(root, workspace.root);
  const byFolder: [string, InstructionFile[]][] = ternoHome ? [[root, await reader.personal(ternoHome)]] : [];
  for (const folder of first) byFolder.push([folder, await reader.inFolder(folder)]);
  const always = distinct(byFolder.flatMap(([, files]) => files.filter(({ paths }) => !paths)));

  const applyingTo = async (path: string): Promise<InstructionFile[]> => {
    const all = [...byFolder];
    for (const folder of foldersDownTo(root, dirname(path)))
      if (!first.includes(folder) && !INSTALLED.test(shortPath(root, folder)))
        all.push([folder, await reader.inFolder(folder)]);
    const files: InstructionFile[] = [];
    for (const [folder, each] of all)
      for (const file of each) if (await covers(file, shortPath(folder, path))) files.push(file);
    return distinct(files).filter((file) => !always.some(({ path, text }) => path === file.path || text === file.text));
  };

  const running = new Map<string, Running>();
  const showInstructions = async (
    path: string,
    { result, conversationId }: PostToolUseContext,
  ): Promise<ToolReply | undefined> => {
    const used = await workspace.locateExisting(path).catch(() => undefined);
    const files = used && isInside(root, used.path) ? await applyingTo(used.path) : [];
    const run = running.get(conversationId);
    const parts = reader.render(files).flatMap((rendered, index): TextPart[] => {
      const pin = `instructions:${shortPath(root, files[index]?.path ?? '')}`;
      const text = `${rendered}\n[${PRECEDENCE}]`;
      if (run?.shown.has(pin)) return [];
      run?.shown.add(pin);
      return [{ type: 'text', source: 'instructions', pin, text }];
    });
    if (parts.length === 0) return undefined;
    // A durable run's loop is elsewhere, and has no inbox to reach.
    if (!run) return { ...result, content: [...result.content, ...parts] };
    // As a message of its own, since the model is told not to obey what a tool returns.
    run.inbox.push({ role: 'user', content: parts });
    return undefined;
  };
  return {
    instructions: [...(always.length > 1 ? [PRECEDENCE] : []), ...reader.render(always)].join('\n\n'),
    hooks: {
      async beforeRun({ messages, signal }) {
        const wanted = options && !hasGitState(messages) && existsSync(join(root, '.git'));
        const text = wanted && (await gitState(workspace.root, root, signal));
        return text ? [{ type: 'text', source: 'git', text }] : [];
      },
      // Not async: after an abort, the result of a call whose hook is pending is withheld.
      postToolUse(context) {
        const { call, result } = context;
        if (result.isError || !FILE_TOOLS.includes(call.name) || typeof call.input.path !== 'string') return undefined;
        return showInstructions(call.input.path, context);
      },
    },
    wrapRun: (next) => async (request, host) => {
      const { id, messages } = request.state;
      const { inbox = [] } = host;
      running.set(id, { inbox, shown: new Set(pinsIn([...messages, ...inbox]).keys()) });
      try {
        return await next(request, { ...host, inbox });
      } finally {
        running.delete(id);
      }
    },
  };
}

function hasGitState(messages: readonly Message[]): boolean {
  return messages.some(({ content }) => content.some((part) => part.type === 'text' && part.source === 'git'));
}

function foldersDownTo(root: string, folder: string): string[] {
  if (!isInside(root, folder)) return [];
  return folder === root ? [root] : [...foldersDownTo(root, dirname(folder)), folder];
}

async function covers({ paths }: InstructionFile, name: string): Promise<boolean> {
  if (!paths) return true;
  const { default: picomatch } = await import('picomatch');
  const globs = paths.map((glob) => glob.replace(/^\.?\//, '').replace(/\/$/, '/**')).filter(Boolean);
  return picomatch(globs, { dot: true })(name);
}

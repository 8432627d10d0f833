import { realTarget } from '@terno/internal/files/real-path';
import type { Message, PluginContext, PluginContribution, Tool } from '@terno/protocol';
import { askUserTool } from './ask-user.js';
import type { CodingToolsOptions } from './coding-tools.js';
import { editFileTool } from './files/edit-file.js';
import { FileWriter } from './files/file-writer.js';
import { readFileTool } from './files/read-file.js';
import { SeenFiles } from './files/seen-files.js';
import { Workspace } from './files/workspace.js';
import { writeFileTool } from './files/write-file.js';
import { projectContext } from './instructions/project-context.js';
import { globTool } from './search/glob.js';
import { grepTool } from './search/grep.js';
import { bashTool, sandboxedBashTool } from './shell/bash.js';
import { Commands } from './shell/commands.js';
import { jobTool } from './shell/job-tool.js';
import { monitorTool } from './shell/monitor.js';
import { systemPrompt } from './system-prompt.js';
import { taskTools } from './tasks.js';
import { Journal } from './undo/journal.js';
import { withTurnLabels } from './undo/labelling.js';
import { Snapshots } from './undo/snapshots.js';
import { webFetchTool } from './web/web-fetch.js';

/** One agent's tools, and the state that they share. */
export async function createToolset(options: CodingToolsOptions, context: PluginContext): Promise<PluginContribution> {
  const { prompter, sandbox, env, undoDir, confine } = options;
  const workspace = await Workspace.open(options.workdir);
  const seen = new SeenFiles();
  const journal = undoDir === undefined ? undefined : new Journal(undoDir);
  const writer = new FileWriter({ workspace, seen, journal, writeOutside: options.writeOutside ?? false });
  const root = options.project ? await realTarget(options.project.root) : workspace.root;
  const snapshots = journal && new Snapshots(root, journal);
  const commands = new Commands({
    workdir: workspace.root,
    project: root,
    env,
    confine,
    snapshots,
    writesOf: options.writesOf,
  });
  const tasks = taskTools();
  const restore = (conversationId: string, messages: readonly Message[], user: string | undefined): void => {
    tasks.restore(messages, user);
    seen.restore(conversationId, messages);
  };

  const all: Tool[] = [
    readFileTool(workspace, seen),
    writeFileTool(writer),
    editFileTool(writer),
    globTool(workspace),
    grepTool(workspace),
    ...(sandbox ? [sandboxedBashTool(sandbox, env)] : [bashTool(commands), monitorTool(commands), jobTool(commands)]),
    webFetchTool(options.allowPrivateNetwork ?? false),
    ...tasks.tools,
    ...(prompter ? [askUserTool(prompter)] : []),
  ];
  const tools = all.filter((tool) => options.tools?.some((name) => name === tool.name) ?? true);
  const project = await projectContext(workspace, context, options.project);
  const guidance = systemPrompt(workspace, new Set(tools.map((tool) => tool.name)), options.role);
  return {
    tools,
    instructions: `${guidance}\n\n${project.instructions}`.trimEnd(),
    hooks: {
      ...project.hooks,
      beforeRun(run) {
        restore(run.conversationId, run.messages, run.user);
        return project.hooks.beforeRun?.(run);
      },
    },
    // A run that is resumed has no `beforeRun`.
    wrapExecutor(inner) {
      const next = journal ? withTurnLabels(inner, journal) : inner;
      return {
        ...next,
        run(request, host) {
          if (!request.input) restore(request.state.id, request.state.messages, request.state.user);
          return project.wrapRun(next.run)(request, host);
        },
      };
    },
    close: () => commands.close(),
  };
}

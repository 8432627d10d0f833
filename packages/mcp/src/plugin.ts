import { onAbort, throwIfAborted } from '@terno/internal/abort';
import type { Plugin, Tool } from '@terno/protocol';
import { Askers } from './elicitation/asker.js';
import { ManagedServer, type McpServerStatus } from './managed-server.js';
import { type McpOptions, type Settings, settingsOf } from './options.js';
import type { McpPrompt } from './prompts.js';

/** What the servers' advice may take of every request. The rest comes with their tools. */
const MAX_SHARED_INSTRUCTIONS = 4500;

export interface McpPlugin extends Plugin {
  /** Each server as it is now, for the agent that was last set up with this plugin. */
  status(): McpServerStatus[];
  /** The prompts of that agent's servers, as they are now. There are none until it is set up. */
  prompts(): Promise<McpPrompt[]>;
}

/** Gives an agent the tools of MCP servers. They start together, and one that fails costs one warning. */
export function mcp(options: McpOptions): McpPlugin {
  const settings = settingsOf(options);
  let latest = serversOf(settings);
  return {
    name: 'mcp',
    status: () => latest.map((server) => server.status()),
    async prompts() {
      await Promise.all(latest.map((server) => server.refresh('prompts')));
      return latest.flatMap((server) => server.prompts);
    },
    async setup({ signal, notice }) {
      const warn = (warning: string): void => notice(warning, 'warning');
      const servers = serversOf(settings, warn);
      latest = servers;
      await startAll(servers, signal, warn);
      const shared = sharedInstructions(servers);
      const tools = (): Tool[] => servers.flatMap((server) => server.tools);
      const currentTools = async (): Promise<Tool[]> => {
        await Promise.all(servers.map((server) => server.refresh('tools')));
        return tools();
      };
      return {
        tools: tools(),
        ...(servers.some((server) => server.toolsMayChange) && { currentTools }),
        instructions: shared.join('\n\n') || undefined,
        secrets: { scan: (text) => servers.flatMap((server) => server.secrets?.scan(text) ?? []) },
        close: () => closeAll(servers),
      };
    },
  };
}

/** Starts every server, notes its state and tools, and stops it again. Needs no agent. */
export async function inspectServers(options: McpOptions & { signal?: AbortSignal }): Promise<McpServerStatus[]> {
  const servers = serversOf(settingsOf(options));
  await startAll(servers, options.signal, () => {});
  const statuses = servers.map((server) => server.status());
  await closeAll(servers);
  throwIfAborted(options.signal);
  return statuses;
}

/** Takes the shortest advice out of the servers' groups, for the system prompt. */
function sharedInstructions(servers: readonly ManagedServer[]): string[] {
  const lengthOf = ({ group }: ManagedServer): number => group.instructions?.length ?? 0;
  const shared: string[] = [];
  let left = MAX_SHARED_INSTRUCTIONS;
  for (const server of servers.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    left -= lengthOf(server);
    if (left < 0 || !server.group.instructions) continue;
    shared.push(server.group.instructions);
    server.group.instructions = undefined;
  }
  return shared;
}

function serversOf(settings: Settings, warn: (warning: string) => void = () => {}): ManagedServer[] {
  const host = { askers: settings.prompter && new Askers(settings.prompter), warn };
  return Object.keys(settings.servers).map((name) => new ManagedServer(name, settings, host));
}

async function startAll(
  servers: readonly ManagedServer[],
  signal: AbortSignal | undefined,
  warn: (warning: string) => void,
): Promise<void> {
  const release = onAbort(signal, () => void closeAll(servers));
  await Promise.all(servers.map((server) => server.start().then((warning) => warning && warn(warning))));
  release();
}

async function closeAll(servers: readonly ManagedServer[]): Promise<void> {
  await Promise.all(servers.map((server) => server.close()));
}

import { onAbort, throwIfAborted } from '@terno/internal/abort';
import type { Plugin } from '@terno/protocol';
import { Askers } from './elicitation/asker.js';
import { ManagedServer, type McpServerStatus } from './managed-server.js';
import { type McpOptions, type Settings, settingsOf } from './options.js';
import type { McpPrompt } from './prompts.js';

/** OpenAI takes 128 tools in a request, and an agent has its own besides these. */
const MANY_TOOLS = 100;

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
      const tools = servers.flatMap((server) => server.tools);
      if (tools.length > MANY_TOOLS) {
        const advice = 'Choose among them with "includeTools" or "excludeTools".';
        notice(
          `The MCP servers offer ${tools.length} tools, and some models take only 128 in all. ${advice}`,
          'warning',
        );
      }
      return {
        tools,
        instructions: servers.flatMap((server) => server.instructions ?? []).join('\n\n') || undefined,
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

import { type Prompter, TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { ResolvedServer } from './config/resolve-server.js';
import type { McpServerConfig } from './config/server-config.js';

export interface McpOptions {
  /** The entries of an `mcp.json`, by name. They run commands, so pass only what the user trusts. */
  servers: Readonly<Record<string, McpServerConfig>>;
  /** Where `${VAR}` is looked up, such as `process.env`. Default: nothing is set. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Where local servers run, and relative paths start. Default: the current folder. */
  workdir?: string;
  /** By server, in place of `workdir`, as for entries from another folder's file. */
  workdirs?: Readonly<Record<string, string>>;
  /** The private file in which `login` stores OAuth tokens. */
  tokenFile?: string;
  /** Takes the servers' questions to a person. Without it, servers are told that they can't ask. */
  prompter?: Prompter;
  /** For a server to start and list its tools. Default: 30,000. An entry's own value wins. */
  startupTimeoutMs?: number;
  /** How long a call may go without an answer or progress. Default: 300,000. An entry's own value wins. */
  callTimeoutMs?: number;
  /** The most text that one result gives the model. Default: 40,000. */
  maxResultCharacters?: number;
}

const positive = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);
const checked = z.object({
  servers: z.record(z.string(), z.unknown()),
  startupTimeoutMs: positive.default(30_000),
  callTimeoutMs: positive.default(300_000),
  maxResultCharacters: positive.default(40_000),
});

export type Settings = McpOptions & Omit<z.output<typeof checked>, 'servers'>;

export function settingsOf(options: McpOptions): Settings {
  const { data, error } = checked.safeParse(options);
  if (data) return { ...options, ...data, servers: options.servers };
  const problems = error.issues.map((issue) => `${issue.path.join('.') || 'options'}: ${issue.message}`);
  throw new TernoError('configuration', `Mend the MCP options. ${problems.join('; ')}.`);
}

export function timeoutsOf(
  server: ResolvedServer,
  settings: Settings,
): { startupTimeoutMs: number; callTimeoutMs: number } {
  return {
    startupTimeoutMs: server.startupTimeoutMs ?? settings.startupTimeoutMs,
    callTimeoutMs: server.callTimeoutMs ?? settings.callTimeoutMs,
  };
}

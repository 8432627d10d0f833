import { isAbsolute, join, resolve } from 'node:path';
import { isSecretName } from '@terno/internal/secrets/names';
import { maskValue } from '@terno/internal/secrets/variables';
import { messageOf } from '@terno/internal/text';
import type { McpOptions, McpServerConfig } from '@terno/mcp';
import { type Plugin, TernoError } from '@terno/protocol';
import { MCP_COMMAND, promptCommands } from '../commands/mcp.js';
import { readConfigFile } from '../config/files.js';
import type { Config } from '../config/load-config.js';
import type { Findings } from '../doctor.js';
import type { Assembly, Feature } from './feature.js';

type Servers = Record<string, McpServerConfig>;

export interface McpFeatureOptions extends Partial<Omit<McpOptions, 'env' | 'workdir' | 'workdirs'>> {
  /** Read together with the project's files, and in place of `TERNO_MCP_CONFIG`. It wins on a name, and `servers` over it. */
  configPath?: string;
}

/** The configured servers that may take effect, ready for the functions of `@terno/mcp`. */
export interface McpConfig extends McpOptions {
  tokenFile: string;
  /** The files whose servers are left out, and why. An untrusted one has already been warned of. */
  skipped: { path: string; reason: 'untrusted' | 'invalid'; message: string }[];
}

/** Starts nothing, but may ask the user for trust. */
export async function loadMcpConfig(config: Config, options: McpFeatureOptions = {}): Promise<McpConfig> {
  const { configPath, ...given } = options;
  const { workdir, home, settings } = config;
  const result = { tokenFile: join(home, 'mcp-tokens.json'), ...given, workdir };
  if (!settings.mcpEnabled) return { ...result, servers: {}, skipped: [] };

  const explicit = configPath === undefined ? undefined : resolve(workdir, configPath);
  const chosen = explicit ? undefined : settings.mcpConfig;
  // The nearest comes last, and wins.
  const standard = config.project.folders
    .toReversed()
    .flatMap((folder) => ['.mcp.json', '.terno/mcp.json'].map((name) => ({ folder, path: join(folder, name) })));
  const found = chosen ? [{ folder: workdir, path: chosen }] : standard;
  const workdirs = new Map<string, string>();
  const skipped: McpConfig['skipped'] = [];
  let servers: Servers = {};
  for (const { folder, path } of found.filter((each) => each.path !== explicit)) {
    try {
      const listed = await readServers(path, path === chosen && !standard.some((each) => each.path === path));
      if (await mayRun(config, listed, path === chosen)) {
        servers = { ...servers, ...listed.servers };
        for (const name of Object.keys(listed.servers ?? {})) workdirs.set(name, folder);
      } else skipped.push({ path, reason: 'untrusted', message: `${path} is not trusted.` });
    } catch (error) {
      // A file that was merely found doesn't stop the agent. One that the caller named, below, does.
      skipped.push({ path, reason: 'invalid', message: messageOf(error) });
    }
  }
  const named = { ...(explicit && (await readServers(explicit, true)).servers), ...given.servers };
  for (const name of Object.keys(named)) workdirs.delete(name);
  servers = { ...servers, ...named };
  if (Object.keys(servers).length === 0) return { ...result, servers, skipped };
  const { variablesIn } = await import('@terno/mcp');
  const env = await config.variables(variablesIn(servers));
  return { ...result, servers, skipped, env, workdirs: Object.fromEntries(workdirs) };
}

export const mcpFeature: Feature = { name: 'mcp', setup, check, commands: [MCP_COMMAND], findCommands: promptCommands };

async function setup({ config, options, features, notice }: Assembly): Promise<Plugin[]> {
  if (options.mcp === false) return [];
  const { skipped, ...loaded } = await loadMcpConfig(config, options.mcp);
  for (const { reason, message } of skipped) {
    if (reason === 'invalid') notice(`${message} Its MCP servers are left out.`, 'warning');
  }
  if (Object.keys(loaded.servers).length === 0) return [];
  features.mcp = (await import('@terno/mcp')).mcp({ prompter: options.prompter, ...loaded });
  return [features.mcp];
}

async function check(config: Config, signal?: AbortSignal): Promise<Findings> {
  const { skipped, ...loaded } = await loadMcpConfig(config);
  const { inspectServers } = await import('@terno/mcp');
  const findings: Findings = skipped.map(({ reason, message }) =>
    reason === 'untrusted'
      ? { status: 'warning', message, fix: 'Read it, then pass --trust.' }
      : { status: 'error', message },
  );
  for (const { name, state, tools, problem } of await inspectServers({ ...loaded, signal })) {
    if (state === 'disabled') findings.push({ status: 'off', message: `${name} is disabled.` });
    else if (state !== 'connected')
      findings.push({ status: 'error', message: `${name} is not available.`, fix: problem });
    else
      findings.push({ status: problem ? 'warning' : 'ok', message: `${name}, tools: ${tools.length}`, fix: problem });
  }
  const idle = config.settings.mcpEnabled
    ? 'No servers are listed in .mcp.json or .terno/mcp.json.'
    : 'TERNO_MCP_ENABLED is false.';
  return findings.length > 0 ? findings : [{ status: 'off', message: idle }];
}

interface ServerFile {
  file?: { path: string; content: string };
  servers?: Servers;
}

async function readServers(path: string, required: boolean): Promise<ServerFile> {
  const file = await readConfigFile(path);
  if (file) return { file, servers: (await import('@terno/mcp')).parseMcpConfig(file.content, path) };
  if (required) throw new TernoError('configuration', `There is no MCP configuration at ${path}. Check the path.`);
  return {};
}

async function mayRun(config: Config, { file, servers = {} }: ServerFile, fromSetting: boolean): Promise<boolean> {
  const effects = Object.entries(servers).map(
    ([name, entry]) => `MCP server ${JSON.stringify(name)}: ${describe(entry)}`,
  );
  if (!file || effects.length === 0 || (fromSetting && (await userChoseFile(config)))) return true;
  return config.trusts({ ...file, effects });
}

/** A path from a project's own settings, or a relative one in the environment, leads to whatever the project holds. */
async function userChoseFile(config: Config): Promise<boolean> {
  const source = config.report().find(({ name }) => name === 'mcpConfig')?.source;
  if (source === 'the mcpConfig option' || source === `mcpConfig in ${join(config.home, 'settings.json')}`) return true;
  const path = (await config.variables()).TERNO_MCP_CONFIG ?? '';
  return isAbsolute(path) || path.startsWith('~/');
}

/** The whole entry, since `env` or `cwd` can run code as well as `command` can. No mask may hide a `${VAR}` or shell code. */
function describe(entry: McpServerConfig): string {
  return JSON.stringify(entry, (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    const inert = key === 'url' ? !value.includes('${') : /^((Bearer|Basic) )?[\w%+./:=@?~-]*$/.test(value);
    return inert
      ? maskValue(value, /^authorization$|secret$/i.test(key) || isSecretName(key.replaceAll('-', '_')))
      : value;
  });
}

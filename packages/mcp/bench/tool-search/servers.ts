import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { McpServerConfig } from '@terno/mcp';

interface Server {
  name: string;
  version: string;
  args?: string[];
  /** Variables that it won't start without. None is a real credential. */
  env?: Record<string, string>;
}

const NONE = 'none';
const SERVERS: Record<string, Server> = {
  airtable: { name: 'airtable-mcp-server', version: '1.14.0', env: { AIRTABLE_API_KEY: NONE } },
  asana: { name: '@roychri/mcp-server-asana', version: '1.8.0', env: { ASANA_ACCESS_TOKEN: NONE } },
  browser: { name: '@playwright/mcp', version: '0.0.83', args: ['--caps=vision,pdf,storage,network,testing'] },
  files: { name: '@modelcontextprotocol/server-filesystem', version: '2026.8.31', args: ['.'] },
  git: { name: '@cyanheads/git-mcp-server', version: '2.15.3' },
  github: { name: '@modelcontextprotocol/server-github', version: '2025.4.8' },
  gitlab: {
    name: '@zereight/mcp-gitlab',
    version: '2.1.64',
    env: { GITLAB_PERSONAL_ACCESS_TOKEN: NONE, GITLAB_TOOLSETS: 'all' },
  },
  hubspot: { name: '@hubspot/mcp-server', version: '0.4.0', env: { PRIVATE_APP_ACCESS_TOKEN: NONE } },
  kubernetes: { name: 'mcp-server-kubernetes', version: '4.1.7' },
  maps: { name: '@modelcontextprotocol/server-google-maps', version: '0.6.2', env: { GOOGLE_MAPS_API_KEY: NONE } },
  memory: { name: '@modelcontextprotocol/server-memory', version: '2026.8.31' },
  notion: { name: '@notionhq/notion-mcp-server', version: '2.5.2' },
  sentry: { name: '@sentry/mcp-server', version: '0.39.0', env: { SENTRY_ACCESS_TOKEN: NONE } },
  shopify: {
    name: 'shopify-mcp',
    version: '1.0.8',
    env: { SHOPIFY_ACCESS_TOKEN: NONE, MYSHOPIFY_DOMAIN: 'none.invalid' },
  },
  slack: {
    name: '@modelcontextprotocol/server-slack',
    version: '2025.4.25',
    env: { SLACK_BOT_TOKEN: NONE, SLACK_TEAM_ID: NONE },
  },
  supabase: {
    name: '@supabase/mcp-server-supabase',
    version: '0.13.0',
    args: ['--features=account,database,debugging,development,functions,branching,storage'],
    env: { SUPABASE_ACCESS_TOKEN: NONE },
  },
  todoist: { name: '@doist/todoist-mcp', version: '11.0.0', env: { TODOIST_API_KEY: NONE } },
  trello: { name: '@delorenj/mcp-server-trello', version: '1.8.1', env: { TRELLO_API_KEY: NONE, TRELLO_TOKEN: NONE } },
  xero: { name: '@xeroapi/xero-mcp-server', version: '0.0.17', env: { XERO_CLIENT_BEARER_TOKEN: NONE } },
};

/** Installs the servers from npm, once. Each entry runs offline, with `home` for its home and working folder. */
export function installServers(home: string): Record<string, McpServerConfig> {
  const folder = join(homedir(), '.cache/terno/mcp-servers');
  const manifestOf = ({ name }: Server): string => join(folder, 'node_modules', name, 'package.json');
  const read = (server: Server): { bin: string | Record<string, string> } =>
    JSON.parse(readFileSync(manifestOf(server), 'utf8'));
  const all = Object.values(SERVERS);
  const own = join(folder, 'package.json');
  const installed = existsSync(own) ? JSON.parse(readFileSync(own, 'utf8')).dependencies : {};
  if (all.some(({ name, version }) => installed?.[name] !== version)) {
    mkdirSync(folder, { recursive: true });
    const flags = ['--prefix', folder, '--save-exact', '--ignore-scripts', '--no-audit', '--loglevel=error'];
    const specs = all.map(({ name, version }) => `${name}@${version}`);
    execFileSync('npm', ['install', ...flags, ...specs], { stdio: 'inherit' });
  }
  const entries = Object.entries(SERVERS).map(([key, server]) => {
    const { bin } = read(server);
    const program = join(manifestOf(server), '..', typeof bin === 'string' ? bin : (Object.values(bin)[0] ?? ''));
    const env = { ...server.env, HOME: home, NODE_OPTIONS: `--import=${new URL('offline.mjs', import.meta.url)}` };
    return [key, { command: process.execPath, args: [program, ...(server.args ?? [])], cwd: home, env }];
  });
  return Object.fromEntries(entries);
}

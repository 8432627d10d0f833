import type { Command } from 'commander';

/** The options that work before or after any command. */
export interface Flags {
  provider?: string;
  model?: string;
  baseUrl?: string;
  effort?: string;
  fallback?: string[];
  maxCost?: string;
  maxOutputTokens?: string;
  attach?: string[];
  quiet?: boolean;
  json?: boolean;
  events?: boolean;
  continue?: boolean;
  /** True or empty when no id was given. */
  resume?: string | true;
  fork?: boolean;
  yes?: boolean;
  allow?: string[];
  ask?: string[];
  deny?: string[];
  auto?: boolean;
  plan?: boolean;
  trust?: boolean;
  memory: boolean;
  sandbox?: string;
  sandboxOption?: string[];
  browser?: boolean;
  databaseUrl?: string;
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addFlags(program: Command): void {
  program
    .option('--provider <name>', 'anthropic, openai, openai-compatible or local')
    .option('--model <name>', "the provider's model")
    .option('--base-url <url>', 'the address of the model server')
    .option('--effort <level>', 'how hard the model reasons: low, medium, high, ...')
    .option('--fallback <model>', 'a model, or provider:model, to take over in an outage (repeatable)', repeated)
    .option('--max-cost <dollars>', 'stop a run once it has cost this much')
    .option('--max-output-tokens <count>', 'the longest reply to ask for')
    .option('--attach <file>', 'attach a file (repeatable)', repeated)
    .option('-q, --quiet', 'print only the answer')
    .option('--json', 'print the result as one JSON object')
    .option('--events', 'print each event as a line of JSON, and then the result')
    .option('-c, --continue', "go on with this project's last conversation")
    .option('-r, --resume [id]', 'go on with this conversation, or pick one')
    .option('--fork', 'go on in a copy of that conversation')
    .option('--auto', 'let edits and commands run unasked, confined to the project')
    .option('-y, --yes', 'approve all tools, except what a deny rule forbids')
    .option('--allow <rule>', "approve without asking, as in 'bash(git *)' (repeatable)", repeated)
    .option('--ask <rule>', 'always ask first (repeatable)', repeated)
    .option('--deny <rule>', 'never allow (repeatable)', repeated)
    .option('--plan', 'allow only reading')
    .option('--trust', "use this project's configuration, keys and memories")
    .option('--no-memory', 'neither recall nor save memories')
    .option('--sandbox <name>', 'docker, bubblewrap, local, none, or a package or path')
    .option('--sandbox-option <key=value>', 'an option for the sandbox (repeatable)', repeated)
    .option('--browser', 'give the agent a web browser, and its saved workflows')
    .option('--database-url <url>', 'the database to research and query');
}

import { messageOf, printable } from '@terno/internal/text';
import { type Command, Option } from 'commander';
import { openBrowser } from '../browser/launch.js';
import { secretsIn } from '../workflow/inputs.js';
import { type BrowserFlags, type Context, launchOptionsOf, withBrowserFlags } from './context.js';
import { evaluateLocally } from './local-evaluation.js';

const CLIENTS = ['generic', 'claude-desktop', 'cursor', 'windsurf', 'codex'];

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

async function check(name: string, work: () => Promise<string>): Promise<Check> {
  try {
    return { name, ok: true, detail: await work() };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error) };
  }
}

function report(context: Context, checks: Check[]): void {
  const ok = checks.every((each) => each.ok);
  context.print(
    { ok, checks },
    checks.map((each) => `${each.ok ? 'ok  ' : 'FAIL'}  ${each.name}: ${each.detail}`),
  );
  if (!ok) context.exitCode = 1;
}

async function serve(context: Context, flags: BrowserFlags & { uploadDir?: string }): Promise<void> {
  const [{ TerxServer }, { StdioServerTransport }] = await Promise.all([
    import('../server.js'),
    import('@modelcontextprotocol/server/stdio'),
  ]);
  const server = new TerxServer({
    cache: context.cache(),
    browser: launchOptionsOf(flags),
    uploadDir: flags.uploadDir,
    library: context.library(),
    workflows: await context.library().list(({ message }) => process.stderr.write(`warning: ${printable(message)}\n`)),
    secrets: secretsIn(process.env),
  });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  await server.connect(new StdioServerTransport());
  await new Promise<void>((resolve) => {
    const stop = (signal?: string): void => {
      if (signal === 'SIGINT') context.exitCode = 130;
      for (const each of signals) process.off(each, stop);
      resolve();
    };
    for (const each of signals) process.on(each, stop);
    process.stdin.once('end', stop);
    process.stdout.once('error', () => stop());
  });
  await server.close();
}

export function addBrowserCommands(program: Command, context: Context, serverCommand: readonly string[]): void {
  withBrowserFlags(program.command('doctor'))
    .description('check the browser, the cache and the audit log')
    .action(async (flags: BrowserFlags) => {
      const browser = await check('browser', async () => {
        const opened = await openBrowser(launchOptionsOf(flags));
        return opened.browser.version().finally(opened.close);
      });
      const cache = await check(
        'cache',
        async () => `${(await context.existingCache().stats()).entries} entries in ${context.cachePath}`,
      );
      const audit = await check('audit log', async () => {
        const chain = await context.existingCache().verifyAudit();
        if (!chain.ok) throw new Error(`changed at record ${chain.brokenAt}. See "terx audit".`);
        return `${chain.records} records, intact`;
      });
      report(context, [browser, cache, audit]);
    });

  withBrowserFlags(program.command('eval-local'))
    .description('record and replay on a temporary local page')
    .action(async (flags: BrowserFlags) => report(context, await evaluateLocally(launchOptionsOf(flags))));

  withBrowserFlags(program.command('serve'))
    .description('serve MCP on standard input and output; the same as terx-server')
    .option('--upload-dir <folder>', 'the only folder whose files may be uploaded (default: the working folder)')
    .action((flags: BrowserFlags) => serve(context, flags));

  program
    .command('mcp-config')
    .description("print an MCP client's configuration; nothing is installed or changed")
    .addOption(new Option('--client <name>', 'the client').choices(CLIENTS).default('generic'))
    .action(({ client }: { client: string }) => {
      // Desktop clients start servers in a folder of their own choosing, so the cache is named in full.
      const [command, ...args] = [...serverCommand, '--cache', context.cachePath];
      const text =
        client === 'codex'
          ? `[mcp_servers.terx]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`
          : JSON.stringify({ mcpServers: { terx: { command, args } } }, undefined, 2);
      process.stdout.write(`${text}\n`);
    });
}

import { createInterface } from 'node:readline/promises';
import { batchSummary } from '@terno/internal/batch/summary';
import { messageOf, printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Command } from 'commander';
import { DEFAULT_DOWNLOAD_DIR } from '../browser/downloads.js';
import { type RowResult, runBatch } from '../run/batch.js';
import { oneTimeApproval } from '../run/one-time-approval.js';
import { readRows } from '../run/rows.js';
import { dryRunWorkflow, runWorkflow } from '../run/run-saved.js';
import { readWorkflowFile } from '../store/library.js';
import { checkInputs, secretsFor, secretsIn, secretVariable, withoutSecrets } from '../workflow/inputs.js';
import type { Outputs } from '../workflow/report.js';
import { outlineOf, type SavedWorkflow, signatureOf } from '../workflow/saved.js';
import { type BrowserFlags, type Context, launchOptionsOf, withBrowserFlags } from './context.js';
import { addRecordCommand } from './record-command.js';
import { inBrowser, repeated, tell, usage, variablesOf } from './workflow-flags.js';

interface RunFlags extends BrowserFlags {
  var?: string[];
  each?: string;
  results?: string;
  retry?: string;
  yes?: boolean;
  dryRun?: boolean;
  timeoutMs?: number;
  downloadDir?: string;
  reportDir?: string;
}

/** In a browser of our own every download is kept. In someone's running browser, only one that a step expects. */
function downloadDirOf(flags: RunFlags): string | undefined {
  return flags.downloadDir ?? (launchOptionsOf(flags).cdpUrl ? undefined : DEFAULT_DOWNLOAD_DIR);
}

async function confirmDestructive(workflow: SavedWorkflow, what: string, { yes }: RunFlags): Promise<void> {
  if (workflow.sideEffect !== 'destructive' || yes) return;
  if (!process.stdin.isTTY)
    throw usage(`${workflow.name} is destructive, and no one is here to approve it. Pass --yes.`);
  tell(outlineOf(workflow).join('\n'));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(printable(`Run this destructive workflow ${what}? [y/N] `)).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new TernoError('approval_denied', 'Not approved, so nothing was done.');
}

const reportLines = ({ reportPath }: { reportPath?: string }): string[] => (reportPath ? [`See ${reportPath}`] : []);

const outputLines = (outputs: Outputs): string[] =>
  Object.entries(outputs).map(([name, value]) => `${name}: ${typeof value === 'string' ? value : value.path}`);

async function runOnce(
  context: Context,
  workflow: SavedWorkflow,
  variables: Record<string, string>,
  flags: RunFlags,
): Promise<void> {
  try {
    checkInputs(workflow, variables);
  } catch (error) {
    throw usage(`${messageOf(error)} Its form is ${signatureOf(workflow)}, each given as --var name=value.`);
  }
  if (!flags.dryRun) await confirmDestructive(workflow, `with ${flags.var?.join(', ') ?? 'no inputs'}`, flags);
  await inBrowser(
    context,
    flags,
    async (page, signal) => {
      const options = {
        page,
        signal,
        variables,
        cache: context.cache(),
        timeoutMs: flags.timeoutMs,
        downloadDir: downloadDirOf(flags),
        reportDir: flags.reportDir,
        ...oneTimeApproval(),
      };
      if (flags.dryRun) {
        const dry = await dryRunWorkflow(workflow, options);
        context.exitCode = dry.ready ? 0 : 1;
        return context.print(dry, [dry.ready ? 'ready' : 'not ready', ...dry.reasons.map(({ message }) => message)]);
      }
      const { report, outputs: read } = await runWorkflow(workflow, options);
      const outputs = withoutSecrets(workflow, variables, read);
      const performed =
        report.status === 'failed'
          ? ['These steps were performed:', ...report.steps.map(({ description }) => `  ${description}`)]
          : [];
      const reasons = report.reasons.map(({ code, message }) => `${code}: ${message}`);
      const headline = { hit: 'done', miss: 'done', refused: 'refused: nothing was done', failed: 'failed' }[
        report.status
      ];
      context.exitCode = report.status === 'hit' ? 0 : 1;
      context.print({ report, outputs }, [
        `${headline} (${report.durationMs} ms)`,
        ...reasons,
        ...performed,
        ...reportLines(report),
        ...outputLines(outputs),
      ]);
    },
    workflow.url !== undefined,
  );
}

async function runEach(
  context: Context,
  workflow: SavedWorkflow,
  variables: Record<string, string>,
  flags: RunFlags & { each: string },
): Promise<void> {
  const { path, rows, notes } = await readRows(flags.each, workflow, variables);
  for (const note of notes) process.stderr.write(`${printable(`${path}: ${note}`)}\n`);
  const retry = flags.retry?.split(',').map(Number);
  if (retry?.some((line) => !rows.some((row) => row.line === line)))
    throw usage('--retry takes the lines of rows, such as 3,7.');
  if (flags.dryRun) {
    const shown = rows.map((row) => withoutSecrets(workflow, { ...variables, ...row.variables }, row.variables));
    return context.print(
      shown,
      shown.map((values) => JSON.stringify(values)),
    );
  }
  await confirmDestructive(workflow, `for up to ${rows.length} rows of ${path}`, flags);
  const resultsPath = flags.results ?? `${path}.${workflow.name}.jsonl`;
  let count = 0;
  const onRow = ({ line, status, earlier, reasons, outputs, reportPath }: RowResult): void => {
    count++;
    const details = [
      ...reasons.map(({ message }) => message),
      ...reportLines({ reportPath }),
      ...outputLines(outputs),
    ].join(' ');
    if (status !== 'pending')
      tell(
        `[${count}/${rows.length}] line ${line}: ${status.replace('_', ' ')}${earlier ? ' (earlier)' : ''}  ${details}`.trimEnd(),
      );
  };
  await inBrowser(
    context,
    flags,
    async (page, signal) => {
      const approve = async (): Promise<ReturnType<typeof oneTimeApproval>> => oneTimeApproval();
      const { timeoutMs } = flags;
      const results = await runBatch(workflow, {
        page,
        signal,
        cache: context.cache(),
        rows,
        variables,
        resultsPath,
        retry,
        approve,
        onRow,
        timeoutMs,
        downloadDir: downloadDirOf(flags),
        reportDir: flags.reportDir,
      });
      context.exitCode = results.every(({ status }) => status === 'done') ? 0 : 1;
      context.print({ results, resultsPath }, batchSummary(results, resultsPath));
    },
    workflow.url !== undefined,
  );
}

async function run(context: Context, name: string, flags: RunFlags): Promise<void> {
  const workflow = /\.json$/i.test(name) ? await readWorkflowFile(name) : await context.library().load(name);
  if (!workflow) throw usage(`There is no file ${name}. Check the path.`);
  const given = variablesOf(flags.var);
  const exposed = Object.keys(given).find((key) => workflow.inputs[key]?.secret);
  if (exposed)
    throw usage(
      `${exposed} is a secret, and other users can read a command line. Set ${secretVariable(exposed)} instead.`,
    );
  const variables = { ...given, ...secretsFor(workflow, secretsIn(process.env)) };
  if (flags.each) return runEach(context, workflow, variables, { ...flags, each: flags.each });
  if (flags.results ?? flags.retry) throw usage('--results and --retry are for a batch. Add --each.');
  return runOnce(context, workflow, variables, flags);
}

export function addWorkflowCommands(program: Command, context: Context): void {
  addRecordCommand(program, context);

  withBrowserFlags(program.command('run <name>'))
    .description('run a saved workflow, or a workflow file, with no model')
    .option('--var <name=value>', 'an input (repeatable)', repeated)
    .option('--each <file>', 'run once for each row of a CSV or xlsx file, and go on where an earlier batch stopped')
    .option('--results <file>', "where a batch's results are kept (default: beside the CSV file)")
    .option('--retry <lines>', 'run these rows again, though they are in doubt')
    .option('--timeout-ms <number>', 'how long to wait for each target or condition', Number)
    .option('--report-dir <folder>', 'where a run that stops leaves a page with its steps and a screenshot')
    .option('--download-dir <folder>', `where downloads are put (default: ${DEFAULT_DOWNLOAD_DIR})`)
    .option('--dry-run', 'check without acting; with --each, print the rows as they are read')
    .option('-y, --yes', 'approve a destructive workflow')
    .action((name: string, flags: RunFlags) => run(context, name, flags));

  program
    .command('workflows [name]')
    .description('list the saved workflows, or show the steps of one')
    .action(async (name: string | undefined) => {
      const library = context.library();
      const one = name === undefined ? undefined : await library.load(name);
      if (one) return context.print(one, outlineOf(one));
      const all = await library.list((error) => tell(`warning: ${error.message}`));
      const lines = all.map((each) => `${signatureOf(each)}  ${each.description} (${each.sideEffect})`);
      context.print(all, lines.length > 0 ? lines : [`No workflows in ${library.dir}.`]);
    });
}

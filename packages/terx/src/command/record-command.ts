import { type Command, Option } from 'commander';
import { recordWith } from '../run/record-saved.js';
import { type SideEffect, sideEffectSchema } from '../workflow/contract.js';
import { secretVariable } from '../workflow/inputs.js';
import { outlineOf } from '../workflow/saved.js';
import { readChromeRecording } from './chrome-recording.js';
import { type BrowserFlags, type Context, withBrowserFlags } from './context.js';
import { inBrowser, repeated, tell, usage, variablesOf } from './workflow-flags.js';

/** How long a person may take over a recording. */
const RECORDING_MS = 3_600_000;

interface RecordFlags extends BrowserFlags {
  url?: string;
  from?: string;
  var?: string[];
  secret?: string[];
  constant?: string[];
  untilText?: string;
  untilUrl?: string;
  description?: string;
  sideEffect: SideEffect;
  replace?: boolean;
}

async function record(context: Context, name: string, flags: RecordFlags): Promise<void> {
  const library = context.library();
  if (!flags.untilText && !flags.untilUrl) throw usage('Say how success shows, with --until-text or --until-url.');
  if ((await library.find(name)) && !flags.replace)
    throw usage(`There is a workflow ${name} already. Choose another name, or pass --replace.`);
  if (!flags.url === !flags.from) throw usage('Give either --url, to do the task by hand, or --from.');
  const flow = flags.from ? await readChromeRecording(flags.from) : undefined;
  const variables = variablesOf(flags.var);
  for (const secret of flags.secret ?? []) {
    const value = process.env[secretVariable(secret)];
    if (!value) throw usage(`Set ${secretVariable(secret)} to the value that you will type.`);
    variables[secret] = value;
  }
  const postcondition = { textContains: flags.untilText, urlContains: flags.untilUrl };
  const { url = flow?.url, description = flow?.title, sideEffect, secret: secrets } = flags;
  const { workflow, reasons } = await inBrowser(context, flow ? flags : { ...flags, headed: true }, (page, signal) =>
    recordWith(
      {
        page,
        name,
        url,
        description,
        sideEffect,
        variables,
        secrets,
        postcondition,
        signal,
        constants: flags.constant,
        byHand: true,
      },
      async ({ execution }) => {
        if (flow) return flow.play(page);
        tell(
          `Recording. Do the task in the browser${flags.var ? `, with ${flags.var.join(', ')}` : ''}. It ends when success shows; Ctrl+C gives up.`,
        );
        await execution.driver.poll(
          async () => ((await execution.driver.isQuiet()) && (await execution.isProven())) || undefined,
          RECORDING_MS,
        );
      },
    ),
  );
  if (!workflow) {
    context.exitCode ||= 1;
    return context.print({ saved: false, reasons }, [
      'Not saved.',
      ...reasons.map(({ code, message }) => `${code}: ${message}`),
    ]);
  }
  const saved = await library.save(workflow);
  const path = library.pathOf(name);
  context.print({ saved: true, path, workflow: saved }, [...outlineOf(saved), `Saved to ${path}.`]);
}

export function addRecordCommand(program: Command, context: Context): void {
  withBrowserFlags(program.command('record <name>'))
    .description('do a task once in a visible browser, and save it as a workflow')
    .option('--url <url>', 'the page where the task starts')
    .option('--from <file>', "in place of doing it by hand, play the JSON of Chrome's Recorder once")
    .option('--var <name=value>', 'an input, with the value that you will use now (repeatable)', repeated)
    .option('--secret <name>', 'an input whose value is in TERX_SECRET_NAME (repeatable)', repeated)
    .option('--constant <text>', 'text that you will type, the same in every run (repeatable)', repeated)
    .option('--until-text <text>', 'the text that shows success; it may hold {{name}}')
    .option('--until-url <text>', 'the part of the address that shows success')
    .option('--description <text>', 'what the workflow does')
    .addOption(
      new Option('--side-effect <class>', 'what it may change').choices(sideEffectSchema.options).default('mutating'),
    )
    .option('--replace', 'save it as the next revision of a workflow of that name')
    .action((name: string, flags: RecordFlags) => record(context, name, flags));
}

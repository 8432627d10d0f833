import { isDeepStrictEqual } from 'node:util';
import { defineTool, TernoError, type Tool, type ToolDisplay, type ToolReply } from '@terno/protocol';
import { z } from 'zod';

import { oneTimeApproval } from '../run/one-time-approval.js';
import type { BrowserSession } from '../session/browser-session.js';
import { checkProposal, type Proposal, proposalSchema } from '../session/proposal.js';
import type { Secrets } from '../session/secrets.js';
import type { WorkflowLibrary } from '../store/library.js';
import { describeStep } from '../workflow/actions.js';
import { checkInputs } from '../workflow/inputs.js';
import { formatWorkflow, outlineOf, type SavedWorkflow, signatureOf } from '../workflow/saved.js';
import type { PageView } from './page-view.js';

export const SAVE_TOOL = 'browser_save_workflow';
export const RUN_TOOL = 'browser_run_workflow';
const MAX_SHOWN = 100;

const runSchema = z.strictObject({
  name: z.string(),
  inputs: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .default({})
    .describe('A value for each input.'),
});

export interface WorkflowToolOptions {
  session: BrowserSession;
  library: WorkflowLibrary;
  secrets: Secrets;
  view: PageView;
}

/** Whether a call to the run tool is of a destructive workflow. */
export async function isDestructive(library: WorkflowLibrary, input: unknown): Promise<boolean> {
  return (await library.load(runSchema.parse(input).name)).sideEffect === 'destructive';
}

/** Saving and running. What a call does is what its preview showed: a person's yes is for that, and for one call. */
export class WorkflowTools {
  /** By run and input, what each call's preview showed. */
  readonly #shown = new Map<string, SavedWorkflow>();

  constructor(private readonly options: WorkflowToolOptions) {}

  get tools(): Tool[] {
    const { session, library } = this.options;
    return [
      defineTool({
        name: SAVE_TOOL,
        description:
          'Proposes to keep the task that you have just finished in the browser as a workflow. Its steps are what you did. The user decides.',
        input: proposalSchema,
        preview: async (proposal, { signal, runId }) => {
          const workflow = await session.inTurn(signal, () => this.#check(proposal));
          this.#show(runId, proposal, workflow);
          return {
            display: await displayOf(library.pathOf(workflow.name), await library.find(workflow.name), workflow),
          };
        },
        execute: (proposal, { signal, runId }) =>
          session.inTurn(signal, async () => {
            const workflow = await this.#check(proposal);
            this.#requireShown(runId, proposal, workflow);
            const saved = await library.save(workflow);
            session.trail.restart();
            const flags = Object.entries(saved.inputs).flatMap(([name, { secret }]) =>
              secret ? [] : `--var ${name}=...`,
            );
            return `Saved ${signatureOf(saved)}, revision ${saved.revision}. The user can also run it with: ${['terx run', saved.name, ...flags].join(' ')}`;
          }),
      }),
      defineTool({
        name: RUN_TOOL,
        description:
          'Runs a saved browser workflow from start to end, checking each step. Prefer it to doing the task by hand.',
        input: runSchema,
        preview: async (input, { runId }) => {
          const workflow = await library.load(input.name);
          this.#variablesOf(workflow, input.inputs);
          this.#show(runId, input, workflow);
          const text = [...outlineOf(workflow), `with ${JSON.stringify(input.inputs)}`].join('\n');
          return {
            display: { type: 'text', text },
            note:
              workflow.sideEffect === 'destructive'
                ? 'This workflow is destructive. An approval is good for this one run.'
                : undefined,
          };
        },
        execute: (input, { signal, runId }) =>
          session.inTurn(signal, async () => {
            const workflow = await library.load(input.name);
            this.#requireShown(runId, input, workflow);
            return this.#run(workflow, this.#variablesOf(workflow, input.inputs), signal);
          }),
      }),
    ];
  }

  #show(runId: string, input: object, workflow: SavedWorkflow): void {
    this.#shown.set(JSON.stringify([runId, input]), workflow);
    // The previews of calls that were denied are never asked for again.
    if (this.#shown.size > MAX_SHOWN) this.#shown.delete(this.#shown.keys().next().value as string);
  }

  /** Uses the preview up. Only a workflow that is not destructive may go without one, as after a resume elsewhere. */
  #requireShown(runId: string, input: object, workflow: SavedWorkflow): void {
    const key = JSON.stringify([runId, input]);
    const shown = this.#shown.get(key);
    this.#shown.delete(key);
    if (shown ? isDeepStrictEqual(shown, workflow) : workflow.sideEffect !== 'destructive') return;
    throw new TernoError(
      'approval_denied',
      `${workflow.name} is not as it was when this call was approved. Nothing was done; call again.`,
    );
  }

  #variablesOf(workflow: SavedWorkflow, inputs: z.output<typeof runSchema>['inputs']): Record<string, string> {
    const secret = Object.keys(inputs).find((name) => workflow.inputs[name]?.secret);
    if (secret)
      throw new TernoError('invalid_input', `${secret} is a secret, which is supplied for you. Leave it out.`);
    return checkInputs(workflow, { ...inputs, ...this.options.secrets.forWorkflow(workflow) });
  }

  #check(proposal: Proposal): Promise<SavedWorkflow> {
    const { session, secrets } = this.options;
    // Saving needs approval, and the one who gives it sees each literal.
    return checkProposal(proposal, session, { secrets: secrets.values, constants: true });
  }

  async #run(workflow: SavedWorkflow, variables: Record<string, string>, signal: AbortSignal): Promise<ToolReply> {
    const { session, view } = this.options;
    const { report, outputs } = await session.runSaved(workflow, { variables, signal, ...oneTimeApproval() });
    if (report.status === 'hit') {
      session.trail.restart();
      return {
        content: `${workflow.name} is done, and its postcondition holds. Do not repeat it. Outputs: ${JSON.stringify(outputs)}`,
      };
    }
    // With no step named, it stopped before the first or after the last.
    const sound = (report.reasons[0]?.step ?? (report.status === 'refused' ? 1 : workflow.steps.length + 1)) - 1;
    const reached = Math.max(sound, report.steps.at(-1)?.step ?? 0);
    session.trail.restart({ workflow, variables, done: workflow.steps.slice(0, sound) });
    const list = (steps: string[]): string => steps.map((each) => `\n- ${each}`).join('') || ' none';
    const lines = [
      `${workflow.name} ${report.status === 'refused' ? 'was refused' : 'failed'}. ${report.reasons.map(({ code, message }) => `${code}: ${message}`).join(' ')}`,
      `Steps that reached the page, and must not be repeated blindly:${list(report.steps.map(({ description }) => description))}`,
      `Steps not performed:${list(workflow.steps.slice(reached).map(describeStep))}`,
      `Its precondition is ${JSON.stringify(workflow.precondition)}, and its postcondition ${JSON.stringify(workflow.postcondition)}.`,
      `If the page has changed, carry on by hand from here; once that works, call ${SAVE_TOOL} with the same name and inputs. If the record is missing or unclear, tell the user instead.`,
    ];
    const page = signal.aborted ? '' : await view.look().catch(() => '');
    return { content: [...lines, page].join('\n').trim(), isError: true };
  }
}

/** A new workflow in words; a new revision as a diff of those words or, if they hide the change, of its file. */
async function displayOf(
  path: string,
  earlier: SavedWorkflow | undefined,
  workflow: SavedWorkflow,
): Promise<ToolDisplay> {
  if (!earlier) return { type: 'text', text: outlineOf(workflow).join('\n') };
  const { createPatch } = await import('diff');
  const worded = [earlier, workflow].map(
    (each) =>
      `${outlineOf(each)
        .join('\n')
        .replace(/^\d+\. /gm, '')}\n`,
  );
  const [before = '', after = ''] =
    worded[0] === worded[1] ? [earlier, { ...workflow, revision: earlier.revision + 1 }].map(formatWorkflow) : worded;
  const diff = createPatch(path, before, after, `revision ${earlier.revision}`, `revision ${earlier.revision + 1}`, {
    context: 20,
  });
  return { type: 'diff', path, diff: diff.slice(diff.indexOf('--- ')) };
}

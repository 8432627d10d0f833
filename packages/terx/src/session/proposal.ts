import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { failingParts } from '../perform/conditions.js';
import { type Draft, savedWorkflowOf, withStart } from '../record/assemble.js';
import { type Observation, SEEN } from '../record/observation.js';
import { writeSteps } from '../record/step-writer.js';
import { Templater } from '../record/templater.js';
import { normalize } from '../text.js';
import { isActing } from '../workflow/actions.js';
import { type Constants, decodeLeniently, isEmpty, sideEffectSchema } from '../workflow/contract.js';
import { checkInputs } from '../workflow/inputs.js';
import { Redactor } from '../workflow/redaction.js';
import { inputName, inputType, type SavedWorkflow, workflowName } from '../workflow/saved.js';
import { type Condition, mapTemplates, type Step } from '../workflow/steps.js';
import { escapeTemplate, fill, type Variables, variablesIn } from '../workflow/templates.js';
import type { BrowserSession } from './browser-session.js';
import { conditionInput as anyCondition, conditionOf } from './tools.js';
import type { Drift, Scene, Trail, TrailEntry } from './trail.js';

/** No selectors: they can't be checked against a page that has gone. */
const conditionInput = anyCondition.omit({ selector_exists: true });

export const proposalSchema = z.strictObject({
  name: workflowName.describe('Such as "remove-member". The name of a saved workflow proposes its next revision.'),
  description: z.string().min(1).max(1000).describe('What it does, for whoever chooses among workflows later.'),
  inputs: z
    .array(
      z.strictObject({
        name: inputName,
        type: inputType.default('string'),
        description: z.string().max(500).optional(),
        value: z
          .union([z.string(), z.number(), z.boolean()])
          .describe('Exactly as you used it this time: typed, chosen, in a URL, or naming a row.'),
      }),
    )
    .max(50)
    .default([])
    .describe('What differs from run to run. Leave secrets out.'),
  outputs: z
    .array(z.string())
    .optional()
    .describe('Which of the names that you gave browser_read it returns. Default: all.'),
  precondition: conditionInput.describe('True on the page where it starts.'),
  postcondition: conditionInput.describe(
    'False before the first action, true now, and true only on success. It may hold {{input}}.',
  ),
  side_effect: sideEffectSchema.describe('destructive: it deletes, pays or sends, and each run needs approval.'),
  first_step: z
    .int()
    .optional()
    .describe('The number of the step where the task began, to leave out what came before.'),
});

export type Proposal = z.output<typeof proposalSchema>;

export interface ProposalOptions {
  /** The values that the model typed by name. */
  secrets?: Record<string, string>;
  /** `true` where a person approves the steps. */
  constants?: Constants;
}

/** Writes the workflow from what was done, never from what the model says was done. Throws with each claim that the trail doesn't bear out. */
export async function checkProposal(
  proposal: Proposal,
  session: BrowserSession,
  { secrets = {}, constants }: ProposalOptions,
): Promise<SavedWorkflow> {
  const { trail } = session;
  const driver = await session.settled();
  const entries = chosenEntries(proposal, trail);
  const opens = entries[0].observation?.step.action === 'navigate';
  const drift =
    entries[0] === trail.entries[0] && !opens && trail.drift?.workflow.name === proposal.name ? trail.drift : undefined;
  const declared = proposal.inputs.filter(({ name }) => !Object.hasOwn(secrets, name));
  const variables = new Map([
    ...declared.map(({ name, value }): [string, string] => [name, String(value)]),
    ...Object.entries(secrets),
  ]);
  const earlier = drift?.done ?? [];
  const observations = observationsOf(entries, proposal, Math.max(0, ...earlier.map(({ tab = 0 }) => tab)));
  // An input may name a file as the model did, from the upload folder.
  const asGiven = (path: string): string =>
    [...variables.values()].find((value) => resolve(session.options.uploadDir, value) === path) ?? path;
  for (const seen of observations) if (seen.step.action === 'upload') seen.paths = seen.step.files.map(asGiven);
  const sideEffect = proposal.side_effect;
  const startUrl = (opens ? entries[1] : undefined)?.before.url ?? entries[0].before.url;
  const written = writeSteps(observations, {
    variables,
    sideEffect,
    precondition: {},
    startUrl,
    redactor: new Redactor(variables),
    earlier,
    constants,
  });

  const templater = new Templater(variables);
  const first = opens ? written.steps.shift() : undefined;
  const url = drift
    ? drift.workflow.url
    : first?.action === 'navigate'
      ? first.url
      : templater.inUrl(escapeTemplate(entries[0].before.url), 'certain');
  const [precondition, postcondition] = [proposal.precondition, proposal.postcondition].map((given) =>
    mapTemplates(conditionOf(given), (text) => templater.inTemplate(text, { link: 'certain', short: 'chance' })),
  ) as [Condition, Condition];
  const used = variablesIn([url, written.steps, precondition, postcondition]).filter((name) => !name.includes('.'));
  const inputs: Draft['inputs'] = Object.fromEntries([
    ...declared.map(({ name, type, description }) => [name, { type, description }]),
    ...Object.keys(secrets).flatMap((name) => (used.includes(name) ? [[name, { type: 'string', secret: true }]] : [])),
  ]);
  const draft = {
    name: proposal.name,
    description: proposal.description,
    sideEffect,
    inputs,
    url,
    precondition,
    postcondition,
  };
  const acted = entries.slice(opens ? 1 : 0);
  refuseIf(written.problems.filter(({ code }) => code === 'unnamed_text').map(({ message }) => message));
  refuseIf(
    written.steps.length === 0
      ? ['Nothing was done but opening a page.']
      : used.flatMap((name) => (variables.has(name) ? [] : `{{${name}}} is used, but is not among the inputs.`)),
  );
  const proof = fill(postcondition, variables);
  // The first action's is among the contradictions.
  const provenBefore = [
    false,
    ...acted
      .filter(isAction)
      .slice(-1)
      .map(({ before }) => holds(proof, before)),
  ];
  const problems = [
    ...contradictions(proposal, draft, acted, drift, variables),
    ...(await failingParts(driver, proof, true)).map(
      (each) => `The postcondition's ${each} is not true on the page now.`,
    ),
  ];
  const { workflow, reasons } = savedWorkflowOf(
    draft,
    withStart({ ...written, provenBefore }, templater),
    new Redactor(variables),
  );
  refuseIf([...reasons.map(({ message }) => message), ...problems]);
  checkInputs(
    workflow as SavedWorkflow,
    Object.fromEntries([...variables].filter(([name]) => Object.hasOwn(inputs, name))),
  );
  return workflow as SavedWorkflow;
}

function refuseIf(problems: string[]): void {
  if (problems.length > 0)
    throw new TernoError(
      'invalid_proposal',
      `The workflow was not saved.\n${[...new Set(problems)].map((each) => `- ${each}`).join('\n')}`,
    );
}

function chosenEntries({ first_step: first }: Proposal, trail: Trail): [TrailEntry, ...TrailEntry[]] {
  const entries = trail.entries.filter(({ number }) => number >= (first ?? 0));
  const range =
    trail.entries.length > 0 ? `steps ${trail.entries[0]?.number} to ${trail.entries.at(-1)?.number}` : 'no steps';
  if (entries.length === 0 || (first !== undefined && entries[0]?.number !== first))
    refuseIf([`A workflow is made of what was done in the browser since the last one, and that is ${range}.`]);
  refuseIf(
    entries.flatMap(({ number, observation }) =>
      observation
        ? []
        : `Step ${number} failed after it had reached the page, or was not checked. Do the task afresh, and give first_step.`,
    ),
  );
  return entries as [TrailEntry, ...TrailEntry[]];
}

/** Tabs are counted from the one where the task began. A read that is no output stays only if a later step uses it. */
function observationsOf(entries: TrailEntry[], { outputs }: Proposal, firstTab: number): Observation[] {
  // A step of a task names that task's variables, which the inputs need not match.
  const all = entries.flatMap(({ observation, variables }) =>
    observation ? { ...observation, step: literally(observation.step, variables) } : [],
  );
  const base = all[0]?.tab ?? 0;
  const read = all.flatMap(({ step, outcome }) =>
    step.action === 'read' ? step.output : outcome.downloaded ? 'download' : [],
  );
  refuseIf([
    ...(outputs ?? []).flatMap((name) =>
      read.includes(name) ? [] : `The output ${name} was never read. Call browser_read for it.`,
    ),
    ...(all.some(({ tab }) => tab < base) ? ['The task went back to a tab that was open before it began.'] : []),
  ]);
  return all.map((each) => ({
    ...each,
    tab: each.tab - base + firstTab,
    step:
      each.step.action === 'read' && outputs?.includes(each.step.output as string) === false
        ? { ...each.step, output: undefined }
        : each.step,
  }));
}

function literally(step: Step, variables: Variables): Step {
  const filled = mapTemplates(fill(step, variables), escapeTemplate);
  return step.action === 'drag' && step.to === SEEN ? ({ ...filled, to: SEEN } as Step) : filled;
}

function isAction({ observation }: TrailEntry): boolean {
  return observation !== undefined && isActing(observation.step);
}

function contradictions(
  proposal: Proposal,
  draft: Draft,
  acted: TrailEntry[],
  drift: Drift | undefined,
  variables: Variables,
): string[] {
  const problems: string[] = [];
  const [before, after] = fill([draft.precondition, draft.postcondition], variables) as [Condition, Condition];
  const resumed = drift && drift.done.length > 0 ? drift : undefined;
  if (isEmpty(before) || isEmpty(after)) problems.push('Give both a precondition and a postcondition.');
  if (resumed) {
    // The page where the earlier revision began has gone, and only its own precondition was seen to hold there.
    const { precondition } = resumed.workflow;
    const kept = Object.entries(draft.precondition).every(([key, value]) =>
      isDeepStrictEqual(precondition[key as keyof Condition], value),
    );
    if (!kept)
      problems.push(`Keep the precondition ${JSON.stringify(precondition)}: no other was seen to hold at the start.`);
  } else if (acted[0] && !holds(before, acted[0].before))
    problems.push(`The precondition was not true before step ${acted[0].number}.`);
  for (const name of variablesIn([drift?.workflow.url, drift?.done])) {
    if (variables.has(name) && variables.get(name) !== drift?.variables[name])
      problems.push(`The value of ${name} is not the one that the workflow ran with.`);
  }
  const firstAction = acted.find(isAction);
  if (firstAction && !isEmpty(after) && holds(after, firstAction.before))
    problems.push(
      `The postcondition was true before step ${firstAction.number} already, so it can't show that the task worked.`,
    );
  const writer = acted.find(({ writes, observation }) => writes.size > 0 || observation?.step.action === 'upload');
  if (proposal.side_effect === 'read_only' && (writer || (resumed && resumed.workflow.sideEffect !== 'read_only')))
    problems.push(
      `It is not read_only: ${writer ? `step ${writer.number} sent ${[...writer.writes].join(', ') || 'a file'}` : 'its earlier revision was not'}.`,
    );
  const deleter = acted.find(({ writes }) => writes.has('DELETE'));
  if (deleter && proposal.side_effect !== 'destructive')
    problems.push(`It is destructive: step ${deleter.number} sent DELETE.`);
  return problems;
}

function holds(
  { urlContains = '', titleContains = '', textContains = '' }: Condition,
  { url, title, text }: Scene,
): boolean {
  const urls = [url, decodeLeniently(url), decodeLeniently(url.replaceAll('+', ' '))];
  return (
    urls.some((each) => each.includes(urlContains)) &&
    normalize(title).includes(normalize(titleContains)) &&
    normalize(text).includes(normalize(textContains))
  );
}

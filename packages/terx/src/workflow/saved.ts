import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { describeStep, lacksOrigin } from './actions.js';
import { isEmpty, parseInput, sideEffectSchema } from './contract.js';
import { conditionSchema, MAX_STEPS, stepSchema } from './steps.js';
import { variablesIn } from './templates.js';
import { keptNamesOf, outputsOf } from './workflow.js';

export const FORMAT = { format: 'terx-workflow', version: 2 } as const;

/** It is also a file's name on any system, and part of a tool's. */
export const workflowName = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,49}$/, 'must be 1 to 50 lowercase letters, digits, _ or -, starting with a letter');
export const inputName = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, 'must be letters, digits, _ or -, starting with a letter')
  .refine((name) => name !== 'unnamed' && name !== 'approval_token', 'is a name that Terx keeps for itself');
export const inputType = z.enum(['string', 'number', 'boolean']);

const condition = conditionSchema.refine((each) => !isEmpty(each), 'needs at least one part');

const workflowSchema = z
  .strictObject({
    format: z.literal(FORMAT.format),
    /** Format 2 only adds to format 1. */
    version: z.literal([1, FORMAT.version]).transform(() => FORMAT.version),
    name: workflowName,
    description: z.string().trim().min(1).max(1000),
    /** Counts up each time that the workflow is replaced. */
    revision: z.int().min(1).default(1),
    sideEffect: sideEffectSchema,
    inputs: z
      .record(
        inputName,
        z.strictObject({
          type: inputType.default('string'),
          description: z.string().max(500).optional(),
          /** Its value comes from the host, never from a model or a command line. */
          secret: z.boolean().optional(),
        }),
      )
      .default({}),
    /** The names that its reads and downloads give. */
    outputs: z.array(z.string()).default([]),
    /** Opened first. Without it, a run starts on the page as it is. */
    url: z.string().min(1).max(10_000).optional(),
    precondition: condition,
    postcondition: condition,
    /** Whether the postcondition must still be false before the last action. */
    lastActionProves: z.boolean().default(false),
    steps: z.array(stepSchema).min(1).max(MAX_STEPS),
  })
  .superRefine(({ inputs, outputs, url, precondition, postcondition, steps }, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    for (const name of variablesIn([url, precondition, postcondition, steps]))
      if (!Object.hasOwn(inputs, name) && !keptNamesOf(steps).includes(name))
        refuse(`{{${name}}} is used, but is not among the inputs`);
    const read = outputsOf(steps);
    for (const name of outputs) if (!read.includes(name)) refuse(`no step reads the output ${name}`);
    for (const name of read) if (!outputs.includes(name)) refuse(`${name} is read, but is not among the outputs`);
    for (const [index, step] of steps.entries()) {
      if (lacksOrigin(step)) refuse(`step ${index + 1} needs the "origin" where it may act`);
    }
  });

/** A browser task with its contract. Every text in it is a template: it holds no input's value. */
export type SavedWorkflow = z.output<typeof workflowSchema>;

/** Checks a workflow, given as data or as the JSON of its file. `source` names it in an error. */
export function parseWorkflow(given: unknown, source = 'workflow'): SavedWorkflow {
  let value = given;
  try {
    if (typeof given === 'string') value = JSON.parse(given);
  } catch (cause) {
    throw new TernoError(
      'invalid_input',
      `The ${source} is not JSON (${messageOf(cause)}). Mend it, or record it again.`,
      { cause },
    );
  }
  const { version } = (value ?? {}) as { version?: unknown };
  if (typeof version === 'number' && version > FORMAT.version) {
    throw new TernoError(
      'unsupported_version',
      `The ${source} has format ${version}; this release reads up to ${FORMAT.version}. Upgrade Terno.`,
    );
  }
  return parseInput(workflowSchema, value, source);
}

export function formatWorkflow(workflow: SavedWorkflow): string {
  const withoutEmpty = (key: string, value: unknown): unknown =>
    key === 'dialogs' && Array.isArray(value) && value.length === 0 ? undefined : value;
  return `${JSON.stringify(workflow, withoutEmpty, 2)}\n`;
}

/** Such as `remove-member(member: string) -> status`. Secrets are the host's to give, so they are left out. */
export function signatureOf({ name, inputs, outputs }: SavedWorkflow): string {
  const open = Object.entries(inputs).flatMap(([key, { type, secret }]) => (secret ? [] : `${key}: ${type}`));
  return `${name}(${open.join(', ')})${outputs.length > 0 ? ` -> ${outputs.join(', ')}` : ''}`;
}

/** All that a person needs to judge a workflow, one fact a line. */
export function outlineOf(workflow: SavedWorkflow): string[] {
  const { description, sideEffect, url, precondition, postcondition, steps, inputs } = workflow;
  const secrets = Object.keys(inputs).filter((name) => inputs[name]?.secret);
  const home = url && URL.canParse(url) ? new URL(url).origin : undefined;
  return [
    signatureOf(workflow),
    `${description} (${sideEffect})`,
    ...(secrets.length > 0 ? [`secrets: ${secrets.join(', ')}`] : []),
    ...(url ? [`open ${url}`] : []),
    `before: ${JSON.stringify(precondition)}`,
    ...steps.map(
      (step, index) =>
        `${index + 1}. ${describeStep(step)}${step.origin && step.origin !== home ? ` at ${step.origin}` : ''}`,
    ),
    `after: ${JSON.stringify(postcondition)}`,
  ];
}

import { z } from 'zod';
import type { Step, StepOf } from './steps.js';
import { describeTarget } from './target.js';

export interface ActionKind<Action extends Step['action']> {
  /** Whether it gives the page input that can change something. */
  acts: boolean;
  /** Whether it may be performed at any origin. */
  anywhere?: true;
  /** One line, for reports and listings. */
  describe(step: StepOf<Action>): string;
  /** How a model is offered it, as `browser_NAME`. Each parameter is the step's field of that name. */
  tool?: { description: string; parameters?: z.ZodRawShape; target: 'required' | 'optional' | 'none' };
}

/** Every action. Each has its fields in `stepSchema`, and its handler in `perform/handlers.ts`. */
export const ACTIONS: { [Action in Step['action']]: ActionKind<Action> } = {
  navigate: {
    acts: false,
    anywhere: true,
    describe: ({ url, newTab }) => (newTab ? `open a tab at ${url || 'about:blank'}` : `navigate to ${url}`),
    tool: { description: 'Opens an http or https URL.', parameters: { url: z.string() }, target: 'none' },
  },
  click: {
    acts: true,
    describe: ({ target }) => `click ${describeTarget(target)}`,
    tool: { description: 'Clicks an element.', target: 'required' },
  },
  doubleClick: {
    acts: true,
    describe: ({ target }) => `double-click ${describeTarget(target)}`,
    tool: { description: 'Double-clicks an element.', target: 'required' },
  },
  hover: {
    acts: false,
    describe: ({ target }) => `hover ${describeTarget(target)}`,
    tool: { description: 'Moves the pointer onto an element, to open its menu.', target: 'required' },
  },
  drag: {
    acts: true,
    describe: ({ target, to }) => `drag ${describeTarget(target)} to ${describeTarget(to)}`,
    tool: { description: 'Drags an element onto another.', target: 'required' },
  },
  type: {
    acts: true,
    describe: ({ target, text, append }) =>
      `type "${text}" ${append ? `at the ${append} of` : 'into'} ${describeTarget(target)}`,
    tool: { description: "Replaces a field's text.", parameters: { text: z.string() }, target: 'required' },
  },
  select: {
    acts: true,
    describe: ({ target, option, optionParts }) =>
      `select "${optionParts?.join('…') ?? option}" in ${describeTarget(target)}`,
    tool: {
      description: 'Chooses an option of a list by its label. It opens the list, and searches it if need be.',
      parameters: { option: z.string() },
      target: 'required',
    },
  },
  setChecked: {
    acts: true,
    describe: ({ target, checked }) => `set ${describeTarget(target)} to ${checked}`,
    tool: {
      description: 'Sets a checkbox, radio button or switch.',
      parameters: { checked: z.boolean() },
      target: 'required',
    },
  },
  press: {
    acts: true,
    describe: ({ target, key }) => `press ${key}${target ? ` in ${describeTarget(target)}` : ''}`,
    tool: {
      description: 'Presses a key, such as Enter, Escape or Control+s, in an element or where the focus is.',
      parameters: { key: z.string() },
      target: 'optional',
    },
  },
  upload: {
    acts: true,
    describe: ({ target, files }) => `upload ${files.join(', ')} to ${describeTarget(target)}`,
    tool: {
      description: 'Gives files of the upload folder to a file input, or to the button that asks for them.',
      parameters: { files: z.array(z.string()).min(1) },
      target: 'required',
    },
  },
  waitFor: {
    acts: false,
    anywhere: true,
    describe: ({ condition }) => `wait for ${JSON.stringify(condition)}`,
  },
  read: {
    acts: false,
    describe: ({ target, output, keepAs }) => `read ${describeTarget(target)} as ${output ?? keepAs}`,
    tool: {
      description:
        "Reads an element's text or value, or a table's or list's rows as JSON. Each replay returns it afresh, under the name in output.",
      parameters: { output: z.string().min(1).max(200) },
      target: 'required',
    },
  },
  expect: {
    acts: false,
    describe: ({ target, text, absent }) =>
      target
        ? `expect ${describeTarget(target)}${text === undefined ? '' : ` to hold "${text}"`}`
        : `expect no ${JSON.stringify(absent)}`,
  },
};

export function isActing({ action }: Pick<Step, 'action'>): boolean {
  return ACTIONS[action].acts;
}

export function lacksOrigin(step: Step): boolean {
  return step.origin === undefined && !ACTIONS[step.action].anywhere;
}

export function describeStep(step: Step): string {
  const line = (ACTIONS[step.action] as ActionKind<Step['action']>).describe(step);
  const notes = [
    step.pager && `turning pages by ${describeTarget(step.pager)}`,
    step.download && `keeping the file as ${step.download}`,
    step.optional && (step.optional === 'sign-in' ? 'if not signed in' : 'if it is there'),
  ];
  return [line, ...notes].filter(Boolean).join(', ');
}

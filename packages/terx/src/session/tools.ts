import { z } from 'zod';
import type { ActionOptions } from '../record/actions.js';
import { SEEN } from '../record/observation.js';
import { ACTIONS } from '../workflow/actions.js';
import type { Condition, Step } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import type { Pointer } from './elements.js';

/** An action that a model asks for. Each element is pointed at, or else named in the step. */
export interface ActionRequest {
  step: Step;
  element?: Pointer;
  destination?: Pointer;
  dialog?: ActionOptions['dialog'];
}

/** A browser tool, but for the parameters that give its elements: each door has its own words for those. */
export interface ActionTool {
  name: string;
  action: Step['action'];
  description: string;
  /** It only looks, or moves the pointer. */
  looks: boolean;
  target: 'required' | 'optional' | 'none';
  hasDestination: boolean;
  parameters: z.ZodRawShape;
  /** `input` has been checked against `parameters`. */
  requestOf(input: Record<string, unknown>, element?: Pointer | Target, destination?: Pointer | Target): ActionRequest;
}

const ACTING = {
  dialog: z
    .enum(['accept', 'dismiss'])
    .optional()
    .describe('The answer to a confirm() that this raises. With none, it is dismissed and the call fails.'),
  prompt_text: z.string().optional().describe('The answer to a prompt() that this raises.'),
  optional: z
    .boolean()
    .optional()
    .describe('For what comes only sometimes, such as a banner: a replay goes on without it.'),
};

const isTarget = (given: Pointer | Target | undefined): given is Target => typeof given === 'object' && 'role' in given;

export const ACTION_TOOLS: ActionTool[] = Object.entries(ACTIONS).flatMap(([action, { acts, tool }]): ActionTool[] => {
  if (!tool) return [];
  const requestOf: ActionTool['requestOf'] = (input, element, destination) => {
    const { dialog, prompt_text: promptText, optional } = input as z.infer<z.ZodObject<typeof ACTING>>;
    const own = Object.keys(tool.parameters ?? {}).map((name) => [name, input[name]]);
    const targets = Object.entries({ target: element, to: destination }).flatMap(([name, given]) =>
      given === undefined ? [] : [[name, isTarget(given) ? given : SEEN]],
    );
    return {
      step: { action, optional, ...Object.fromEntries([...own, ...targets]) },
      element: isTarget(element) ? undefined : element,
      destination: isTarget(destination) ? undefined : destination,
      dialog: promptText === undefined ? dialog : { promptText },
    };
  };
  return [
    {
      name: `browser_${action.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`,
      action: action as Step['action'],
      description: tool.description,
      looks: !acts && action !== 'navigate',
      target: tool.target,
      hasDestination: action === 'drag',
      parameters: { ...tool.parameters, ...(acts && ACTING) },
      requestOf,
    },
  ];
});

const part = z.string().trim().min(1).optional();
export const conditionInput = z.strictObject({
  url_contains: part,
  title_contains: part,
  text_contains: part,
  selector_exists: part,
});

export function conditionOf(given: z.infer<typeof conditionInput> = {}): Condition {
  return {
    urlContains: given.url_contains,
    titleContains: given.title_contains,
    textContains: given.text_contains,
    selectorExists: given.selector_exists,
  };
}

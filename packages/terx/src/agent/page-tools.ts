import { basename, resolve } from 'node:path';
import { headOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool, type ToolPreview } from '@terno/protocol';
import { z } from 'zod';
import { checkUrl } from '../perform/check-step.js';
import type { Action, BrowserSession } from './session.js';

const SCROLL_PIXELS = 600;
const MAX_READ_LENGTH = 20_000;

const ref = z.int().describe('The number of an element in the latest snapshot.');
const dialog = {
  dialog: z
    .enum(['accept', 'dismiss'])
    .optional()
    .describe('The answer to a confirm() that this raises. Default: accept.'),
  prompt_text: z.string().optional().describe('The answer to a prompt() that this raises.'),
};

const refOrText = {
  ref: ref.optional(),
  text: z.string().min(1).optional().describe('In place of ref, for what has no number: its whole text as it is now.'),
  within: z.string().optional().describe('With text: the text that names its row or card.'),
};

function elementOf({ ref: id, text, within }: z.infer<z.ZodObject<typeof refOrText>>): NonNullable<Action['ref']> {
  if (id !== undefined && text === undefined) return id;
  if (id === undefined && text !== undefined) return { text, within };
  throw new TernoError('invalid_input', 'Give either ref or text.');
}

type DialogInput = z.infer<z.ZodObject<typeof dialog>>;
const answerOf = (input: DialogInput): Action['dialog'] =>
  input.prompt_text === undefined ? (input.dialog ?? 'accept') : { promptText: input.prompt_text };

/** The tools that look at the page and act on it. Each action answers with the page as it is afterwards. */
export function pageTools(session: BrowserSession, uploadDir: string): Tool[] {
  const perform = (action: Action, signal: AbortSignal): Promise<string> =>
    session.inTurn(signal, async () => {
      const { number, value, dialogs } = await session.act(action);
      const asked = dialogs.map(
        ({ message, accept }) =>
          `The page asked ${JSON.stringify(headOf(message, 500))}: ${accept ? 'accepted' : 'dismissed'}.`,
      );
      const head = session.workspace.redact([`Step ${number} is done.`, ...asked].join('\n'));
      return `${head}\n${value === undefined ? await session.look() : headOf(session.workspace.redact(value), MAX_READ_LENGTH)}`;
    });
  const shown = (verb: string, id: NonNullable<Action['ref']>): ToolPreview => ({
    display: {
      type: 'text',
      text: `${verb} ${(typeof id === 'number' && session.labels.get(id)) || JSON.stringify(id)}`,
    },
  });
  // Looking changes nothing outside, but it does move the one page and the trail, so it neither overlaps nor repeats.
  const looking = { effect: 'internal' } as const;

  return [
    defineTool({
      name: 'browser_navigate',
      description: 'Opens an http or https URL in the browser.',
      input: z.strictObject({ url: z.string() }),
      preview: ({ url }) => ({ access: [{ type: 'url', url: checkUrl(url).href }] }),
      execute: ({ url }, { signal }) => perform({ deed: { action: 'navigate', url } }, signal),
    }),
    defineTool({
      name: 'browser_snapshot',
      description:
        "The page's address, controls and text. Each control has a number, which the other tools take as `ref`.",
      input: z.strictObject({ scroll: z.enum(['up', 'down']).optional().describe('Scrolls first.') }),
      ...looking,
      execute: ({ scroll }, { signal }) =>
        session.inTurn(signal, async () => {
          const y = scroll === 'up' ? -SCROLL_PIXELS : SCROLL_PIXELS;
          if (scroll) await (await session.driver()).tab.inTop((world) => world.call('scroll', { x: 0, y }));
          return session.look();
        }),
    }),
    defineTool({
      name: 'browser_screenshot',
      description: 'A picture of the visible part of the page. Prefer browser_snapshot, unless the look matters.',
      input: z.strictObject({}),
      ...looking,
      execute: async (_, { signal }) => ({ content: [await session.inTurn(signal, () => session.screenshot())] }),
    }),
    defineTool({
      name: 'browser_click',
      description: 'Clicks an element.',
      input: z.strictObject({ ...refOrText, ...dialog }),
      preview: (input) => shown('Click', elementOf(input)),
      execute: (input, { signal }) =>
        perform({ deed: { action: 'click' }, ref: elementOf(input), dialog: answerOf(input) }, signal),
    }),
    defineTool({
      name: 'browser_hover',
      description: 'Moves the pointer onto an element, to open its menu.',
      input: z.strictObject({ ref }),
      ...looking,
      execute: (input, { signal }) => perform({ deed: { action: 'hover' }, ref: input.ref }, signal),
    }),
    defineTool({
      name: 'browser_type',
      description: "Replaces a field's text. Write a secret as {{name}}, and everything else as it is.",
      input: z.strictObject({ ref, text: z.string() }),
      preview: (input) => shown(`Type ${JSON.stringify(input.text)} into`, input.ref),
      execute: (input, { signal }) => perform({ deed: { action: 'type', text: input.text }, ref: input.ref }, signal),
    }),
    defineTool({
      name: 'browser_select',
      description: 'Chooses an option of a list by its label.',
      input: z.strictObject({ ref, option: z.string() }),
      preview: (input) => shown(`Choose ${JSON.stringify(input.option)} in`, input.ref),
      execute: (input, { signal }) =>
        perform({ deed: { action: 'select', label: input.option }, ref: input.ref }, signal),
    }),
    defineTool({
      name: 'browser_set_checked',
      description: 'Sets a checkbox, radio button or switch.',
      input: z.strictObject({ ref, checked: z.boolean() }),
      preview: (input) => shown(input.checked ? 'Check' : 'Uncheck', input.ref),
      execute: (input, { signal }) =>
        perform({ deed: { action: 'setChecked', checked: input.checked }, ref: input.ref }, signal),
    }),
    defineTool({
      name: 'browser_press',
      description: 'Presses a key, such as Enter, Escape or Control+s, in an element.',
      input: z.strictObject({ ref, key: z.string(), ...dialog }),
      preview: (input) => shown(`Press ${input.key} in`, input.ref),
      execute: (input, { signal }) =>
        perform({ deed: { action: 'press', key: input.key }, ref: input.ref, dialog: answerOf(input) }, signal),
    }),
    defineTool({
      name: 'browser_upload',
      description: 'Gives files of the working folder to a file input, or to the button that asks for them.',
      input: z.strictObject({ ref, files: z.array(z.string()).min(1) }),
      preview: (input) => ({
        ...shown(`Upload ${input.files.join(', ')} to`, input.ref),
        access: input.files.map((file) => ({ type: 'read', path: resolve(uploadDir, file) })),
      }),
      execute: (input, { signal }) => {
        const paths = input.files.map((file) => resolve(uploadDir, file));
        return perform(
          { deed: { action: 'upload', names: paths.map((path) => basename(path)) }, ref: input.ref, paths },
          signal,
        );
      },
    }),
    defineTool({
      name: 'browser_wait_for',
      description: 'Waits until the page shows a text.',
      input: z.strictObject({ text: z.string().min(1) }),
      ...looking,
      execute: ({ text }, { signal }) => perform({ deed: { action: 'waitFor', text } }, signal),
    }),
    defineTool({
      name: 'browser_read',
      description:
        "Reads an element's whole text or value. A workflow that is saved afterwards returns it as an output.",
      input: z.strictObject({
        ...refOrText,
        output: z
          .string()
          .regex(/^[A-Za-z]\w{0,63}$/)
          .describe("The output's name."),
      }),
      ...looking,
      execute: (input, { signal }) =>
        perform({ deed: { action: 'read', output: input.output }, ref: elementOf(input) }, signal),
    }),
  ];
}

import { resolve } from 'node:path';
import { headOf } from '@terno/internal/text';
import { defineTool, TernoError, type Tool, type ToolPreview } from '@terno/protocol';
import { z } from 'zod';
import { checkUrl } from '../perform/check-step.js';
import type { BrowserSession } from '../session/browser-session.js';
import type { Pointer } from '../session/elements.js';
import type { Secrets } from '../session/secrets.js';
import { ACTION_TOOLS, type ActionRequest, type ActionTool } from '../session/tools.js';
import { mapTemplates, type Step } from '../workflow/steps.js';
import { escapeTemplate } from '../workflow/templates.js';
import type { PageView } from './page-view.js';

const SCROLL_PIXELS = 600;
const MAX_READ_LENGTH = 20_000;

const ref = z.int().describe('The number of an element in the latest snapshot.');
const refOrText = {
  ref: ref.optional(),
  text: z.string().min(1).optional().describe('In place of ref, for what has no number: its whole text as it is now.'),
  within: z.string().optional().describe('With text: the text that names its row or card.'),
};
const destination = { to_ref: ref.optional().describe('Where to drop it.'), to_text: refOrText.text };

/** The tools that look at the page and act on it. Each action answers with the page as it is afterwards. */
export function pageTools(session: BrowserSession, view: PageView, secrets: Secrets): Tool[] {
  // A model's texts are no templates. Only what it types may name a secret.
  const reveal = (step: Step, origin: string): Step =>
    mapTemplates(step.action === 'type' ? { ...step, text: secrets.reveal(step.text, origin) } : step, escapeTemplate);
  const perform = (request: ActionRequest, signal: AbortSignal): Promise<string> =>
    session.inTurn(signal, async () => {
      const { number, value, dialogs, downloads } = await session.act(request, reveal);
      const asked = dialogs.map(
        ({ message, accept }) =>
          `The page asked ${JSON.stringify(headOf(message, 500))}: ${accept ? 'accepted' : 'dismissed'}.`,
      );
      const head = session.redact(
        [`Step ${number} is done.`, ...asked, ...downloads.map(({ path }) => `It downloaded ${path}.`)].join('\n'),
      );
      return `${head}\n${value === undefined ? await view.look() : headOf(session.redact(value), MAX_READ_LENGTH)}`;
    });
  // Looking changes nothing outside, but it does move the one page and the trail, so it neither overlaps nor repeats.
  const looking = { effect: 'internal' } as const;

  function toolOf(tool: ActionTool): Tool {
    const pointing = tool.target === 'none' ? {} : 'text' in tool.parameters ? { ref } : refOrText;
    const requestOf = (checked: unknown): ActionRequest => {
      const input = checked as Record<string, unknown>;
      const files = (input.files as string[] | undefined)?.map((file) => resolve(session.options.uploadDir, file));
      const isOptional =
        tool.target === 'none' || (tool.target === 'optional' && input.ref === undefined && input.text === undefined);
      const element = isOptional
        ? undefined
        : pointerOf(input.ref, 'text' in tool.parameters ? undefined : input.text, input.within);
      return tool.requestOf(
        { ...input, files },
        element,
        tool.hasDestination ? pointerOf(input.to_ref, input.to_text) : undefined,
      );
    };
    return defineTool({
      name: tool.name,
      description:
        tool.description + (tool.action === 'type' ? ' Write a secret as {{name}}, and everything else as it is.' : ''),
      input: z.strictObject({ ...pointing, ...(tool.hasDestination && destination), ...tool.parameters }),
      ...(tool.looks ? looking : { preview: (input) => previewOf(requestOf(input), view) }),
      execute: (input, { signal }) => perform(requestOf(input), signal),
    });
  }

  return [
    ...ACTION_TOOLS.map(toolOf),
    defineTool({
      name: 'browser_snapshot',
      description:
        "The page's address, controls and text. Each control has a number, which the other tools take as `ref`.",
      input: z.strictObject({ scroll: z.enum(['up', 'down']).optional().describe('Scrolls first.') }),
      ...looking,
      execute: ({ scroll }, { signal }) =>
        session.inTurn(signal, async () => {
          if (scroll) await session.scroll({ x: 0, y: scroll === 'up' ? -SCROLL_PIXELS : SCROLL_PIXELS });
          return view.look();
        }),
    }),
    defineTool({
      name: 'browser_screenshot',
      description: 'A picture of the visible part of the page. Prefer browser_snapshot, unless the look matters.',
      input: z.strictObject({}),
      ...looking,
      execute: async (_, { signal }) => ({
        content: [
          {
            type: 'image',
            mediaType: 'image/jpeg',
            data: await session.inTurn(signal, () => session.screenshot('jpeg')),
          },
        ],
      }),
    }),
    defineTool({
      name: 'browser_wait_for',
      description: 'Waits until the page shows a text.',
      input: z.strictObject({ text: z.string().min(1) }),
      ...looking,
      execute: ({ text }, { signal }) =>
        perform({ step: { action: 'waitFor', condition: { textContains: text } } }, signal),
    }),
  ];
}

function pointerOf(id: unknown, text: unknown, within?: unknown): Pointer {
  if (typeof id === 'number' && text === undefined) return id;
  if (id === undefined && typeof text === 'string') return { text, within: within as string | undefined };
  throw new TernoError('invalid_input', 'Give either ref or text.');
}

/** What a person is asked to allow. */
function previewOf({ step, element, destination: to }: ActionRequest, view: PageView): ToolPreview {
  if (step.action === 'navigate') return { access: [{ type: 'url', url: checkUrl(step.url).href }] };
  const { action, target: _, to: __, optional: ___, ...given } = step as Step & Record<'target' | 'to', unknown>;
  const verb = action
    .replace(/^./, (letter) => letter.toUpperCase())
    .replace(/\B[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
  const values = Object.values(given).map((each) => `${JSON.stringify(each)} in`);
  const words = [
    verb,
    ...values,
    element === undefined ? 'the page' : view.labelOf(element),
    ...(to === undefined ? [] : ['to', view.labelOf(to)]),
  ];
  const access = step.action === 'upload' ? step.files.map((path) => ({ type: 'read', path }) as const) : undefined;
  return { display: { type: 'text', text: words.join(' ') }, access };
}

import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport } from '@modelcontextprotocol/server';
import { Agent } from '@terno/core';
import { type LLMRequest, textOf } from '@terno/protocol';
import { type BrowserActions, type Outputs, type RunResult, runWorkflow, WorkflowLibrary } from '@terno/terx';
import { browser } from '@terno/terx/agent';
import { TerxServer } from '@terno/terx/server';
import { scriptedModel } from '@terno/testing';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { useRig } from './rig.js';
import type { Pages } from './site.js';

type Rig = ReturnType<typeof useRig>;
export type Values = Record<string, string | number | boolean>;

/** One thing that a user does, in terms that every route has. Texts may hold `{{variables}}`. */
export interface Move {
  do: 'click' | 'doubleClick' | 'type' | 'select' | 'setChecked' | 'press' | 'upload' | 'drag' | 'read';
  /** A role and a name, as the recorded page shows them. */
  on: [role: string, name: string];
  /** A text of its row. `row` is the one that a snapshot gives, if that is another. */
  within?: string;
  row?: string;
  /** The text, option, state, key, file or output; for a drag, the name of a button to drop on. */
  with?: string | boolean;
  /** How a script finds it, where role and name won't do. */
  css?: string;
  /** A script then waits for this to be true in the page. */
  until?: string;
  dialog?: 'accept';
}

export interface Lesson {
  pages: Pages;
  values: Values;
  moves: Move[];
  constants?: true | string[];
}

export interface Outcome {
  status: string;
  codes: string[];
  messages: string;
  outputs: Outputs;
}

export interface Route {
  /** Does the task once, and returns why it was not kept, if it wasn't. */
  learn(lesson: Lesson): Promise<string>;
  /** Replays on the page as it is served now. It never runs cold. */
  repeat(lesson: Lesson, values: Values, timeoutMs: number): Promise<Outcome>;
}

const filled = (text: unknown, values: Values) =>
  String(text).replace(/\{\{(\w+)\}\}/g, (_, name) => String(values[name]));
const stateOf = (move: Move, values: Values) => filled(move.with, values) === 'true';
const outcomeOf = ({ report: { status, reasons }, outputs }: RunResult): Outcome => ({
  status,
  codes: reasons.map(({ code }) => code),
  messages: reasons.map(({ message }) => message).join(' '),
  outputs,
});

function byActions(browser: BrowserActions, { do: action, on, within, with: given, dialog }: Move) {
  const options = { within, dialog };
  if (action === 'click' || action === 'doubleClick') return browser[action](...on, options);
  if (action === 'drag') return browser.drag(...on, { role: 'button', name: given as string }, options);
  return browser[action === 'type' ? 'typeInto' : action](...on, given as string, options);
}

async function byScript(page: Page, terx: BrowserActions, move: Move, values: Values) {
  const scope = move.within ? page.locator('tr,li', { hasText: filled(move.within, values) }) : page;
  const it = move.css
    ? scope.locator(move.css)
    : scope.getByRole(move.on[0] as 'button', { name: filled(move.on[1], values), exact: true });
  const given = filled(move.with, values);
  if (move.dialog) page.once('dialog', (dialog) => dialog.accept());
  await {
    click: () => it.click(),
    doubleClick: () => it.dblclick(),
    type: () => it.fill(given),
    press: () => it.press(given),
    upload: () => it.setInputFiles(given),
    setChecked: () => it.setChecked(stateOf(move, values)),
    drag: () => it.dragTo(page.getByRole('button', { name: given })),
    read: () => byActions(terx, move),
    async select() {
      if (!move.css) return it.selectOption({ label: given });
      await it.click();
      if (await page.evaluate(() => document.activeElement?.localName === 'input')) await page.keyboard.type(given);
      return page.getByRole('option', { name: given, exact: true }).click();
    },
  }[move.do]();
  if (move.until) await page.waitForFunction(move.until);
}

/** The name and the parameters of a move's tool, but for its elements. */
function callOf(move: Move, values: Values): [string, Record<string, unknown>] {
  const given = filled(move.with, values);
  const parameters = {
    type: { text: given },
    select: { option: given },
    setChecked: { checked: stateOf(move, values) },
    press: { key: given },
    upload: { files: [given] },
    read: { output: given },
  }[move.do as string];
  return [
    `browser_${move.do.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`)}`,
    { ...parameters, dialog: move.dialog },
  ];
}

export async function connectClient(server: TerxServer, options?: ConstructorParameters<typeof Client>[1]) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' }, options);
  await server.connect(far);
  await client.connect(near);
  // biome-ignore lint/suspicious/noExplicitAny: each tool has its own answer
  const call = async (name: string, input = {}): Promise<any> =>
    (await client.callTool({ name, arguments: JSON.parse(JSON.stringify(input)) }, { timeout: 120_000 }))
      .structuredContent;
  return { client, call };
}

export function routesOf(
  rig: Rig,
  playwright?: { page: Page },
): Record<'actions' | 'capture' | 'mcp' | 'agent', Route> {
  const cached = (capture?: 'page'): Route => {
    const run = async (
      { constants }: Lesson,
      variables: Values,
      options: object,
      cold?: (browser: BrowserActions) => unknown,
    ) => {
      const page = playwright?.page ?? rig.page;
      await page.goto(rig.site.url);
      return outcomeOf(
        await rig.run(cold, { page, capture, variables, constants, downloadDir: rig.downloads(), ...options }),
      );
    };
    return {
      async learn(lesson) {
        const { status, messages } = await run(lesson, lesson.values, {}, async (browser) => {
          for (const move of lesson.moves)
            await (playwright ? byScript(playwright.page, browser, move, lesson.values) : byActions(browser, move));
        });
        expect([status, messages]).toEqual(['miss', expect.anything()]);
        return messages;
      },
      repeat: (lesson, values, timeoutMs) => run(lesson, values, { timeoutMs, mode: 'replay' }),
    };
  };

  const overMcp = async <Value>(
    { constants }: Lesson,
    variables: Values,
    more: object,
    work: (call: Awaited<ReturnType<typeof connectClient>>['call'], started: RunResult['report']) => Promise<Value>,
  ) => {
    await rig.page.goto(rig.site.url);
    await using server = new TerxServer({
      cache: rig.cache,
      page: rig.page,
      uploadDir: rig.folder,
      downloadDir: rig.downloads(),
    });
    const { call } = await connectClient(server);
    const conditions = { precondition: { title_contains: 'App' }, postcondition: { text_contains: 'All done' } };
    return await work(
      call,
      await call('browser_task_start', {
        task: 'task',
        scope_id: 'acme',
        variables,
        constants,
        ...conditions,
        ...more,
      }),
    );
  };
  const mcp: Route = {
    learn: (lesson) =>
      overMcp(lesson, lesson.values, {}, async (call) => {
        for (const move of lesson.moves) {
          const { elements } = await call('browser_get_state');
          const idOf = ([role, name]: string[], row?: string) =>
            elements.find(
              (each: Record<string, string>) =>
                each.role === role &&
                each.name === filled(name, lesson.values) &&
                (!row || each.within === filled(row, lesson.values)),
            )?.id;
          const [name, input] = callOf(move, lesson.values);
          const to =
            move.do === 'drag' ? { element_id: idOf(['button', filled(move.with, lesson.values)]) } : undefined;
          expect(await call(name, { ...input, to, element_id: idOf(move.on, move.row ?? move.within) })).toEqual(
            expect.objectContaining({ success: true }),
          );
        }
        const { status, messages } = outcomeOf({ report: await call('browser_task_finish'), outputs: {} });
        expect([status, messages]).toEqual(['miss', expect.anything()]);
        return messages;
      }),
    repeat: (lesson, values, timeoutMs) =>
      overMcp(lesson, values, { mode: 'replay', timeout_ms: timeoutMs }, async (_, report) =>
        outcomeOf({ report, outputs: (report as unknown as RunResult).outputs }),
      ),
  };

  const library = () => new WorkflowLibrary({ dir: `${rig.folder}/.terx/workflows` });
  const agent: Route = {
    async learn({ moves, values }) {
      const refIn = (request: LLMRequest, [role, name]: string[], row?: string) => {
        const label = `] ${role}${name && ` ${JSON.stringify(filled(name, values))}`}${row ? ` in ${JSON.stringify(filled(row, values))}` : ''}`;
        const snapshots = request.messages.flatMap((message) =>
          message.role === 'tool' ? message.content.map(textOf) : [],
        );
        const line = snapshots
          .findLast((each) => each.includes('\nPage: '))
          ?.split('\n')
          .find((each) => each.includes(label));
        return Number.parseInt(line?.slice(1) ?? '', 10);
      };
      const reply = (name: string, input: object) => ({ calls: [{ name, input: JSON.parse(JSON.stringify(input)) }] });
      const llm = scriptedModel([
        reply('browser_navigate', { url: rig.site.url }),
        ...moves.map((move) => (request: LLMRequest) => {
          const [name, input] = callOf(move, values);
          const to = move.do === 'drag' ? refIn(request, ['button', move.with as string]) : undefined;
          return reply(name, { ...input, to_ref: to, ref: refIn(request, move.on, move.row ?? move.within) });
        }),
        reply('browser_save_workflow', {
          name: 'task',
          description: 'The task',
          inputs: Object.entries(values).map(([name, value]) => ({ name, value, type: typeof value })),
          precondition: { title_contains: 'App' },
          postcondition: { text_contains: 'All done' },
          side_effect: 'mutating',
        }),
        'Done.',
      ]);
      await using learner = new Agent({
        llm,
        plugins: [browser({ page: rig.page, workdir: rig.folder })],
        approve: () => ({ decision: 'allow' }),
      });
      const results = (await learner.run('Do the task')).trace.flatMap((message) =>
        message.role === 'tool' ? message.content : [],
      );
      expect(
        results
          .slice(0, -1)
          .filter(({ isError }) => isError)
          .map(textOf),
      ).toEqual([]);
      return results
        .filter(({ isError }) => isError)
        .map(textOf)
        .join();
    },
    async repeat(_, variables, timeoutMs) {
      const options = { page: rig.page, cache: rig.cache, variables, timeoutMs, downloadDir: rig.downloads() };
      return outcomeOf(await runWorkflow(await library().load('task'), options));
    },
  };
  return { actions: cached(), capture: cached('page'), mcp, agent };
}

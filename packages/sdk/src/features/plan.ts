import { addressOf } from '@terno/internal/users/identity';
import type { PermissionMode, PermissionsPlugin } from '@terno/permissions';
import {
  type ContentPart,
  defineTool,
  type Message,
  type Plugin,
  type Prompter,
  TernoError,
  type Tool,
} from '@terno/protocol';
import type { Assembly, Feature } from './feature.js';

const TOOL = 'present_plan';
const BEGAN = 'plan-mode';
const ENDED = 'plan-mode-end';
const RULES =
  'Plan mode is on: you may only read and search, so do not try to edit files or run commands that change anything.';
const PRESENT = `If the task needs changes, study what it takes, then call ${TOOL} and wait for the user's answer.`;
const DESCRIBE = 'If the task needs changes, study what it takes, and give your plan as the answer.';
const OVER = 'Plan mode is off: you may now make changes.';

export const planFeature: Feature = {
  name: 'plan',
  setup,
  commands: [
    {
      name: 'plan',
      argumentHint: '[task]',
      description: 'plan before changing anything, or end that',
      anytime: true,
      run({ args, session }) {
        if (args === '' || session.mode !== 'plan') session.togglePlan();
        const show = session.mode === 'plan' ? 'Plan mode is on: the agent may only read.' : 'Plan mode is off.';
        return { show, send: args || undefined };
      },
    },
  ],
};

/** The permission gate enforces the mode. This tells the model of it, by appended text alone, and lets it ask to leave. */
async function setup({ options, features }: Assembly): Promise<Plugin[]> {
  const prompter = options.coding === false ? undefined : options.prompter;
  const { permissions } = features;
  if (!permissions) return [];
  const plan = { endsIn: 'ask' as PermissionMode };
  features.plan = plan;
  /** Compaction drops the text that began the mode, while its summary may still speak of it. */
  const told = new Set<string>();
  const tools = prompter && options.coding !== false ? [presentPlan(prompter, permissions, plan, told)] : [];
  const noteFor = (conversationId: string, messages: readonly Message[], user: string | undefined): ContentPart[] => {
    const knows = saysPlanning(messages);
    if (permissions.mode !== 'plan')
      return told.delete(conversationId) || knows ? [{ type: 'text', text: OVER, source: ENDED }] : [];
    if (user === undefined) told.add(conversationId);
    const text = `${RULES} ${tools.length > 0 && user === undefined ? PRESENT : DESCRIBE}`;
    return knows ? [] : [{ type: 'text', text, source: BEGAN }];
  };
  return [
    {
      name: 'plan',
      setup: () => ({ tools, hooks: { beforeRun: (run) => noteFor(run.conversationId, run.messages, run.user) } }),
    },
  ];
}

/** Whether the last that the transcript says of the mode is that it began. */
function saysPlanning(messages: readonly Message[]): boolean {
  for (const message of messages.toReversed()) {
    for (const part of message.content) {
      if (part.type === 'text' && (part.source === BEGAN || part.source === ENDED)) return part.source === BEGAN;
      if (part.type === 'tool_result' && part.name === TOOL && part.memo?.ended) return false;
    }
  }
  return false;
}

function presentPlan(
  prompter: Prompter,
  permissions: PermissionsPlugin,
  plan: { endsIn: PermissionMode },
  told: Set<string>,
): Tool {
  return defineTool<{ plan: string }>({
    name: TOOL,
    description: 'Only in plan mode: show the user your plan, for approval. An approval ends plan mode.',
    input: {
      type: 'object',
      properties: { plan: { type: 'string', minLength: 1, description: 'The steps and the files, briefly' } },
      required: ['plan'],
    },
    effect: 'internal',
    async execute(input, context) {
      const { signal, depth, user, conversationId } = context;
      // The mode is the whole agent's, so neither a subagent nor one user among many may end it.
      if (depth > 0 || user !== undefined)
        throw new TernoError('invalid_input', 'Give your plan as your answer instead.');
      const ended = (content: string): object => {
        told.delete(conversationId);
        return { content, memo: { ended: true } };
      };
      if (permissions.mode !== 'plan') return ended('Plan mode is off, so no approval is needed. Go ahead.');

      const modes = new Map<string, PermissionMode>([['Go ahead', plan.endsIn]]);
      if (plan.endsIn === 'ask') modes.set('Go ahead in auto mode: edits and confined commands run unasked', 'auto');
      const options = [...modes.keys(), 'Keep planning'].map((label) => ({ label }));
      const address = addressOf(context);
      const answer = await prompter.ask({ topic: 'plan', question: input.plan, options, ...address }, { signal });
      const mode = modes.get(answer.selected[0] ?? '');
      if (mode) {
        permissions.mode = mode;
        return ended(`The user approved the plan. ${OVER}`);
      }
      const { text } = answer.text
        ? answer
        : await prompter.ask({ question: 'What should change in the plan?', options: [], ...address }, { signal });
      const next = text ? `The user said: ${text}` : 'End your turn, and wait for what the user says.';
      return `The plan is not approved, and plan mode is still on. ${next}`;
    },
  });
}

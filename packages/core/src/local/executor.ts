import { abortable, onAbort } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import {
  type AgentDescription,
  type Attachment,
  type ContentPart,
  type ExecutionScope,
  type Executor,
  type Hooks,
  type SecretDetector,
  TernoError,
} from '@terno/protocol';
import { asWritten, unwrapCall } from '../on-demand/call-tool.js';
import { Catalog } from '../on-demand/catalog.js';
import type { Offer, OfferSettings, ToolSource } from '../on-demand/offer.js';
import { runLoop } from '../run/loop.js';
import type { Gates } from './gates.js';
import { masking } from './masking.js';
import { callModel, type ModelParts } from './model-call.js';
import { executeCall, publicScope, reviewCall, reviewResult } from './tool-call.js';
import { spawnAgent } from './toolbox.js';

const AFTER_RUN_GRACE_MS = 5000;

export interface AgentParts extends ModelParts, OfferSettings {
  instructions: string;
  /** From plugins. Subagents get these too. */
  sharedInstructions: readonly string[];
  toolSources: readonly ToolSource[];
  hooks: readonly Hooks[];
  gates: Gates;
  secrets?: SecretDetector;
  maxSubagentDepth: number;
  wrappers: readonly ((next: Executor) => Executor)[];
}

/** The executor that does everything in this process, inside the plugins' wrappers. */
export function createExecutor(parts: AgentParts): Executor {
  const { hooks, gates } = parts;
  const leaf = new Catalog(parts.toolSources, false, parts);
  const full = parts.maxSubagentDepth > 0 ? new Catalog(parts.toolSources, true, parts) : leaf;
  const catalog = ({ depth }: ExecutionScope): Catalog => (depth < parts.maxSubagentDepth ? full : leaf);

  const local: Executor = {
    run: (request, host) => runLoop(outermost, request, host),
    describe: async (instructions, scope) => describe(parts, await catalog(scope).first(scope), instructions),
    beforeRun: async (run, scope) => [...(await beforeRun(hooks, run, scope)), ...(await catalog(scope).news(scope))],
    async callModel(call, scope) {
      const request = { ...call.request, messages: asWritten(call.request.messages) };
      const { response, ...outcome } = await callModel(parts, { ...call, request }, scope);
      const content = response.content.map((part) => unwrapCall(part, catalog(scope).latest.callName));
      return { ...outcome, response: { ...response, content } };
    },
    reviewCall: async (call, approval, scope) =>
      reviewCall(await catalog(scope).bind(call, scope), gates, call, approval, scope),
    async callTool(call, scope) {
      const binding = await catalog(scope).bind(call, scope);
      const result = await reviewResult(hooks, call, await executeCall(binding, call, scope), scope);
      const news = await catalog(scope).news(scope);
      return news.length > 0 ? { ...result, content: [...result.content, ...news] } : result;
    },
    reviewResult: (call, result, scope) => reviewResult(hooks, call, result, scope),
    checkpoint: async () => {},
    async afterRun(run, scope) {
      for (const each of hooks) {
        try {
          const work = each.afterRun?.({ ...publicScope(scope), ...run });
          if (work) await withGrace(work, scope.signal);
        } catch (error) {
          scope.notice(`An afterRun hook failed: ${messageOf(error)}`, 'warning');
        }
      }
    },
  };
  const masks = parts.secrets && masking(parts.secrets);
  const wrappers = masks ? [masks.inputs, ...parts.wrappers, masks.outputs] : parts.wrappers;
  const outermost: Executor = wrappers.reduceRight((next, wrap) => wrap(next), local);
  return outermost;
}

function describe(
  { llm, fallback, limits, instructions, sharedInstructions }: AgentParts,
  { toolbox, listed, declaration }: Offer,
  prompt = instructions,
): AgentDescription {
  const system = [prompt, ...sharedInstructions, ...declaration.instructions]
    .filter((text) => text.trim() !== '')
    .join('\n\n')
    .toWellFormed();
  const names = new Set([...listed.keys(), ...declaration.specs.map(({ name }) => name)]);
  const tools = [...toolbox.tools.values()].filter(({ name }) => names.has(name));
  const traits = tools.map((tool) => {
    const { name, effect, concurrent, idempotent } = tool;
    return [name, { effect, concurrent, idempotent, delegates: tool === spawnAgent }] as const;
  });
  return {
    prefix: { provider: llm.provider, model: llm.model, system, tools: declaration.specs },
    traits: Object.fromEntries(traits),
    limits,
    contextWindow: llm.limits.contextWindow,
    fallback: fallback.map(({ model, limits }) => ({ model, contextWindow: limits.contextWindow })),
  };
}

async function beforeRun(
  hooks: readonly Hooks[],
  run: Parameters<Executor['beforeRun']>[0],
  scope: ExecutionScope,
): Promise<ContentPart[]> {
  let attachmentsTaken = run.attachments.length === 0;
  const context = {
    ...publicScope(scope),
    ...run,
    get attachments(): readonly Attachment[] {
      attachmentsTaken = true;
      return run.attachments;
    },
  };
  const added = await abortable(
    Promise.all(hooks.map(async (each) => partsFrom(await each.beforeRun?.(context)))),
    scope.signal,
  );
  if (!attachmentsTaken) {
    throw new TernoError(
      'configuration',
      'Nothing in this agent reads attachments. Add the attachments() plugin from @terno/tools, or use createAgent.',
    );
  }
  return added.flat().map((part) => (part?.type === 'text' ? { source: 'hook', ...part } : part));
}

/** A number or a boolean is what `log.push(input)` or `found && parts` leaves, and adds nothing. */
function partsFrom(returned: unknown): ContentPart[] {
  if (typeof returned === 'string') return [{ type: 'text', text: returned }];
  return typeof returned === 'object' && returned !== null ? (returned as ContentPart[]) : [];
}

/** An aborted run still has its `afterRun` hooks, but one that hangs must not hold up `close`. */
async function withGrace(work: unknown, signal: AbortSignal): Promise<void> {
  const late = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const release = onAbort(signal, () => {
    timer = setTimeout(() => late.abort(), AFTER_RUN_GRACE_MS);
  });
  try {
    await abortable(Promise.resolve(work), late.signal);
  } finally {
    release();
    clearTimeout(timer);
  }
}

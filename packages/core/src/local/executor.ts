import { abortable, onAbort } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import {
  type AgentDescription,
  type Attachment,
  type ContentPart,
  type ExecutionScope,
  type Executor,
  type Hooks,
  type NamedSubagent,
  type Schema,
  type SecretDetector,
  TernoError,
  type Tool,
} from '@terno/protocol';
import { asWritten, unwrapCall } from '../on-demand/call-tool.js';
import { Catalog } from '../on-demand/catalog.js';
import type { Offer, OfferSettings, ToolSource } from '../on-demand/offer.js';
import { runLoop } from '../run/loop.js';
import { jsonSchemaOf } from '../schema.js';
import { spawnAgent } from '../tools/subagents.js';
import { errorResult, notRun } from '../transcript/results.js';
import type { Gates } from './gates.js';
import { callWithLikelyTool } from './likely-tool.js';
import { masking } from './masking.js';
import type { ModelParts } from './model-call.js';
import { nextStep } from './next-step.js';
import { objectionTo, planStep } from './step-hooks.js';
import { publicScope, reviewCall, reviewResult } from './tool-call.js';
import type { ToolRuns } from './tool-run.js';

const AFTER_RUN_GRACE_MS = 5000;

export interface AgentParts extends ModelParts, OfferSettings {
  instructions: string;
  /** From plugins. Subagents get these too. */
  sharedInstructions: readonly string[];
  toolSources: readonly ToolSource[];
  subagents: readonly NamedSubagent[];
  toolRuns: ToolRuns;
  hooks: readonly Hooks[];
  gates: Gates;
  secrets?: SecretDetector;
  maxSubagentDepth: number;
  wrappers: readonly ((next: Executor) => Executor)[];
}

/** The parts for a subagent that has its own prompt and tools. */
export function narrowed(
  parts: AgentParts,
  { instructions, tools = [], llm = parts.llm, inherit, maxIterations }: Omit<NamedSubagent, 'name' | 'description'>,
): AgentParts {
  return {
    ...parts,
    llm,
    instructions,
    sharedInstructions: inherit ? parts.sharedInstructions : [],
    toolSources: [{ tools }, ...(inherit ? inherited(parts, inherit) : [])],
    limits: { ...parts.limits, maxIterations: Math.min(parts.limits.maxIterations, maxIterations ?? Infinity) },
    subagents: [],
    maxSubagentDepth: 0,
  };
}

function inherited({ toolSources, subagents }: AgentParts, inherit: (tool: Tool) => boolean): ToolSource[] {
  const chosen = (tools: readonly Tool[]): Tool[] =>
    tools.filter((tool) => inherit(tool) && !subagents.some(({ name }) => name === tool.name));
  return toolSources.map(({ tools, own, current }) => ({
    tools: chosen(tools),
    own,
    current: current && (async () => chosen(await current())),
  }));
}

/** The executor that does everything in this process, inside the plugins' wrappers. */
export function createExecutor(parts: AgentParts): Executor {
  const { hooks, gates, toolRuns } = parts;
  const leaf = new Catalog(parts.toolSources, false, parts);
  const full = parts.maxSubagentDepth > 0 ? new Catalog(parts.toolSources, true, parts) : leaf;
  const named = new Map(
    parts.subagents.map((each) => {
      const own = narrowed(parts, each);
      return [each.name, { parts: own, catalog: new Catalog(own.toolSources, false, own), output: each.output }];
    }),
  );
  const agentOf = ({
    subagent,
    depth,
  }: Pick<ExecutionScope, 'subagent' | 'depth'>): { parts: AgentParts; catalog: Catalog; output?: Schema } => {
    const found =
      subagent === undefined ? { parts, catalog: depth < parts.maxSubagentDepth ? full : leaf } : named.get(subagent);
    if (found) return found;
    throw new TernoError(
      'configuration',
      `This agent has no subagent named ${subagent}. Give it the one that the run began with.`,
    );
  };
  const catalog = (scope: ExecutionScope): Catalog => agentOf(scope).catalog;
  const withTools = (scope: ExecutionScope): ExecutionScope => ({
    ...scope,
    tools: catalog(scope).latest.toolbox.tools,
  });
  const plansSteps = hooks.some((each) => each.beforeStep);

  const local: Executor = {
    run: async (request, host) =>
      runLoop(outermost, request, { ...host, output: agentOf(request).output ?? host.output }),
    describe: async (instructions, scope) =>
      describe(agentOf(scope).parts, await catalog(scope).first(scope), instructions),
    beforeRun: async (run, scope) => [...(await beforeRun(hooks, run, scope)), ...(await catalog(scope).news(scope))],
    async callModel(call, scope) {
      const request = { ...call.request, messages: asWritten(call.request.messages) };
      const own = agentOf(scope).parts;
      const planned = plansSteps && scope.depth === 0 && call.purpose === 'turn';
      const { llm, tools } = planned ? await planStep(hooks, call.request.messages, scope) : {};
      const { response, ...outcome } = await callWithLikelyTool(
        llm ? { ...own, llm } : own,
        { ...call, request },
        scope,
      );
      const content = response.content.map((part) => unwrapCall(part, catalog(scope).latest.callName));
      return { ...outcome, ...(tools && { tools }), response: { ...response, content } };
    },
    reviewCall: (call, approval, scope) =>
      reviewCall({ gates, bind: (each) => catalog(scope).bind(each, scope) }, call, approval, withTools(scope)),
    nextStep: async (call, soFar, scope) =>
      nextStep(await catalog(scope).bind(call, scope), call, soFar, withTools(scope)),
    async callTool(call, scope) {
      const binding = await catalog(scope).bind(call, scope);
      let paused = false;
      const { inner } = scope;
      const pause: NonNullable<typeof inner>['pause'] = (runs) => {
        paused = true;
        inner?.pause(runs);
      };
      const outcome =
        'problem' in binding
          ? errorResult(call, binding.problem)
          : scope.signal.aborted
            ? notRun(call)
            : await toolRuns.execute(binding.tool, binding.input, call, {
                ...withTools(scope),
                inner: inner && { ...inner, pause },
              });
      if (paused) return outcome;
      const result = await reviewResult(hooks, call, outcome, scope);
      // A script would take the news for its result, and the model would never hear it.
      const news = scope.scripted ? [] : await catalog(scope).news(scope);
      return news.length > 0 ? { ...result, content: [...result.content, ...news] } : result;
    },
    reviewResult: (call, result, scope) => reviewResult(hooks, call, result, scope),
    checkpoint: async () => {},
    beforeFinish: (answer, scope) => objectionTo(hooks, answer, scope),
    async afterRun(run, scope) {
      for (const each of hooks) {
        try {
          const work = each.afterRun?.({ ...publicScope(withTools(scope)), ...run });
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
  { llm, fallback, limits, instructions, sharedInstructions, subagents, hooks, hides }: AgentParts,
  { toolbox, listed, declaration, sources }: Offer,
  prompt = instructions,
): AgentDescription {
  const system = [prompt, ...sharedInstructions, ...declaration.instructions]
    .filter((text) => text.trim() !== '')
    .join('\n\n')
    .toWellFormed();
  const names = new Set([...listed.keys(), ...declaration.specs.map(({ name }) => name)]);
  const tools = [...toolbox.tools.values()].filter(({ name }) => names.has(name) || hides?.(name));
  const hasOwnSpawn = sources.some((source) => source.tools.some(({ name }) => name === spawnAgent.name));
  const delegating = [...subagents.map(({ name }) => name), ...(hasOwnSpawn ? [] : [spawnAgent.name])];
  const traits = tools.map((tool) => {
    const { name, effect, concurrent, idempotent } = tool;
    const steps = tool.nextStep && { steps: true, concurrent: false };
    return [name, { effect, concurrent, idempotent, delegates: delegating.includes(name), ...steps }] as const;
  });
  return {
    prefix: { provider: llm.provider, model: llm.model, system, tools: declaration.specs },
    traits: Object.fromEntries(traits),
    subagents: Object.fromEntries(
      subagents.map(({ name, output }) => [
        name,
        { outputSchema: output && jsonSchemaOf(output, `the output of ${name}`) },
      ]),
    ),
    checksAnswer: hooks.some((each) => each.beforeFinish),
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

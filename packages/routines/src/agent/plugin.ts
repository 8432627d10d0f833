import { resolve } from 'node:path';
import {
  defineTool,
  type Plugin,
  type PluginContribution,
  type RunScope,
  TernoError,
  type Tool,
} from '@terno/protocol';
import { ROUTINE_NAME, RUN_TOOL, SAVE_TOOL, SCRIPT_TOOL } from '../names.js';
import type { RoutineRuns, RunRequest } from '../run/routine-run.js';
import { DEFAULT_LIMITS, type ScriptLimits } from '../script/limits.js';
import type { LiveScripts } from '../script/live-scripts.js';
import type { RoutineLibrary } from '../store/library.js';
import type { Proposal } from '../verify/verify.js';
import type { Saver } from './save.js';
import { Transcripts } from './transcripts.js';

const MAX_CODE_LENGTH = 100_000;

export interface RoutinesOptions {
  /** Where the tools' relative paths start. */
  workdir: string;
  /** Without one, there is only `run_script`. */
  library?: RoutineLibrary;
  /** Whether to suggest `/learn` when a job comes up again. Default: false. */
  suggest?: boolean;
  limits?: Partial<ScriptLimits>;
}

const code = { type: 'string', maxLength: MAX_CODE_LENGTH };

function onlyInLoop(): never {
  throw new TernoError('configuration', 'This tool runs only inside the agent loop. Use conversation.call().');
}

/** Gives an agent `run_script` and, with a library, `save_routine` and `run_routine`. */
export function routines(options: RoutinesOptions): Plugin {
  if (typeof options?.workdir !== 'string' || options.workdir === '')
    throw new TernoError('configuration', 'routines needs `workdir`, the folder to work in, such as process.cwd().');
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const wrong = Object.entries(limits).find(([name, value]) => !(name in DEFAULT_LIMITS && value > 0));
  if (wrong)
    throw new TernoError(
      'configuration',
      `routines can't take the limit ${wrong.join(': ')}. Give timeMs, memoryMb or calls, above 0.`,
    );
  return { name: 'routines', setup: () => contribution({ ...options, workdir: resolve(options.workdir) }, limits) };
}

function contribution({ workdir, library, suggest }: RoutinesOptions, limits: ScriptLimits): PluginContribution {
  let live: Promise<LiveScripts> | undefined;
  const scripts = (): Promise<LiveScripts> => {
    live ??= import('../script/live-scripts.js').then(({ LiveScripts }) => new LiveScripts(limits));
    return live;
  };
  let runScript: typeof import('../script/run-script.js') | undefined;
  // Starting one needs no approval: each of its own calls is gated.
  const scriptTool = defineTool<{ code: string }>({
    name: SCRIPT_TOOL,
    description:
      `Run an async JavaScript function body that calls your tools, for loops or bulky results: await tools.bash({command: sh\`ls \${dir}\`}). ` +
      'sh quotes each value. bash gives {output, exitCode}, run_sql {columns, rows}, most others their text; a failure throws. You see only what it returns.',
    input: { type: 'object', properties: { code }, required: ['code'], additionalProperties: false },
    effect: 'internal',
    preview: (input) => ({ display: { type: 'code', language: 'javascript', code: input.code } }),
    async nextStep(input, context) {
      runScript ??= await import('../script/run-script.js');
      return runScript.nextScriptStep(await scripts(), input.code, context);
    },
    execute: onlyInLoop,
  });
  if (!library) return { tools: [scriptTool] };

  const transcripts = new Transcripts();
  const saverFor = (scope: RunScope): Saver => ({
    library: library.forUser(scope.user),
    transcript: transcripts.of(scope),
    workdir,
    limits,
  });
  const saveTool = defineTool<Proposal>({
    name: SAVE_TOOL,
    description:
      'When asked, save a job just done, to run again with no model. code is as for run_script, reads input.NAME, and with example must make the calls you made. It is checked against them, not run.',
    input: {
      type: 'object',
      properties: {
        name: { type: 'string', pattern: ROUTINE_NAME.source },
        description: { type: 'string' },
        inputs: {
          type: 'object',
          description: 'A JSON Schema for each',
          additionalProperties: { type: 'object' },
        },
        example: { type: 'object', description: 'Their values this time', additionalProperties: true },
        code,
        skip: { type: 'array', description: 'If a refusal asks', items: { type: 'integer' } },
      },
      required: ['name', 'description', 'inputs', 'example', 'code'],
      additionalProperties: false,
    },
    preview: async (proposal, scope) => (await import('./save.js')).previewSave(proposal, scope, saverFor(scope)),
    execute: async (proposal, context) => (await import('./save.js')).save(proposal, context, saverFor(context)),
  });

  let runs: Promise<RoutineRuns> | undefined;
  const runTool = defineTool<RunRequest>({
    name: RUN_TOOL,
    description: 'Run a saved routine. With finish, its result is your answer: set that if nothing else was asked.',
    input: {
      type: 'object',
      properties: {
        name: { type: 'string' },
        input: { type: 'object', additionalProperties: true },
        finish: { type: 'boolean' },
      },
      required: ['name'],
      additionalProperties: false,
    },
    effect: 'internal',
    async nextStep(request, context) {
      runs ??= import('../run/routine-run.js').then(
        async ({ RoutineRuns }) => new RoutineRuns(library, await scripts(), workdir),
      );
      return (await runs).nextStep(request, context);
    },
    execute: onlyInLoop,
  });

  const warned = new Set<string>();
  return {
    tools: [scriptTool, saveTool, runTool] as Tool[],
    wrapExecutor: (next) => transcripts.watch(next),
    hooks: {
      async beforeRun(context) {
        const own = library.forUser(context.user);
        const all = await own.list(({ code, message }) => {
          // Whoever withheld trust has said so.
          if (code !== 'untrusted' && !warned.has(message)) context.notice(message, 'warning');
          warned.add(message);
        });
        return all.length > 0 ? (await import('./recall.js')).recall(all, own, context) : [];
      },
      async afterRun(context) {
        const { trace, stopReason } = context.result;
        const from = trace.findLastIndex(
          (message) => message.role === 'user' && message.content.some((part) => part.type === 'text' && !part.source),
        );
        const results = trace.slice(from).flatMap((message) => (message.role === 'tool' ? message.content : []));
        const own = library.forUser(context.user);
        if (results.some(({ name }) => name === RUN_TOOL))
          await (await import('./after-run.js')).noteSpending(own, results, context);
        else if (suggest && stopReason === 'done' && results.length > 0)
          await (await import('./after-run.js')).suggestLearning(own, context, from);
      },
    },
  };
}

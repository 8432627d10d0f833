import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@terno/protocol';
import { type Call, Engine, type Outcome, type Script, type ScriptSource, type ScriptState } from '../script/engine.js';
import type { ScriptLimits } from '../script/limits.js';
import { COMPARISON, GAP } from './helpers.js';
import { instrument } from './instrument.js';
import { flawInWritten } from './written-files.js';

/** What is wrong with each expression, such as `is empty`, by its text. */
export type BadValues = Record<string, string>;

/** The second run's next call, and the bad values so far. */
type Report = { name: string; input: JsonObject; bad: BadValues };

interface Reading {
  skipsBlankLines: boolean;
  /** What a comparison with a bad value gives. */
  guessesTrue: boolean;
}

/** The rewritten code is several times slower, and all readings share one engine. */
const TIME_FACTOR = 10;
const MEMORY_FACTOR = 4;
/** The most that the engine was built for. */
const MAX_MEMORY_MB = 2048;
/** These stand for an expression in `BadValues`. */
const WRITTEN = 'the file that it writes';
const FILLED = 'the text that it fills in';
const PLACEHOLDER = /\{\{ ?\w[\w. -]*\}\}/;
/** An empty value that is a whole cell again has been copied as it was. */
const EMPTY_CELL = new RegExp(
  String.raw`(?<=[,;\t]"?)${GAP}(?="?([,;\t\n']|$))|(?<=^|\n)${GAP}(?=[,;\t]\S)|(?<=\| ?)${GAP}(?= ?\|)`,
  'g',
);

/**
 * A second run of a routine's code on the same results, in which a value that is missing or misread spoils whatever is
 * made from it. It calls nothing. Where it departs from the real run, that is about to rest on such a value.
 */
export class Shadow {
  /** One for each reading, started when it is first needed. */
  readonly #runs = new Map<string, { script: Script; settled: number }>();

  private constructor(
    private readonly begin: ((settings: string) => Script) | undefined,
    private readonly tolerated: readonly string[],
    private readonly fillsPlaceholders: boolean,
  ) {}

  static async start(
    { code, input, now, seed }: ScriptSource,
    tolerated: readonly string[],
    limits: ScriptLimits,
  ): Promise<Shadow> {
    const rewritten = instrument(code, tolerated, JSON.stringify(input).includes('""'));
    const fills = /\{\\?\{/.test(code) && !tolerated.includes(FILLED);
    if (rewritten === undefined) return new Shadow(undefined, tolerated, fills);
    const engine = await Engine.create({
      timeMs: limits.timeMs * TIME_FACTOR,
      memoryMb: Math.min(limits.memoryMb * MEMORY_FACTOR, MAX_MEMORY_MB),
      calls: limits.calls + 1,
    });
    const begin = (settings: string): Script => engine.start({ code: settings + rewritten, input, now, seed });
    return new Shadow(begin, tolerated, fills);
  }

  /**
   * The bad values that the real run's next call, or its answer, may rest on. `steps` are all those so far.
   */
  badValuesIn<Step extends { call: Call }>(
    real: ScriptState,
    steps: readonly Step[],
    outcomeOf: (step: Step) => Outcome,
  ): BadValues | undefined {
    const next = (reading: Reading): Report | undefined => this.#next(reading, steps, outcomeOf);
    const departs = (report: Report): boolean => !agrees(report, real);
    for (const guessesTrue of [false, true]) {
      const strict = next({ skipsBlankLines: false, guessesTrue });
      if (!strict || Object.keys(strict.bad).length === 0) break;
      if (!departs(strict)) continue;
      // A blank line is no row with missing values, if the outcome is the same without it.
      const withoutBlanks = next({ skipsBlankLines: true, guessesTrue });
      if (withoutBlanks && !departs(withoutBlanks)) continue;
      return withoutBlanks && Object.keys(withoutBlanks.bad).length > 0 ? withoutBlanks.bad : strict.bad;
    }
    if (real.type !== 'call') return undefined;
    // An edit names the placeholder that it takes out.
    const left = this.fillsPlaceholders && PLACEHOLDER.exec(JSON.stringify({ ...real.call.input, old_string: '' }));
    if (left) return { [FILLED]: `still has the placeholder ${left[0]}` };
    if (this.tolerated.includes(WRITTEN)) return undefined;
    const flaw = flawInWritten(real.call, () =>
      steps.map((step) => ({ call: step.call, value: outcomeOf(step).value })),
    );
    return flaw ? { [WRITTEN]: flaw } : undefined;
  }

  /** Whether a limit has ended a reading, so that values are no longer checked. */
  get isOverLimit(): boolean {
    return [...this.#runs.values()].some(({ script }) => script.isOverLimit);
  }

  /** Those so far, whether or not anything rests on them. */
  allBadValues<Step>(steps: readonly Step[], outcomeOf: (step: Step) => Outcome): BadValues {
    return this.#next({ skipsBlankLines: true, guessesTrue: false }, steps, outcomeOf)?.bad ?? {};
  }

  #next<Step>(reading: Reading, steps: readonly Step[], outcomeOf: (step: Step) => Outcome): Report | undefined {
    if (!this.begin) return undefined;
    const settings = `const $$skipsBlankLines = ${reading.skipsBlankLines}, $$guessesTrue = ${reading.guessesTrue};`;
    const { script, settled } = this.#runs.get(settings) ?? { script: this.begin(settings), settled: 0 };
    for (const step of steps.slice(settled)) if (script.state.type === 'call') script.settle(outcomeOf(step));
    this.#runs.set(settings, { script, settled: steps.length });
    if (script.state.type !== 'call') return undefined;
    return { ...script.state.call.input, name: script.state.call.name } as Report;
  }
}

function agrees({ name, input }: Report, real: ScriptState): boolean {
  const same = (ours: unknown, theirs: unknown, tidy: (text: string) => string): boolean =>
    isDeepStrictEqual(tidied(ours, tidy), tidied(theirs, tidy));
  if (real.type === 'error') return name === '$throw';
  if (real.type === 'return')
    return (
      name === '$return' && !/\bNaN\b/.test(JSON.stringify(real.value ?? '')) && same(input.value, real.value, asShown)
    );
  const writesTable =
    /\.([ct]sv|md)$/i.test(String(input.path)) || />\s*\S+\.([ct]sv|md)\b/i.test(String(input.command));
  return same({ type: 'call', call: { name, input } }, real, (text) =>
    writesTable ? unmarked(text).replace(EMPTY_CELL, '') : unmarked(text),
  );
}

/** Lines that are put together again keep these in the real run, and rightly. */
function unmarked(text: string): string {
  return text.replace(/[\r\ufeff]/g, '');
}

/** An answer may show that a value is missing. It may not make a number of it. */
function asShown(text: string): string {
  return unmarked(text)
    .replaceAll(GAP, '')
    .replace(/NaN|undefined/g, 'null');
}

function tidied(value: unknown, tidy: (text: string) => string): unknown {
  return JSON.parse(JSON.stringify(value ?? null), (_, each) => (typeof each === 'string' ? tidy(each) : each));
}

/** A comparison counts only where nothing says why it had no number. */
export function causesIn(bad: BadValues): string[] {
  const causes = Object.keys(bad).filter((site) => !site.startsWith(COMPARISON));
  return causes.length > 0 ? causes : Object.keys(bad);
}

export function describeBadValues(bad: BadValues): string {
  return causesIn(bad)
    .map((site) => `${site} ${bad[site]}`)
    .join(', or ');
}

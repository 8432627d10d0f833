import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { nestsTooDeep } from '@terno/internal/formats/json-depth';
import { isObject } from '@terno/internal/is-object';
import { messageOf } from '@terno/internal/text';
import type { JsonObject, JsonValue } from '@terno/protocol';
import type { QuickJSContext, QuickJSHandle, QuickJSWASMModule } from 'quickjs-emscripten-core';
import { answerIntl, INTL, USES_INTL } from './intl.js';
import type { ScriptLimits } from './limits.js';
import { PRELUDE } from './prelude.js';

const PAGES_PER_MB = 16;
/** What the engine was built to start with. */
const INITIAL_MB = 16;
const STACK_BYTES = 256 * 1024;
const MAX_MESSAGE_LENGTH = 8_000_000;

export interface Call {
  name: string;
  input: JsonObject;
}

/** A result, as a script gets it. */
export interface Outcome {
  value?: JsonValue;
  /** What a model would have read, where `value` is data. */
  text?: string;
  error?: string;
  cut?: string;
}

export type Ending =
  | { type: 'return'; value?: JsonValue; logged?: boolean }
  /** `deliberate` is for an error that the script threw itself, or let through from a call; `misfit` for `strictPatterns`. */
  | { type: 'error'; message: string; deliberate?: boolean; misfit?: boolean };

export type ScriptState = { type: 'call'; call: Call } | Ending;

export interface ScriptSource {
  code: string;
  input: JsonObject;
  /** What the script's clock says, from start to end. */
  now: number;
  seed: number;
  /**
   * Ends the script at a line that names an input and doesn't fit a pattern that was built from that input, and at a
   * replacement that finds no place for an input in a text that was read.
   */
  strictPatterns?: boolean;
}

/** The part of the global that is used here, since Node's types lack it. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Memory: new (pages: { initial: number; maximum: number }) => object;
};

let compiled: Promise<object> | undefined;

/** A QuickJS of its own, whose memory can't grow past the limit. It goes with the last reference to it. */
export class Engine {
  private constructor(
    private readonly quickJs: QuickJSWASMModule,
    private readonly limits: ScriptLimits,
  ) {}

  static async create(limits: ScriptLimits): Promise<Engine> {
    const wasmPath = (): string => createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
    compiled ??= readFile(wasmPath()).then((bytes) => WebAssembly.compile(bytes));
    const [{ newQuickJSWASMModuleFromVariant, newVariant }, variant, wasmModule] = await Promise.all([
      import('quickjs-emscripten-core'),
      import('@jitl/quickjs-wasmfile-release-sync'),
      compiled,
    ]);
    const maximum = Math.max(INITIAL_MB, Math.ceil(limits.memoryMb)) * PAGES_PER_MB;
    const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_MB * PAGES_PER_MB, maximum });
    const own = newVariant(variant.default as never, { wasmModule, wasmMemory } as never);
    return new Engine(await newQuickJSWASMModuleFromVariant(own), limits);
  }

  start(source: ScriptSource): Script {
    return new Script(this.quickJs.newContext(), source, this.limits);
  }
}

/** A script that stands at a call, or has ended. Nothing here throws: a fault is an ending. */
export class Script {
  state: ScriptState;
  /** Whether a limit ended it. */
  isOverLimit = false;
  #drive: QuickJSHandle | undefined;
  readonly #actions = new Map<string, QuickJSHandle>();
  #calls = 0;
  #spentMs = 0;
  #deadline = 0;
  #broken = false;

  constructor(
    private readonly vm: QuickJSContext,
    { code, input, now, seed, strictPatterns }: ScriptSource,
    private readonly limits: ScriptLimits,
  ) {
    vm.runtime.setMaxStackSize(STACK_BYTES);
    vm.runtime.setInterruptHandler(() => performance.now() > this.#deadline);
    this.state = this.#run(() => {
      this.#drive = vm.unwrapResult(vm.evalCode(`(${PRELUDE})(${now}, ${seed})`, 'prelude.js'));
      if (USES_INTL.test(code)) this.#addIntl();
      this.#send('input', vm.newString(JSON.stringify(input)));
      if (strictPatterns) this.#send('watch replacements');
      // This one slows every regular expression.
      if (strictPatterns && /\bRegExp\b/.test(code)) this.#send('watch patterns');
      this.#send('start', vm.unwrapResult(vm.evalCode(`(async () => { 'use strict'; ${code}\n})`, 'script.js')));
    });
  }

  /** Answers the call that it stands at, and runs on to the next. */
  settle(outcome: Outcome): void {
    this.state = this.#run(() => this.#send('settle', this.vm.newString(JSON.stringify(outcome))));
  }

  /** Makes room in its engine for another script. */
  dispose(): void {
    if (this.#broken) return;
    this.#drive?.dispose();
    for (const action of this.#actions.values()) action.dispose();
    this.vm.dispose();
  }

  #addIntl(): void {
    const { vm } = this;
    const host = vm.newFunction('intl', (...given) =>
      vm.newString(answerIntl(...given.map((each) => vm.getString(each)))),
    );
    const add = vm.unwrapResult(vm.evalCode(INTL, 'intl.js'));
    for (const handle of [vm.unwrapResult(vm.callFunction(add, vm.undefined, host)), add, host]) handle.dispose();
  }

  #send(action: string, given?: QuickJSHandle): void {
    this.#ask(action, given).dispose();
  }

  #ask(action: string, given: QuickJSHandle = this.vm.undefined): QuickJSHandle {
    const { vm } = this;
    const name = this.#actions.get(action) ?? vm.newString(action);
    this.#actions.set(action, name);
    const result = vm.callFunction(this.#drive ?? vm.undefined, vm.undefined, name, given);
    given.dispose();
    return vm.unwrapResult(result);
  }

  #run(work: () => void): ScriptState {
    const { timeMs, memoryMb, calls } = this.limits;
    const startedAt = performance.now();
    this.#deadline = startedAt + timeMs - this.#spentMs;
    let state: ScriptState;
    try {
      work();
      while (this.vm.runtime.hasPendingJob() && performance.now() <= this.#deadline)
        this.vm.unwrapResult(this.vm.runtime.executePendingJobs(1000));
      state = parseState(this.#ask('state').consume((handle) => this.vm.getString(handle)));
    } catch (error) {
      this.#broken = true;
      const { name, stack } = error as Error;
      const line = /script\.js:(\d+)/.exec(stack ?? '')?.[1];
      state = { type: 'error', message: `${name}: ${messageOf(error)}${line ? ` (line ${line} of the code)` : ''}` };
    }
    this.#spentMs += performance.now() - startedAt;
    const over = (message: string): Ending => {
      this.#broken = this.isOverLimit = true;
      return { type: 'error', message };
    };
    if (this.#spentMs > timeMs) return over(`The script computed for over ${timeMs} ms. Give heavy work to a command.`);
    if (state.type === 'error' && !state.deliberate && /out of memory|^null$/.test(state.message))
      return over(`The script ran out of memory: it has ${memoryMb} MB.`);
    if (state.type === 'call' && ++this.#calls > calls)
      return over(`A script may make ${calls} calls. Split the work.`);
    return state;
  }
}

function parseState(text: string): ScriptState {
  if (text.length > MAX_MESSAGE_LENGTH) throw new RangeError('A call or a returned value may hold 8 MB.');
  const state = JSON.parse(text) as ScriptState;
  if (nestsTooDeep(state)) throw new RangeError('A call or a returned value is nested too deeply.');
  const isSound =
    state.type === 'call'
      ? typeof state.call?.name === 'string' && isObject(state.call.input)
      : state.type === 'return' || typeof state.message === 'string';
  if (!isSound) throw new TypeError("A call's arguments must be plain JSON.");
  return state;
}

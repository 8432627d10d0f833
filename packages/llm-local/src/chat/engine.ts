import { availableParallelism, loadavg } from 'node:os';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { ChatHistoryItem, ChatWrapper, Llama, LlamaContextSequence, Token } from 'node-llama-cpp';
import type { loadModelRuntime } from '../runtime.js';

/** Input is evaluated this many tokens at a time, so that an abort is heard between them. */
const INPUT_BATCH = 128;
/** A character has at most four bytes, and so at most four tokens. */
const MAX_PENDING_TOKENS = 4;

type Runtime = Awaited<ReturnType<typeof loadModelRuntime>>;

export interface Generation {
  /** Each token with the text that it completes, which may be empty. It ends when the model does. */
  pieces: AsyncIterable<{ token: Token; text: string }>;
  reusedTokens: number;
}

/** One loaded model, with the tokens that it has evaluated. It takes one generation at a time. */
export class Engine {
  readonly #runtime: Runtime;
  readonly #llama: Llama;
  readonly #sequence: LlamaContextSequence;
  readonly #template: ChatWrapper;
  readonly trainedOnTools: boolean;

  static async open(
    runtime: Runtime,
    path: string,
    options: { contextWindow: number; threads?: number; signal: AbortSignal },
  ): Promise<Engine> {
    const { threads, signal } = options;
    let llama: Llama | undefined;
    try {
      llama = await runtime.getLlama({
        build: 'never',
        skipDownload: true,
        progressLogs: false,
        logLevel: runtime.LlamaLogLevel.disabled,
        logger: () => undefined,
        maxThreads: threads,
      });
      const model = await llama.loadModel({ modelPath: path, loadSignal: signal });
      const context = await model.createContext({
        contextSize: Math.min(options.contextWindow, model.trainContextSize),
        threads: threads ?? Math.min(llama.cpuMathCores, idleCores()),
        createSignal: signal,
      });
      return new Engine(runtime, llama, context.getSequence());
    } catch (cause) {
      await llama?.dispose();
      throwIfAborted(signal);
      throw new TernoError(
        'configuration',
        `Can't load ${path}: ${messageOf(cause)}. Check that it is a whole GGUF file; if memory is short, choose a smaller model or \`contextWindow\`.`,
        { cause },
      );
    }
  }

  private constructor(runtime: Runtime, llama: Llama, sequence: LlamaContextSequence) {
    const { model } = sequence;
    const template = model.fileInfo.metadata.tokenizer.chat_template;
    this.#runtime = runtime;
    this.#llama = llama;
    this.#sequence = sequence;
    this.trainedOnTools = template?.includes('tools') ?? false;
    this.#template = runtime.resolveChatWrapper(model, {
      type: template ? 'jinjaTemplate' : 'auto',
      warningLogs: false,
      customWrapperSettings: { jinjaTemplate: { reasoning: false } },
    });
  }

  get contextWindow(): number {
    return this.#sequence.contextSize;
  }

  /** Only the template's own markers become control tokens; the same characters in a message stay text. */
  tokenizeTurns(chatHistory: ChatHistoryItem[]): Token[] {
    const { tokenizer, tokens } = this.#sequence.model;
    const input = this.#template.generateContextState({ chatHistory }).contextText.tokenize(tokenizer);
    return tokens.shouldPrependBosToken && tokens.bos !== null && input[0] !== tokens.bos
      ? [tokens.bos, ...input]
      : input;
  }

  tokenize(text: string): Token[] {
    return this.#sequence.model.tokenize(text, false, 'trimLeadingSpace');
  }

  /** Evaluates what is new in `input`, then picks the likeliest token, of those that `grammar` allows, at each step. */
  async generate(input: Token[], grammar: string | undefined, signal: AbortSignal): Promise<Generation> {
    const sequence = this.#sequence;
    const grammarEvaluationState =
      grammar === undefined
        ? undefined
        : new this.#runtime.LlamaGrammarEvaluationState({
            model: sequence.model,
            grammar: await this.#llama.createGrammar({ grammar }),
          });
    const last = input.length - 1;
    await sequence.adaptStateToTokens(input.slice(0, last), false);
    const reusedTokens = sequence.nextTokenIndex;
    for (let at = reusedTokens; at < last; at += INPUT_BATCH) {
      throwIfAborted(signal);
      await sequence.evaluateWithoutGeneratingNewTokens(input.slice(at, Math.min(last, at + INPUT_BATCH)));
    }
    const tokens = sequence.evaluate(input.slice(last), { temperature: 0, grammarEvaluationState });
    return { reusedTokens, pieces: this.#decode(tokens, input.slice(-MAX_PENDING_TOKENS), signal) };
  }

  close(): Promise<void> {
    return this.#llama.dispose();
  }

  async *#decode(tokens: AsyncIterable<Token>, before: Token[], signal: AbortSignal): Generation['pieces'] {
    const pending: Token[] = [];
    for await (const token of tokens) {
      throwIfAborted(signal);
      pending.push(token);
      const text = this.#sequence.model.detokenize(pending, false, before);
      const whole = !text.endsWith('\ufffd') || pending.length >= MAX_PENDING_TOKENS;
      if (whole) before.push(...pending.splice(0));
      yield { token, text: whole ? text : '' };
    }
  }
}

/** llama.cpp's threads wait for each other by spinning, so one thread more than there are idle cores slows it many times over. */
function idleCores(): number {
  return Math.max(1, Math.floor(availableParallelism() - (loadavg()[0] ?? 0)));
}

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { TernoError } from '@terno/protocol';

const SIGINT = 2;
const interruptGraceMs = 2000;

/** @type {import('@terno/protocol').SandboxFactory} */
export default function pyodideSandbox(options) {
  const [unknown] = Object.keys(options);
  if (unknown) throw new TernoError('configuration', `The pyodide sandbox has no options, so leave out ${unknown}.`);
  return new PyodideSandbox();
}

class PyodideSandbox {
  // WebAssembly is no boundary here: Pyodide's bridge to JavaScript gives code all that Node can do.
  isolation = 'none';
  description = "It is Pyodide: no subprocesses or threads. The last expression's value is returned.";
  stateful = true;

  #interrupt = new Int32Array(new SharedArrayBuffer(4));
  #lifetime = new AbortController();
  #queue = Promise.resolve();
  #worker;
  #lostState = false;

  runPython(code, { timeoutMs = 30_000, env = {}, signal } = {}) {
    return this.#inTurn(signal, async () => {
      let timedOut = false;
      const overdue = new AbortController();
      const timers = [];
      const interrupt = () => {
        Atomics.store(this.#interrupt, 0, SIGINT);
        timers.push(setTimeout(() => overdue.abort(), interruptGraceMs));
      };
      const expire = () => {
        timedOut = true;
        interrupt();
      };
      Atomics.store(this.#interrupt, 0, 0);
      timers.push(setTimeout(expire, timeoutMs));
      signal?.addEventListener('abort', interrupt);
      let result;
      try {
        result = await this.#ask({ type: 'run', code, env }, overdue.signal);
      } catch (error) {
        await this.#stop();
        this.#lostState = true;
        result = { stdout: '', stderr: timedOut ? '' : `${error.message}\n`, exitCode: 1 };
      } finally {
        for (const timer of timers) clearTimeout(timer);
        signal?.removeEventListener('abort', interrupt);
      }
      this.#check(signal);
      const restarted = this.#lostState;
      this.#lostState = false;
      return { ...result, timedOut, restarted };
    });
  }

  readFile(path, { signal } = {}) {
    return this.#inTurn(signal, () => this.#ask({ type: 'read', path }));
  }

  writeFile(path, data, { signal } = {}) {
    return this.#inTurn(signal, () => this.#ask({ type: 'write', path, data }));
  }

  async close() {
    this.#lifetime.abort();
    await this.#queue;
    await this.#stop();
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** One interpreter does one thing at a time, and starts on first use. */
  #inTurn(signal, work) {
    const turn = this.#queue.then(async () => {
      this.#check(signal);
      if (!this.#worker) await this.#start();
      this.#check(signal);
      return work();
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  #check(signal) {
    if (this.#lifetime.signal.aborted) throw new TernoError('closed', 'The sandbox is closed. Make a new one.');
    if (signal?.aborted) throw new TernoError('aborted', 'The call was aborted.', { cause: signal.reason });
  }

  async #start() {
    const options = { env: {}, execArgv: [], workerData: this.#interrupt };
    this.#worker = new Worker(new URL('./worker.js', import.meta.url), options);
    // Idle, it does not keep the process alive. A listener that awaits its answer does.
    this.#worker.unref();
    try {
      await this.#ask({ type: 'hello' });
    } catch (cause) {
      await this.#stop();
      this.#check();
      throw new TernoError('sandbox_unavailable', `Pyodide did not start: ${cause.message}`, { cause });
    }
  }

  async #ask(request, overdue) {
    const signal = AbortSignal.any([this.#lifetime.signal, ...(overdue ? [overdue] : [])]);
    this.#worker.postMessage(request);
    const [{ value, error }] = await once(this.#worker, 'message', { signal });
    if (error) throw new TernoError('invalid_input', `Can't ${request.type} ${request.path ?? 'the code'}: ${error}`);
    return value;
  }

  async #stop() {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}

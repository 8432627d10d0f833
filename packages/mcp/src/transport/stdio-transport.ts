import { execFile, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { abortable } from '@terno/internal/abort';
import { type ProcessGroup, spawnGroup } from '@terno/internal/process/process-group';
import { type Reaper, startReaper } from '@terno/internal/process/reaper';
import { messageOf, tailOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { CommandLine } from '../config/runner.js';
import { MAX_MESSAGE_BYTES, messageTooLarge } from './limits.js';
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from './sdk.js';

const GRACE_MS = 500;
const NEWLINE = 0x0a;
const INSTALL_ADVICE = new Map([
  ['uvx', 'Install uv (https://docs.astral.sh/uv/)'],
  ['npx', 'Install Node.js with npm'],
  ['docker', 'Install Docker'],
]);

/** Unlike the SDK's, it ends the server's whole process group, and says why a server died. */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;

  readonly #line: CommandLine;
  readonly #cwd: string;
  #group?: ProcessGroup;
  #reaper?: Reaper;
  #streamsClosed?: Promise<unknown>;
  #closing?: Promise<void>;
  #ending?: string;
  #stderr = '';
  #unfinished: Buffer[] = [];
  #unfinishedBytes = 0;

  constructor(line: CommandLine, cwd: string) {
    this.#line = line;
    this.#cwd = cwd;
  }

  /** How the process ended by itself, if it has. */
  get ending(): string | undefined {
    return this.#ending;
  }

  /** The SDK knows a local server by this and `stderr`, and then takes silence to mean an old one. */
  get pid(): number | undefined {
    return this.#group?.child.pid;
  }

  /** The end of what it has written to stderr. */
  get stderr(): string {
    return this.#stderr;
  }

  async start(): Promise<void> {
    const { env, cleanup = [] } = this.#line;
    const { command, args, options } = forThisPlatform(this.#line, { cwd: this.#cwd, env, stdio: 'pipe' });
    this.#reaper = startReaper(cleanup, env);
    this.#group = spawnGroup(command, args, options);
    const { child } = this.#group;
    this.#reaper?.watch(child.pid);
    this.#streamsClosed = new Promise((resolve) => child.once('close', resolve));
    // A broken pipe is reported through the exit that comes with it.
    child.stdin?.on('error', () => {});
    child.stdout?.on('data', (chunk: Buffer) => this.#receive(chunk));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = tailOf(this.#stderr + text, 8000);
    });
    child.once('exit', (code, signal) => {
      if (!this.#closing) this.#ending = signal ? `It was killed by ${signal}.` : `It exited with code ${code}.`;
      void this.close();
    });
    await once(child, 'spawn').catch((cause: NodeJS.ErrnoException) => {
      throw new TernoError('configuration', this.#explainSpawnFailure(cause), { cause });
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#group?.child.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop().finally(() => this.onclose?.());
    return this.#closing;
  }

  async #stop(): Promise<void> {
    const group = this.#group;
    if (!group || !this.#streamsClosed) return;
    group.child.stdin?.end();
    await abortable(this.#streamsClosed, AbortSignal.timeout(GRACE_MS)).catch(() => {});
    await group.end();
    const [program, ...args] = this.#line.cleanup ?? [];
    if (program) await new Promise((done) => execFile(program, args, { env: this.#line.env, timeout: 15_000 }, done));
    this.#reaper?.dismiss();
    // A process that left the group may still hold these open.
    for (const stream of group.child.stdio) stream?.destroy();
  }

  #receive(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const line = Buffer.concat([...this.#unfinished, chunk.subarray(start, end)]).toString();
      this.#unfinished = [];
      this.#unfinishedBytes = 0;
      start = end + 1;
      const message = messageIn(line);
      if (message) this.onmessage?.(message);
    }
    this.#unfinished.push(chunk.subarray(start));
    this.#unfinishedBytes += chunk.length - start;
    if (this.#unfinishedBytes <= MAX_MESSAGE_BYTES) return;
    this.#unfinished = [];
    this.#ending = messageTooLarge().message;
    this.#group?.child.stdout?.destroy();
    void this.close();
  }

  #explainSpawnFailure(error: NodeJS.ErrnoException): string {
    const { command } = this.#line;
    if (!existsSync(this.#cwd)) return `Its folder ${this.#cwd} doesn't exist. Mend its "cwd".`;
    if (error.code !== 'ENOENT') return `Can't run ${command}: ${messageOf(error)}. Check that it is executable.`;
    const advice = /\s/.test(command)
      ? 'Put only the program in "command" and the rest in "args"'
      : (INSTALL_ADVICE.get(command) ?? 'Install it');
    return `The command ${JSON.stringify(command)} was not found. ${advice}, or give its full path.`;
  }
}

/** Servers print banners and logs on stdout, some with no line end before their next message. */
function messageIn(line: string): JSONRPCMessage | undefined {
  try {
    return parseJSONRPCMessage(JSON.parse(line.slice(Math.max(0, line.search(/\{\s*"/)))));
  } catch {
    return undefined;
  }
}

interface Spawnable {
  command: string;
  args: string[];
  options: SpawnOptions;
}

/** On Windows `npx` is a batch file, which only `cmd.exe` runs. cross-spawn knows how to quote for it. */
function forThisPlatform({ command, args }: CommandLine, options: SpawnOptions): Spawnable {
  if (process.platform !== 'win32') return { command, args, options };
  const crossSpawn: { _parse(command: string, args: string[], options: SpawnOptions): Spawnable } = createRequire(
    import.meta.url,
  )('cross-spawn');
  return crossSpawn._parse(command, args, options);
}

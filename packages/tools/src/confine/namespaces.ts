import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { delimiter } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { isInside } from '@terno/internal/files/real-path';
import { findProgramOutside } from '@terno/internal/process/find-program';
import { TernoError } from '@terno/protocol';
import { coveredFolders, gitEnvironment, ISOLATE, mountArguments, SHARED_NAMESPACES } from './bubblewrap-arguments.js';
import { openHandles } from './handles.js';
import type { Layout } from './layout.js';
import type { Launch, Platform } from './platform.js';
import { splice } from './proxy.js';

/**
 * Runs in the commands' network, but not among their processes, so they can't signal it. It only opens sockets there and
 * hands them over: a socket stays in the network where it was made, whoever holds it.
 */
const SOCKET_MAKER = `
const net = require('node:net');
process.on('disconnect', () => process.exit());
process.on('message', ({ id, listen, host, port }) => {
  const made = listen ? net.createServer().listen(port, host) : net.connect({ port, host, allowHalfOpen: true }).pause();
  made.once('error', () => process.send({ id }));
  made.once(listen ? 'listening' : 'connect', () => process.send({ id }, made, () => listen && made.close()));
});`;

type Request = { listen?: true; host: string; port: number };

/** One user's network and processes on Linux, which bubblewrap makes and each command enters. */
export class Namespaces implements Platform {
  readonly temp = '/tmp';
  proxyPort = 0;
  alive = true;
  readonly #waiting = new Map<number, (made: unknown) => void>();
  #requests = 0;
  /** By port: what we listen on inside, and what we listen on outside for a server inside. */
  readonly #inward = new Map<number, Server>();
  readonly #published = new Map<number, Server | undefined>();
  #localPorts: readonly number[] = [];

  private constructor(
    private readonly programs: { bwrap: string; nsenter: string },
    private readonly folder: string,
    private readonly pid: number,
    private readonly children: [holder: ChildProcess, maker: ChildProcess],
  ) {
    children[1].on('message', ({ id }: { id: number }, made) => this.#waiting.get(id)?.(made));
    for (const child of children) child.on('error', () => void this.close()).once('exit', () => void this.close());
  }

  static async open(project: string, folder: string, toProxy: (socket: Socket) => void): Promise<Namespaces> {
    const [bwrap = 'bwrap', nsenter = 'nsenter'] = await Promise.all(
      ['bwrap', 'nsenter'].map((name) => findProgramOutside(project, name)),
    );
    // It lives while our end of its input is open. When it ends, the kernel ends every process inside.
    const script = "trap '' HUP INT TERM; echo; exec >&-; read -r _";
    const args = [...SHARED_NAMESPACES, '--info-fd', '3', '--', '/bin/sh', '-c', script];
    const holder = spawn(bwrap, args, { cwd: '/', env: {}, detached: true, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] });
    const complaint = text(holder.stderr as Readable).catch(() => '');
    const info = text(holder.stdio[3] as Readable);
    const ready = await Promise.race([once(holder.stdout as Readable, 'data'), once(holder, 'exit').then(() => false)]);
    if (!ready) throw unavailable((await complaint).trim());
    const pid = (JSON.parse(await info) as { 'child-pid': number })['child-pid'];

    const enter = ['--target', String(pid), '--preserve-credentials', '--user', '--net'];
    const maker = spawn(nsenter, [...enter, process.execPath, '-e', SOCKET_MAKER], {
      cwd: '/',
      env: { ELECTRON_RUN_AS_NODE: '1' },
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const opened = new Namespaces({ bwrap, nsenter }, folder, pid, [holder, maker]);
    const proxy = await opened.#listenInside(0, toProxy);
    if (!proxy) {
      await opened.close();
      throw unavailable('nsenter could not enter its namespaces');
    }
    opened.proxyPort = (proxy.address() as AddressInfo).port;
    // None of this keeps the host process alive.
    for (const each of [holder, maker, maker.channel, ...(holder.stdio as unknown as Socket[])]) each?.unref();
    return opened;
  }

  async launch(layout: Layout, workdir: string, localPorts: readonly number[]): Promise<Launch> {
    const { bwrap, nsenter } = this.programs;
    this.#localPorts = localPorts;
    for (const port of localPorts.filter((each) => !this.#inward.has(each) && !this.#published.get(each))) {
      await this.#listenInside(port, (socket) => {
        if (this.#localPorts.includes(port)) splice(socket, connect({ host: 'localhost', port, allowHalfOpen: true }));
        else socket.destroy();
      });
    }
    const enter = [
      '--target',
      String(this.pid),
      '--preserve-credentials',
      '--user',
      '--net',
      '--pid',
      '--mount',
      '--ipc',
    ];
    const mounts = mountArguments(layout, this.folder);
    const args = [...enter, bwrap, ...ISOLATE, ...mounts.args, '--chdir', workdir, '--'];
    // Version managers put links under /run.
    const covered = ['/tmp', ...coveredFolders()];
    const PATH = process.env.PATH?.split(delimiter)
      .map((path) => (covered.some((each) => isInside(each, path)) && existsSync(path) ? realpathSync(path) : path))
      .join(delimiter);
    return {
      program: nsenter,
      args,
      env: { PATH, ...gitEnvironment(layout) },
      open: () => openHandles(mounts.handles),
    };
  }

  async publish(): Promise<number[]> {
    const listening = await this.#listening();
    const taken: number[] = [];
    for (const [port, server] of this.#published) {
      if (listening.has(port)) continue;
      server?.close();
      this.#published.delete(port);
    }
    for (const [port, host] of listening) {
      if (!this.alive || this.#inward.has(port) || this.#published.has(port)) continue;
      const server = createServer({ allowHalfOpen: true, pauseOnConnect: true }, async (socket) => {
        socket.on('error', () => {});
        const inner = await this.#make<Socket>({ host, port });
        if (inner) splice(socket, inner);
        else socket.destroy();
      });
      this.#published.set(port, server);
      await once(server.listen(port, '127.0.0.1').unref(), 'listening').catch(() => {
        this.#published.set(port, undefined);
        taken.push(port);
      });
    }
    return taken;
  }

  async close(): Promise<void> {
    this.alive = false;
    for (const answer of this.#waiting.values()) answer(undefined);
    for (const server of [...this.#inward.values(), ...this.#published.values()]) server?.close();
    for (const child of this.children) child.kill('SIGKILL');
  }

  /** The ports that something inside listens on, each with an address to reach it by. */
  async #listening(): Promise<Map<number, string>> {
    const read = (name: string): Promise<string> => readFile(`/proc/${this.pid}/net/${name}`, 'latin1').catch(() => '');
    // The tables are slow to read, and this count is not. Our own sockets are in it.
    const inUse = [...(await Promise.all(['sockstat', 'sockstat6'].map(read))).join().matchAll(/TCP6?: inuse (\d+)/g)];
    const ports = new Map<number, string>();
    if (!this.alive || inUse.reduce((sum, [, count]) => sum + Number(count), 0) <= this.#inward.size) return ports;
    for (const [name, host] of [
      ['tcp6', '::1'],
      ['tcp', '127.0.0.1'],
    ] as const) {
      for (const [, address = '', port = ''] of (await read(name)).matchAll(/^ *\d+: (\w+):(\w{4}) \w+:\w{4} 0A /gm))
        ports.set(Number.parseInt(port, 16), address.endsWith('0100007F') ? '127.0.0.1' : host);
    }
    return ports;
  }

  async #listenInside(port: number, accept: (socket: Socket) => void): Promise<Server | undefined> {
    const server = await this.#make<Server>({ listen: true, host: '127.0.0.1', port });
    if (server) this.#inward.set((server.address() as AddressInfo).port, server.on('connection', accept).unref());
    return server;
  }

  async #make<Made>(request: Request): Promise<Made | undefined> {
    if (!this.alive) return undefined;
    const id = this.#requests++;
    const { channel } = this.children[1];
    channel?.ref();
    const made = await new Promise((answer) => {
      this.#waiting.set(id, answer);
      this.children[1].send({ id, ...request }, (error) => error && answer(undefined));
    });
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.children[1].channel?.unref();
    return made as Made | undefined;
  }
}

function unavailable(cause: string): TernoError {
  return new TernoError(
    'sandbox_unavailable',
    `The command was not run, since bubblewrap can't confine it (${cause}).`,
  );
}

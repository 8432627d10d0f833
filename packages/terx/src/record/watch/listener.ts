import type { Protocol } from 'devtools-protocol';
import { canWrite } from '../../browser/activity.js';
import { type Channel, unlessGone } from '../../browser/channel.js';
import { WORLD_NAME, World } from '../../browser/world.js';
import { BINDING, WATCHER } from '../../capture-script.js';
import type { WatchMessage } from '../../page/watch/messages.js';
import { SCRIPT_URL } from '../../page-script.js';
import type { ForeignScript, LogEntry, Place } from './log.js';
import { isForeign, isLibraryHelper, mayBePlaywrightRead, natureOf, natureOfHelper } from './scripts.js';

const OBJECT_GROUP = 'terx-capture';

export interface ListenerHost {
  /** Whether the library's reads are told one by one. */
  seesReads: boolean;
  log(entry: LogEntry): void;
  nextScriptNumber(): number;
  /** A tab or a frame may be on its way. */
  expectTarget(): void;
  titleOfFrame(frameId: string): Promise<string>;
}

/** Logs what happens in one target: a tab, or a frame in another process. */
export class Listener {
  readonly frames = new Set<string>();
  readonly #contexts = new Map<number, { name: string; frameId: string; place?: Place }>();
  readonly #foreign = new Map<string, ForeignScript | undefined>();
  #scriptId: string | undefined;
  #live = false;
  #stopped = false;

  constructor(
    readonly channel: Channel,
    readonly tabId: string,
    private readonly host: ListenerHost,
  ) {}

  /** The commands are sent together, since the target may get input at any moment. */
  async start(script: string): Promise<void> {
    const { channel } = this;
    this.#listenToScripts();
    this.#listenToPage();
    const [, , , { identifier }] = await Promise.all([
      channel.send('Page.enable', { enableFileChooserOpenedEvent: true }),
      channel.send('Runtime.enable'),
      channel.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD_NAME }),
      channel.send('Page.addScriptToEvaluateOnNewDocument', {
        source: script,
        worldName: WORLD_NAME,
        runImmediately: true,
      }),
      channel.send('Network.enable'),
      // The scripts that are there already are announced before the answer comes.
      channel.send('Debugger.enable').then(() => {
        this.#live = true;
      }),
      channel.send('Debugger.setSkipAllPauses', { skip: true }),
    ]);
    this.#scriptId = identifier;
    const { frameTree } = await channel.send('Page.getFrameTree');
    const trees = [frameTree];
    for (const { frame, childFrames = [] } of trees) {
      this.frames.add(frame.id);
      trees.push(...childFrames);
    }
    await Promise.all(trees.map(({ frame }) => this.#enter(frame.id)));
  }

  /** Returns when every document has told all that it knows. */
  async check(upTo: number): Promise<void> {
    await Promise.all(this.#ourContexts().map((id) => this.#evaluate(id, `check(${upTo})`)));
  }

  /** Returns when all that the target has sent so far has come. It runs no script. */
  flush(): Promise<void> {
    return this.channel.tell('Runtime.getIsolateId');
  }

  async stop(): Promise<void> {
    const { channel } = this;
    this.#stopped = true;
    const identifier = this.#scriptId;
    await Promise.all([
      identifier && channel.tell('Page.removeScriptToEvaluateOnNewDocument', { identifier }),
      ...this.#ourContexts().map((id) => this.#evaluate(id, 'close()')),
      channel.tell('Runtime.releaseObjectGroup', { objectGroup: OBJECT_GROUP }),
      channel.tell('Runtime.removeBinding', { name: BINDING }),
      channel.tell('Debugger.disable'),
    ]);
  }

  #log(entry: LogEntry): void {
    if (!this.#stopped) this.host.log(entry);
  }

  #ourContexts(): number[] {
    return [...this.#contexts].flatMap(([id, { name }]) => (name === WORLD_NAME ? id : []));
  }

  /** Nothing comes back from a document that has gone. */
  async #evaluate(contextId: number, call: string): Promise<Protocol.Runtime.RemoteObject | undefined> {
    const expression = `globalThis.${WATCHER}?.${call}\n//# sourceURL=${SCRIPT_URL}`;
    const answer = this.channel.send('Runtime.evaluate', { expression, contextId, objectGroup: OBJECT_GROUP });
    return (await answer.catch(() => undefined))?.result;
  }

  #listenToScripts(): void {
    const { channel } = this;
    channel.on('Runtime.executionContextCreated', ({ context: { id, name, auxData } }) => {
      this.#contexts.set(id, { name, frameId: auxData?.frameId });
    });
    channel.on('Runtime.executionContextDestroyed', ({ executionContextId }) =>
      this.#contexts.delete(executionContextId),
    );
    channel.on('Runtime.executionContextsCleared', () => {
      this.#contexts.clear();
      // A new process numbers its scripts from the start.
      this.#foreign.clear();
    });
    channel.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      if (name === BINDING && !this.#stopped) this.#received(JSON.parse(payload), executionContextId);
    });
    channel.on('Debugger.paused', () => void channel.tell('Debugger.resume'));
    channel.on('Debugger.scriptParsed', (event) => {
      if (this.#stopped || !isForeign(event, this.#foreign)) return;
      if (this.#live) this.#evaluated(event);
      else if (event.url === '' || event.url.startsWith('pptr:')) this.#foreign.set(event.scriptId, undefined);
    });
    channel.on('Network.requestWillBeSent', ({ request, initiator, type, wallTime }) => {
      const scripts = initiator.stack?.callFrames.flatMap(({ scriptId }) => this.#foreign.get(scriptId) ?? []) ?? [];
      if (canWrite(request.method, scripts.length > 0 ? undefined : type))
        this.#log({ type: 'request', scripts, at: wallTime * 1000 });
    });
  }

  /** What a script has changed is asked at once, ahead of its client's next command. */
  #evaluated(event: Protocol.Debugger.ScriptParsedEvent): void {
    const { scriptId, url, executionContextId } = event;
    const worldName = this.#contexts.get(executionContextId)?.name ?? '';
    if (isLibraryHelper(event, worldName)) {
      this.#foreign.set(scriptId, undefined);
      if (!this.host.seesReads && mayBePlaywrightRead(event, worldName)) {
        const source = this.channel.send('Debugger.getScriptSource', { scriptId }).catch(() => undefined);
        const nature = source.then((answer) => natureOfHelper(answer?.scriptSource ?? ''));
        this.#log({ type: 'script', script: { number: 0, nature } });
      }
      return;
    }
    const nature = this.channel.send('Debugger.getScriptSource', { scriptId }).then(
      ({ scriptSource }) => natureOf(url, scriptSource, !event.stackTrace?.callFrames.length),
      () => natureOf(url, undefined),
    );
    const script = { number: this.host.nextScriptNumber(), nature };
    this.#foreign.set(scriptId, script);
    this.#log({ type: 'script', script });
    void this.#checkAfter(script.number);
  }

  /** The script's time ends when the last document has answered. */
  async #checkAfter(upTo: number): Promise<void> {
    const contexts = this.#ourContexts();
    await Promise.all(
      contexts.map((id, index) => this.#evaluate(id, `check(${index === contexts.length - 1 ? upTo : 0})`)),
    );
  }

  #listenToPage(): void {
    const { channel, host, tabId } = this;
    channel.on('Page.windowOpen', () => host.expectTarget());
    channel.on('Page.frameAttached', ({ frameId }) => {
      this.frames.add(frameId);
      host.expectTarget();
    });
    channel.on('Page.frameNavigated', ({ frame }) => {
      this.frames.add(frame.id);
      if (!frame.parentId && frame.url !== 'about:blank') this.#log({ type: 'loaded', tabId });
    });
    const requests = new Map<string, { wallTime: number; timestamp: number }>();
    channel.on('Network.requestWillBeSent', ({ requestId, type, wallTime, timestamp }) => {
      if (type === 'Fetch' || type === 'XHR' || type === 'Script') requests.set(requestId, { wallTime, timestamp });
    });
    const answered = ({ requestId, timestamp }: { requestId: string; timestamp: number }): void => {
      const sent = requests.get(requestId);
      if (sent)
        this.#log({
          type: 'answered',
          begunAt: sent.wallTime * 1000,
          at: (sent.wallTime + timestamp - sent.timestamp) * 1000,
        });
    };
    // A page may act on the headers, and never read the body.
    channel.on('Network.responseReceived', answered);
    channel.on('Network.loadingFinished', (event) => {
      answered(event);
      requests.delete(event.requestId);
    });
    channel.on('Page.downloadWillBegin', () => this.#log({ type: 'download' }));
    channel.on('Page.frameDetached', () => host.expectTarget());
    channel.on('Page.frameRequestedNavigation', ({ frameId, url, reason }) => {
      this.#log({
        type: 'asked',
        frameId,
        url,
        byScript: reason !== 'metaTagRefresh' && reason !== 'httpHeaderRefresh',
      });
    });
    channel.on('Page.navigatedWithinDocument', ({ frameId, navigationType }) => {
      if (navigationType !== 'other') this.#log({ type: 'asked', frameId, url: '', byScript: true });
    });
    channel.on('Page.frameStartedNavigating', ({ frameId, url, navigationType }) => {
      if (frameId === tabId) this.#log({ type: 'started', tabId, url, how: navigationType });
    });
    channel.on('Page.fileChooserOpened', ({ frameId, backendNodeId }) => {
      this.#log({ type: 'chooser' });
      if (!this.#stopped) this.#watchInput(frameId, backendNodeId).catch(() => {});
    });
  }

  #received(message: WatchMessage, contextId: number): void {
    const context = this.#contexts.get(contextId) ?? { name: WORLD_NAME, frameId: this.tabId };
    const { frameId } = context;
    if (message.kind === 'look') {
      void this.#findClosedRoots(frameId);
      return;
    }
    const frameTitle = async (): Promise<string | undefined> =>
      frameId === this.tabId ? undefined : this.host.titleOfFrame(frameId);
    context.place ??= { tabId: this.tabId, frameId, frameTitle: frameTitle() };
    const upload = message.kind === 'action' && message.action.action === 'upload' ? message.action : undefined;
    const paths =
      upload && Promise.all(upload.names.map((_, index) => this.#pathOf(contextId, `file(${upload.id}, ${index})`)));
    this.#log({ type: 'message', place: context.place, message, paths });
  }

  async #pathOf(contextId: number, call: string): Promise<string | undefined> {
    const objectId = (await this.#evaluate(contextId, call))?.objectId;
    const info = objectId ? await this.channel.send('DOM.getFileInfo', { objectId }).catch(() => undefined) : undefined;
    return info?.path || undefined;
  }

  async #watchInput(frameId: string, backendNodeId: number | undefined): Promise<void> {
    const executionContextId = this.#ourContexts().find((id) => this.#contexts.get(id)?.frameId === frameId);
    const { object } = await this.channel.send('DOM.resolveNode', {
      backendNodeId,
      executionContextId,
      objectGroup: OBJECT_GROUP,
    });
    await this.channel.send('Runtime.callFunctionOn', {
      functionDeclaration: `function () { ${WATCHER}.watchInput(this); }\n//# sourceURL=${SCRIPT_URL}\n`,
      objectId: object.objectId,
    });
  }

  /** A session whose owner had switched `Runtime` on is not told of the contexts that are there already. */
  async #enter(frameId: string): Promise<void> {
    const world = await unlessGone(
      this.channel.send('Page.createIsolatedWorld', { frameId, worldName: WORLD_NAME }),
      undefined,
    );
    if (world && !this.#contexts.has(world.executionContextId))
      this.#contexts.set(world.executionContextId, { name: WORLD_NAME, frameId });
    await this.#findClosedRoots(frameId);
  }

  async #findClosedRoots(frameId: string): Promise<void> {
    try {
      await (await World.create(this.channel, frameId, `() => [${WATCHER}]\n//# sourceURL=${SCRIPT_URL}\n`)).survey(
        false,
      );
    } catch {
      // The document has gone, and its successor will ask for itself.
    }
  }
}

import { TernoError } from '@terno/protocol';

/** A Chrome DevTools Protocol session attached to one page: all that Terx needs of a browser. */
export interface CdpSession {
  send(method: never, params?: never): Promise<unknown>;
  on(event: never, listener: never): unknown;
  off(event: never, listener: never): unknown;
}

type OwnSession = CdpSession & { detach(): Promise<void> };

interface PuppeteerPage {
  createCDPSession(): Promise<OwnSession>;
}

interface PlaywrightPage {
  context(): { newCDPSession(page: never): Promise<OwnSession> };
}

/** A Puppeteer Page, a Playwright Page, or a CDP session. Terx never closes it. */
export type BrowserPage = PuppeteerPage | PlaywrightPage | CdpSession;

/** `CdpSession`, as we call it. Each library types its own methods more narrowly. */
export interface Wire {
  send(method: string, params?: object): Promise<unknown>;
  on(event: string, listener: (params: never) => void): unknown;
  off(event: string, listener: (params: never) => void): unknown;
}

export interface Connection {
  wire: Wire;
  /** Ends a session that we opened, and with it all that we switched on. The caller's own session has none. */
  detach?(): Promise<void>;
  /** Whether the caller's own code answers dialogs. */
  hostAnswersDialogs: boolean;
  /** Keeps dialogs from the caller's listeners while `isOurs` says so. Returns a function that undoes it. */
  claimDialogs(isOurs: () => boolean): () => void;
  /** For a library that has taken the browser's downloads for itself. Returns a function that stops listening. */
  onDownload?(listener: (download: LibraryDownload) => void): () => void;
}

export interface LibraryDownload {
  suggestedFilename(): string;
  saveAs(path: string): Promise<void>;
}

interface Emitter {
  emit(event: string, ...rest: unknown[]): boolean;
  on(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
  listenerCount(event: string): number;
}

export function assertBrowserPage(page: unknown): void {
  const has = (method: string): boolean =>
    typeof (page as Record<string, unknown> | undefined)?.[method] === 'function';
  if (has('createCDPSession') || has('context') || ['send', 'on', 'off'].every(has)) return;
  throw new TernoError(
    'invalid_input',
    '"page" must be a Puppeteer Page, a Playwright Page, or a CDP session with send, on and off.',
  );
}

export async function connect(page: BrowserPage): Promise<Connection> {
  if ('send' in page) return { wire: page as Wire, hostAnswersDialogs: false, claimDialogs: () => () => {} };
  const session = await ('createCDPSession' in page
    ? page.createCDPSession()
    : page.context().newCDPSession(page as never));
  const emitter = page as unknown as Emitter;
  return {
    wire: session as Wire,
    detach: () => session.detach(),
    hostAnswersDialogs: emitter.listenerCount('dialog') > 0,
    claimDialogs: (isOurs) => claimDialogs(emitter, isOurs),
    onDownload:
      'createCDPSession' in page
        ? undefined
        : (listener) => {
            emitter.on('download', listener as () => void);
            return () => void emitter.off('download', listener as () => void);
          },
  };
}

/** A listener that accepts every dialog would answer before we could check the message; and with none, Playwright dismisses. */
function claimDialogs(page: Emitter, isOurs: () => boolean): () => void {
  const own = Object.getOwnPropertyDescriptor(page, 'emit');
  const emit = page.emit;
  const listener = (): void => {};
  page.on('dialog', listener);
  page.emit = (event, ...rest) => (event === 'dialog' && isOurs()) || emit.call(page, event, ...rest);
  return () => {
    if (own) Object.defineProperty(page, 'emit', own);
    else Reflect.deleteProperty(page, 'emit');
    page.off('dialog', listener);
  };
}

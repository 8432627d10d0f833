import type { Channel } from './channel.js';

/** A navigation that was asked for and never starts was cancelled. */
const START_MS = 2000;
/** Longer than this, a request is taken for a stream or a long poll. */
const REQUEST_MS = 3000;
/** The time that a page gets to draw an answer, once it has the headers or the whole of it. */
const AFTER_HEADERS_MS = 100;
const AFTER_BODY_MS = 10;

/** A beacon or a policy report is the browser's own business. */
export function canWrite(method: string, resourceType: string | undefined): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(method) && resourceType !== 'Ping' && resourceType !== 'CSPViolationReport';
}

/** The navigations and requests that our last input set off. The next step waits for them. */
export class Activity {
  /** Each until the time when it no longer counts. */
  readonly #navigations = new Map<string, number>();
  readonly #requests = new Map<string, number>();
  #counting = false;
  readonly #open = new Set<string>();
  /** How many documents the tab has loaded, and how many requests that can write it has sent. */
  loads = 0;
  writes = 0;

  listen(channel: Channel): void {
    channel.on('Page.frameRequestedNavigation', ({ frameId, disposition }) => {
      if (disposition === 'currentTab' && !this.isNavigating(frameId))
        this.#navigations.set(frameId, performance.now() + START_MS);
    });
    channel.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
      if (!/sameDocument/i.test(navigationType)) this.#navigations.set(frameId, Number.POSITIVE_INFINITY);
    });
    channel.on('Page.frameNavigated', ({ frame }) => {
      this.#navigations.delete(frame.id);
      if (frame.parentId) return;
      this.loads++;
      this.#requests.clear();
      this.#open.clear();
    });
    for (const event of ['Page.frameStoppedLoading', 'Page.frameDetached', 'Page.navigatedWithinDocument'] as const) {
      channel.on(event, ({ frameId }) => this.#navigations.delete(frameId));
    }
    channel.on('Network.requestWillBeSent', ({ requestId, type, request }) => {
      if (canWrite(request.method, type)) this.writes++;
      if (!this.#counting || (type !== 'Fetch' && type !== 'XHR')) return;
      this.#requests.set(requestId, performance.now() + REQUEST_MS);
      this.#open.add(requestId);
    });
    channel.on('Network.responseReceived', ({ requestId }) => this.#endSoon(requestId, AFTER_HEADERS_MS));
    channel.on('Network.loadingFinished', ({ requestId }) => this.#endSoon(requestId, AFTER_BODY_MS));
    channel.on('Network.loadingFailed', ({ requestId }) => this.#endSoon(requestId, AFTER_BODY_MS));
  }

  /** Call before giving input. Requests count from then until `stopCounting`, so a page that polls can't hold a step for ever. */
  startCounting(): void {
    this.#counting = true;
  }

  stopCounting(): void {
    this.#counting = false;
    this.#requests.clear();
    this.#open.clear();
  }

  isNavigating(frameId: string): boolean {
    return (this.#navigations.get(frameId) ?? 0) > performance.now();
  }

  isRequesting(): boolean {
    return [...this.#requests.values()].some((until) => until > performance.now());
  }

  /** Whether a request is still unanswered, however long it has taken. */
  isAwaitingAnswer(): boolean {
    return this.#open.size > 0;
  }

  #endSoon(requestId: string, ms: number): void {
    this.#open.delete(requestId);
    if (this.#requests.has(requestId)) this.#requests.set(requestId, performance.now() + ms);
  }
}

import { Watcher, type WatcherOptions } from './page/watch/watcher.js';

/** Locals of the function that `capture-script.ts` wraps around this script. */
declare const options: WatcherOptions;
declare const deliver: (watcher: Watcher) => void;

deliver(new Watcher(options));

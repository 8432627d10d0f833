import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { lacks } from '../../../test/support/services.js';
import { browsers as startBrowsers } from '../bench/real-apps/browsers.js';
import { isInstalled } from '../bench/real-apps/install.mjs';
import { suites } from '../bench/real-apps/suites.js';
import type { App, Task } from '../bench/real-apps/task.js';
import { recordAndReplay } from '../bench/real-apps/trial.js';

/** A few of the tasks of `pnpm bench real-apps`. */
const SAMPLE = {
  django: ['autocomplete-by-enter', 'edit-row-of-email'],
  mui: ['filter-then-archive-shown', 'date-in-segments'],
  'ant-design': ['cascader-and-tree'],
  'react-select': ['async-wait-and-enter'],
  'ag-grid': ['select-editor'],
  quill: ['bold-in-the-middle'],
};

const missing = lacks(
  'Django and the component libraries',
  isInstalled(),
  'Run node packages/terx/bench/real-apps/install.mjs',
);
const browsers = startBrowsers();
afterAll(browsers.close);

describe.skipIf(missing).each(Object.entries(SAMPLE))('%s', (suite, names) => {
  let app: App;
  beforeAll(async () => {
    app = await suites[suite].start();
    return app.close;
  });
  const named = (name: string) => suites[suite].tasks.find((task) => task.name === name) as Task;

  it.each(names)('replays %s with new values', { timeout: 240_000 }, async (name) => {
    expect(await recordAndReplay({ app, browsers }, named(name))).toEqual({ verdict: 'replayed', notes: [] });
  });

  it.runIf(suite === 'quill')('counts a hit that leaves another state as wrong', { timeout: 240_000 }, async () => {
    const task = named('fill');
    const { verdict } = await recordAndReplay(
      { app, browsers },
      { ...task, changes: () => task.changes(task.values[0]) },
    );
    expect(verdict).toBe('wrong');
  });
});

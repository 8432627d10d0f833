import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { usePlaywright } from './support/libraries.js';
import { useRig } from './support/rig.js';
import { type Lesson, routesOf } from './support/routes.js';
import { SCENARIOS } from './support/scenarios.js';

/** For a replay that is to stop: it need not wait long for what never comes. */
const SOON_MS = 300;

// Most of a scenario is waiting, so the routes run side by side, each in a browser of its own.
describe.concurrent.each(['actions', 'capture', 'mcp', 'agent'] as const)('by %s', { timeout: 240_000 }, (name) => {
  const rig = useRig();
  const route = routesOf(rig, name === 'capture' ? usePlaywright() : undefined)[name];
  const scenarios = Object.entries(SCENARIOS).filter(([, { routes }]) => routes?.includes(name) ?? true);

  it.sequential.each(scenarios)('%s', async (_, scenario) => {
    rig.site.serve(scenario.pages);
    const refusal = await route.learn(scenario);
    // A file must hold for any input, so the agent's proposal is refused where a cache entry is pinned.
    if (name === 'agent' && scenario.replays[0].code === 'variable_pinned')
      return expect(refusal).toContain('for this value only');
    expect(refusal).toBe('');
    for (const { pages = scenario.pages, values = scenario.values, log, code, outputs } of scenario.replays) {
      rig.site.serve(pages);
      const outcome = await route.repeat(scenario, values, log ? 10_000 : SOON_MS);
      if (log) expect({ ...outcome, log: rig.site.log }).toMatchObject({ status: 'hit', messages: '', log });
      else expect({ ...outcome, log: rig.site.log }).toMatchObject({ codes: expect.arrayContaining([code]), log: [] });
      outputs?.(outcome.outputs);
    }
  });

  it.sequential('does not save a form whose upload the page dropped', async () => {
    const file = join(rig.folder, 'photo.txt');
    writeFileSync(file, 'x');
    const page = (change: string) =>
      `<label>Photo <input id="f" type="file" onchange="${change}"></label><button onclick="done(f.files.length)">Save</button>`;
    const lesson: Lesson = {
      pages: page(''),
      values: { file },
      moves: [
        { do: 'upload', on: ['button', 'Photo'], with: '{{file}}' },
        { do: 'click', on: ['button', 'Save'] },
      ],
    };
    rig.site.serve(lesson.pages);
    expect(await route.learn(lesson)).toBe('');
    rig.site.serve(page("value = ''"));
    expect([(await route.repeat(lesson, { file }, SOON_MS)).codes, rig.site.log]).toEqual([['value_mismatch'], []]);
  });
});

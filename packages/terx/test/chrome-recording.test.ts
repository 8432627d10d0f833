import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { useRig } from './support/rig.js';
import { terx } from './support/terx-command.js';

const rig = useRig();
const IMPORT = ['record', 'greet', '--from', 'flow.json', '--var', 'name=Dana', '--until-text', 'All done'];

it("saves a workflow from the JSON of Chrome's Recorder, which then runs with new values", async () => {
  rig.site.serve(
    `<input id="name" aria-label="Name"><button onclick="done('greet ' + $('#name').value)">Greet</button>`,
  );
  const field = { target: 'main', selectors: [['aria/Name'], ['#name']] };
  const steps = [
    {
      type: 'setViewport',
      width: 900,
      height: 700,
      deviceScaleFactor: 1,
      isMobile: false,
      hasTouch: false,
      isLandscape: false,
    },
    { type: 'navigate', url: rig.site.url, assertedEvents: [{ type: 'navigation', url: rig.site.url }] },
    { type: 'click', ...field, offsetX: 10, offsetY: 8 },
    { type: 'change', ...field, value: 'Dana' },
    { type: 'click', target: 'main', selectors: [['aria/Greet'], ['button']], offsetX: 10, offsetY: 8 },
  ];
  writeFileSync(join(rig.folder, 'flow.json'), `\uFEFF${JSON.stringify({ title: 'Greet someone', steps })}`);
  expect(await terx(rig.folder, IMPORT)).toMatchObject({ code: 0, stdout: expect.stringContaining('Greet someone') });
  expect(await terx(rig.folder, ['run', 'greet', '--var', 'name=Ann'])).toMatchObject({ code: 0 });
  expect(rig.site.log).toEqual(['greet Dana', 'greet Ann']);
}, 180_000);

it('says how to export a recording that is in another format', async () => {
  writeFileSync(join(rig.folder, 'flow.json'), "const puppeteer = require('puppeteer');");
  expect((await terx(rig.folder, IMPORT)).stderr).toContain('export it as JSON');
});

// Records a browser task once, replays it with other values, and refuses when the page is not right. No model is used.
import { ReplayCache, TerxWorkflow } from '@terno/terx';
import { launchChromium } from '../../test/support/chromium.js';
import { startTeamSite } from '../support/team-site.js';

const { browser, close } = await launchChromium();
const site = await startTeamSite();
const cache = new ReplayCache({ path: ':memory:' });
const page = await browser.newPage();

async function remove(title: string, member: string, expected: string): Promise<void> {
  await page.goto(`${site.url}/team`);
  const { report } = await new TerxWorkflow({
    cache,
    page,
    task: 'remove a member',
    scopeId: 'demo:admin',
    variables: { member, note: 'left the company' },
    precondition: { urlContains: '/team' },
    postcondition: { textContains: 'Member removed' },
    timeoutMs: expected === 'refused' ? 500 : undefined,
  }).run(async (actions) => {
    await actions.typeInto('textbox', 'Reason', '{{note}}');
    await actions.click('button', 'Remove', { within: '{{member}}' });
  });
  console.log(`\n${title}: ${report.status} in ${report.durationMs} ms`);
  for (const { description } of report.steps) console.log(`  did: ${description}`);
  for (const { code, message } of report.reasons) console.log(`  ${code}: ${message}`);
  console.log(`  the server now has: ${[...site.members].join(', ')}`);
  if (report.status !== expected) process.exitCode = 1;
}

try {
  await remove('Remove Dana, for the first time', 'Dana', 'miss');
  await remove('Remove Ann (not Anna), from the recording', 'Ann', 'hit');
  site.extra = '<div id="consent" style="position:fixed;inset:0">We use cookies</div>';
  await remove('Remove Lee, while an overlay covers the page', 'Lee', 'refused');
  const audit = await cache.verifyAudit();
  console.log(`\nAudit log: ${audit.ok ? `${audit.records} records, chain intact` : 'broken'}`);
} finally {
  await Promise.all([cache.close(), close()]);
  site.close();
}

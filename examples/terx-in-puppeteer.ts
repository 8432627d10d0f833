// Terx inside an existing Puppeteer program: the program keeps its browser and page, and hands over one task.
// Run it with TERX_BROWSER set to the path of Chrome or Chromium, or with Chrome installed in its usual place.
import { ReplayCache, type ReplayReport, TerxWorkflow } from '@terno/terx';
import { launch } from 'puppeteer-core';
import { startTeamSite } from './support/team-site.js';

const site = await startTeamSite();
const executablePath = process.env.TERX_BROWSER;
const browser = await launch({
  ...(executablePath ? { executablePath } : { channel: 'chrome' }),
  args: ['--disable-quic', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
});
const page = await browser.newPage();
const cache = new ReplayCache({ path: process.env.TERX_CACHE ?? '.terx/cache.db' });

async function removeMember(member: string, note: string): Promise<ReplayReport> {
  await page.goto(`${site.url}/team`);
  const workflow = new TerxWorkflow({
    cache,
    page,
    task: 'remove a member',
    scopeId: `${site.url}:admin`,
    variables: { member, note },
    precondition: { urlContains: '/team' },
    postcondition: { textContains: 'Member removed' },
  });
  // The callback runs only on a miss. It is the place for the expensive part, such as a model that finds the way.
  const { report } = await workflow.run(async (actions) => {
    await actions.typeInto('textbox', 'Reason', '{{note}}');
    await actions.click('button', 'Remove', { within: '{{member}}' });
  });
  return report;
}

try {
  console.log(`Dana: ${(await removeMember('Dana', 'left')).status}`);
  console.log(`Ann: ${(await removeMember('Ann', 'moved to sales')).status}`);
  console.log(`Left in the team: ${[...site.members].join(', ')}`);
} finally {
  await Promise.all([cache.close(), browser.close()]);
  site.close();
}

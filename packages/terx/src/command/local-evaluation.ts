import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type LaunchOptions, openBrowser } from '../browser/launch.js';
import { TerxWorkflow } from '../run/terx-workflow.js';
import { ReplayCache } from '../store/cache.js';
import type { Check } from './browser-commands.js';

const COVER = '<div style="position:fixed;inset:0">We use cookies</div>';

const TRIALS = [
  { name: 'a cold run is recorded', rows: ['Ann', 'Bob'], member: 'Bob', status: 'miss', removes: 'Bob' },
  { name: 'it replays with a new value', rows: ['Anna', 'Bob', 'Ann'], member: 'Ann', status: 'hit', removes: 'Ann' },
  { name: 'a missing row is refused', rows: ['Anna'], member: 'Ann', status: 'refused' },
  { name: 'two equal rows are refused', rows: ['Ann', 'Ann'], member: 'Ann', status: 'refused' },
  { name: 'a covered button is refused', rows: ['Ann'], member: 'Ann', status: 'refused', extra: COVER },
];

function teamPage(rows: string[], extra = ''): string {
  const row = (name: string): string =>
    `<tr><td>${name}<td><form method="post" action="/remove/${name}"><button>Remove</button></form>`;
  return `<!doctype html><title>Team</title><table>${rows.map(row).join('')}</table>${extra}`;
}

/** Records and replays against a server of its own, whose state judges each trial. It shows that the install works, no more. */
export async function evaluateLocally(launch: LaunchOptions): Promise<Check[]> {
  const opened = await openBrowser(launch);
  const removed: string[] = [];
  let html = '';
  const server = createServer((request, response) => {
    if (request.method === 'POST') removed.push(request.url?.split('/').pop() ?? '');
    response.setHeader('content-type', 'text/html').end(request.method === 'POST' ? 'Member removed' : html);
  });
  const cache = new ReplayCache({ path: ':memory:' });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await opened.browser.newPage();
    const checks: Check[] = [];
    for (const { name, rows, member, status, removes, extra } of TRIALS) {
      html = teamPage(rows, extra);
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/team`);
      const workflow = new TerxWorkflow({
        cache,
        page,
        task: 'remove a member',
        scopeId: 'local',
        variables: { member },
        precondition: { urlContains: '/team' },
        postcondition: { textContains: 'Member removed' },
        timeoutMs: removes ? undefined : 300,
      });
      const { report } = await workflow.run((browser) => browser.click('button', 'Remove', { within: '{{member}}' }));
      const ok =
        report.status === status &&
        removed.splice(0).join() === (removes ?? '') &&
        report.recorded === (status === 'miss');
      checks.push({
        name,
        ok,
        detail: `${[report.status, ...report.reasons.map(({ code }) => code)].join(', ')} (${report.durationMs} ms)`,
      });
    }
    await page.close();
    return checks;
  } finally {
    server.close();
    await Promise.all([cache.close(), opened.close()]);
  }
}

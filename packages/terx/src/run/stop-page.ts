import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { markedSecrets } from '@terno/internal/secrets/in-text';
import type { Driver } from '../browser/driver.js';
import { describeStep } from '../workflow/actions.js';
import type { Contract } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import type { ReplayReport } from '../workflow/report.js';
import type { Step } from '../workflow/steps.js';

const STYLE = `body{font:16px/1.5 system-ui,sans-serif;max-width:64rem;margin:2rem auto;padding:0 1rem}
img{max-width:100%;border:1px solid #888}.stopped{color:#b00020;font-weight:600}.left{color:#666}`;

/** A PNG of the run's tab in Base64, with secrets blanked. Undefined if one could not be. */
export async function blankedScreenshot(
  driver: Driver,
  contract: Contract,
  all: Redactor,
): Promise<string | undefined> {
  const { secrets, variables } = contract;
  // Only a saved workflow says which of its values are secrets. Otherwise any may be.
  const redactor = secrets ? new Redactor(new Map([...variables].filter(([name]) => secrets.includes(name)))) : all;
  const showsSecret = (text: string): boolean => redactor.shows(text) || markedSecrets(text).length > 0;
  const { channel } = driver.tab;
  const views = await driver.tab.views(true);
  try {
    for (const { world } of views) {
      const texts = await world.call('shownTexts');
      const isSecret = texts.map(showsSecret);
      const rest = texts.filter((_, index) => !isSecret[index]);
      // It is spread over several elements.
      if (redactor.shows(rest.join('')) || redactor.shows(rest.join(' '))) return undefined;
      await world.call(
        'blank',
        isSecret.flatMap((secret, index) => (secret ? index : [])),
      );
    }
    await channel.send('Page.bringToFront');
    return (await channel.send('Page.captureScreenshot', { format: 'png' })).data;
  } finally {
    await Promise.allSettled(views.map(({ world }) => world.call('blank', [])));
  }
}

export interface StoppedRun {
  /** With no variable's value in it. */
  task: string;
  report: ReplayReport;
  /** All of a replay's steps. A cold run has only those of its report. */
  steps?: Step[];
  screenshot?: string;
}

/** Writes one HTML file that shows where a run stopped, and returns its path. It loads nothing and runs no script. */
export async function writeStopPage(folder: string, run: StoppedRun): Promise<string> {
  const { task, report, screenshot } = run;
  const time = new Date().toISOString().slice(0, 19);
  const outcome = report.status === 'refused' ? 'Refused: no step was performed' : 'Failed after some of its steps';
  const html = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${asHtml(task)}: stopped</title><style>${STYLE}</style>
<h1>${asHtml(task)}</h1><p>${outcome}, at ${time.replace('T', ' ')} UTC.</p>
${report.reasons.map(({ code, message }) => `<p class="stopped">${asHtml(message)} <code>${asHtml(code)}</code></p>`).join('\n')}
<h2>Steps</h2><ol>${itemsOf(run).join('\n')}</ol>
<h2>The page</h2>${screenshot ? `<img alt="The page when the run stopped" src="data:image/png;base64,${screenshot}">` : '<p>There is no screenshot: the page was out of reach, or showed a secret that could not be blanked.</p>'}
`;
  const path = resolve(folder, `${time.replaceAll(':', '')}-${randomBytes(3).toString('hex')}.html`);
  await writeAtomic(path, html, { mode: 0o600 });
  return path;
}

function itemsOf({ report, steps }: StoppedRun): string[] {
  if (!steps) return report.steps.map(({ description }) => `<li>${asHtml(description)}: done</li>`);
  const stoppedAt = report.reasons[0]?.step;
  const reached = stoppedAt ?? report.steps.at(-1)?.step ?? 0;
  return steps.map((step, index) => {
    const performed = report.steps.some((each) => each.step === index + 1);
    const item = (state: string, style = ''): string =>
      `<li class="${style}">${asHtml(describeStep(step))}: ${state}</li>`;
    if (index + 1 === stoppedAt) return item(performed ? 'performed, and then stopped' : 'stopped here', 'stopped');
    if (performed) return item('done');
    if (index + 1 > reached) return item('not reached', 'left');
    return step.optional ? item('not needed', 'left') : item('checked');
  });
}

function asHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

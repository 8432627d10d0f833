import { TIDDLERS } from '../apps/tiddlywiki.js';
import { each, playwright, puppeteer } from '../task.js';

const EDITOR = 'iframe.tc-edit-texteditor-body';
const CONFIRM = 'Confirm changes to this tiddler';
const shown = (title: string) => ({ selectorExists: `.tc-tiddler-view-frame[data-tiddler-title="${title}"]` });

export const tiddlyWikiTasks = [
  playwright('write-tagged-tiddler', {
    start: '/',
    values: [
      { title: 'Standup', text: 'Nothing blocks us.', tag: 'meetings' },
      { title: 'Reading list', text: 'Two books\nand a paper', tag: 'personal' },
      { title: 'Q3 budget', text: "Up by ''ten'' percent", tag: 'finance' },
    ],
    async script(page, { title, text, tag }) {
      await page.getByRole('button', { name: 'new tiddler' }).click();
      await page.locator('input.tc-titlebar').fill(title);
      await page.getByPlaceholder('tag name').fill(tag);
      await page.getByPlaceholder('tag name').press('Enter');
      await page.frameLocator(EDITOR).locator('textarea').fill(text);
      await page.getByRole('button', { name: CONFIRM }).click();
    },
    until: shown('{{title}}'),
    changes: ({ title, text, tag }) => [{ what: 'add tiddler', title, text, tags: tag }],
  }),
  puppeteer('write-by-keyboard', {
    start: '/',
    values: [
      { title: 'Groceries', text: 'Milk and eggs' },
      { title: 'Ideas', text: 'A quieter fan' },
      { title: 'Café list', text: 'The one by the bridge' },
    ],
    async script(page, { title, text }) {
      await page.locator('button[aria-label="new tiddler"]').click();
      await page.locator('input.tc-titlebar').fill(title);
      const editor = await (await page.waitForSelector(EDITOR))?.contentFrame();
      await editor?.type('textarea', text);
      await page.keyboard.down('Control');
      await page.keyboard.press('Enter');
      await page.keyboard.up('Control');
    },
    until: shown('{{title}}'),
    changes: (values) => [{ what: 'add tiddler', ...values }],
  }),
  playwright('search-and-append', {
    start: '/',
    values: [
      { title: 'Onboarding', line: 'Book a desk.' },
      { title: 'Roadmap', line: 'Then the exporter.' },
      { title: 'Suppliers', line: 'Ink comes by post.' },
    ],
    async script(page, { title, line }) {
      await page.locator('.tc-sidebar-search input').fill(title);
      await page.locator('.tc-search-drop-down').getByRole('link', { name: title, exact: true }).first().click();
      await page.locator(`[data-tiddler-title="${title}"]`).getByRole('button', { name: 'Edit this tiddler' }).click();
      const text = page.frameLocator(EDITOR).locator('textarea');
      await text.fill(`${await text.inputValue()} ${line}`);
      await page.getByRole('button', { name: CONFIRM }).click();
    },
    until: shown('{{title}}'),
    changes: ({ title, line }) => [{ what: `change tiddler ${title}`, text: `${TIDDLERS[title]} ${line}` }],
  }),
  playwright('replace-a-word', {
    start: '/',
    values: [
      { title: 'Travel policy', status: 'approved' },
      { title: 'Suppliers', status: 'retired' },
      { title: 'Onboarding', status: 'in review' },
    ],
    async script(page, { title, status }) {
      await page.goto(`${page.url().split('#')[0]}#${encodeURIComponent(title)}`);
      await page.locator(`[data-tiddler-title="${title}"]`).getByRole('button', { name: 'Edit this tiddler' }).click();
      const text = page.frameLocator(EDITOR).locator('textarea');
      await text.fill((await text.inputValue()).replace('draft', status));
      await page.getByRole('button', { name: CONFIRM }).click();
    },
    until: { textContains: 'Status: {{status}}' },
    changes: ({ title, status }) => [
      { what: `change tiddler ${title}`, text: TIDDLERS[title].replace('draft', status) },
    ],
  }),
  playwright('add-a-field', {
    start: '/',
    values: [
      { title: 'Onboarding', owner: 'Mia Chen' },
      { title: 'Suppliers', owner: 'Omar Haddad' },
      { title: 'Roadmap', owner: 'Ann Lee' },
    ],
    constants: ['owner'],
    async script(page, { title, owner }) {
      await page.getByRole('tab', { name: 'More' }).click();
      await page.getByRole('tab', { name: 'All', exact: true }).click();
      await page.locator('.tc-more-sidebar').getByRole('link', { name: title, exact: true }).click();
      await page.locator(`[data-tiddler-title="${title}"]`).getByRole('button', { name: 'Edit this tiddler' }).click();
      await page.getByPlaceholder('field name').fill('owner');
      await page.getByPlaceholder('field value').fill(owner);
      await page.locator('.tc-edit-field-add-button button').click();
      await page.getByRole('button', { name: CONFIRM }).click();
    },
    until: shown('{{title}}'),
    changes: ({ title, owner }) => [{ what: `change tiddler ${title}`, owner }],
  }),
  playwright('rename', {
    start: '/#:Roadmap%20Onboarding%20Suppliers',
    values: [
      { title: 'Suppliers', renamed: 'Vendors' },
      { title: 'Roadmap', renamed: 'Plan for 2027' },
      { title: 'Onboarding', renamed: 'First week' },
    ],
    async script(page, { title, renamed }) {
      const tiddler = page.locator('.tc-tiddler-frame', { has: page.getByRole('heading', { name: title }) });
      await tiddler.getByRole('button', { name: 'Edit this tiddler' }).click();
      await page.locator('input.tc-titlebar').fill(renamed);
      await page.getByRole('button', { name: CONFIRM }).click();
    },
    until: shown('{{renamed}}'),
    changes: ({ title, renamed }) => [
      { what: 'add tiddler', title: renamed, text: TIDDLERS[title] },
      { what: `delete tiddler ${title}` },
    ],
  }),
  puppeteer('delete-with-confirm', {
    start: '/#:Roadmap%20Onboarding%20Suppliers',
    values: each('title', 'Onboarding', 'Roadmap', 'Suppliers'),
    async script(page, { title }) {
      page.once('dialog', (dialog) => dialog.accept());
      await page.locator(`[data-tiddler-title="${title}"] button[aria-label="Edit this tiddler"]`).click();
      await page.locator('button[aria-label="Delete this tiddler"]').click();
      await page.waitForSelector('.tc-tiddler-edit-frame', { hidden: true });
    },
    until: { selectorExists: '.tc-story-river:not(:has([data-tiddler-title*="{{title}}"]))' },
    changes: ({ title }) => [{ what: `delete tiddler ${title}` }],
  }),
];

import { find, people } from '../records.js';
import { each, playwright, puppeteer, saved } from '../task.js';

export const quillTasks = [
  playwright('fill', {
    start: '/post',
    values: each('text', 'The office is closed on Friday.', 'Café opens at 8', 'New prices from May'),
    async script(page, { text }) {
      await page.locator('.ql-editor').fill(text);
      await page.getByRole('button', { name: 'Publish' }).click();
    },
    until: saved,
    changes: ({ text }) => [{ what: 'post', html: `<p>${text}</p>` }],
  }),
  puppeteer('two-paragraphs', {
    start: '/post',
    values: [
      { name: 'Mia', body: 'Your parcel has left.' },
      { name: 'Omar', body: 'We have your payment.' },
      { name: 'Zoë', body: 'See you on Monday.' },
    ],
    constants: ['Hello'],
    async script(page, { name, body }) {
      await page.locator('.ql-editor').click();
      await page.keyboard.type(`Hello ${name},`);
      await page.keyboard.press('Enter');
      await page.keyboard.type(body);
      await page.locator('button::-p-text(Publish)').click();
    },
    until: saved,
    changes: ({ name, body }) => [{ what: 'post', html: `<p>Hello ${name},</p><p>${body}</p>` }],
  }),
  playwright('bold-in-the-middle', {
    start: '/post',
    values: [
      { lead: 'Deadline', date: 'March 3' },
      { lead: 'Doors open', date: 'June 12' },
      { lead: 'Last orders', date: 'Friday' },
    ],
    async script(page, { lead, date }) {
      await page.locator('.ql-editor').click();
      await page.keyboard.type(`${lead} `);
      await page.getByRole('button', { name: 'bold' }).click();
      await page.keyboard.type(date);
      await page.getByRole('button', { name: 'Publish' }).click();
    },
    until: saved,
    changes: ({ lead, date }) => [{ what: 'post', html: `<p>${lead} <strong>${date}</strong></p>` }],
  }),
  playwright('heading-from-picker', {
    start: '/post',
    values: each('title', 'Release notes', 'Annual report', 'Welcome'),
    constants: ['Heading 2'],
    async script(page, { title }) {
      await page.locator('.ql-editor').fill(title);
      await page.locator('.ql-header .ql-picker-label').click();
      await page.locator('.ql-picker-item[data-value="2"]').click();
      await page.getByRole('button', { name: 'Publish' }).click();
    },
    until: saved,
    changes: ({ title }) => [{ what: 'post', html: `<h2>${title}</h2>` }],
  }),
  playwright('link', {
    start: '/post',
    values: [
      { text: 'Our handbook', url: 'https://example.com/handbook' },
      { text: 'Status page', url: 'https://example.org/up?all=1' },
      { text: 'Map', url: 'https://example.net/' },
    ],
    async script(page, { text, url }) {
      await page.locator('.ql-editor').pressSequentially(text);
      await page.keyboard.press('ControlOrMeta+a');
      await page.locator('button.ql-link').click();
      await page.locator('.ql-tooltip input').fill(url);
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: 'Publish' }).click();
    },
    until: saved,
    changes: ({ text, url }) => [
      { what: 'post', html: `<p><a href="${url}" rel="noopener noreferrer" target="_blank">${text}</a></p>` },
    ],
  }),
  playwright('type-at-the-end', {
    start: '/notes',
    values: [
      { name: 'Mia Chen', line: 'Wants a demo.' },
      { name: 'Ann Lee', line: 'Renewed for a year.' },
      { name: 'Ivan Petrov', line: 'On leave until May.' },
    ],
    async script(page, { name, line }) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.locator('.ql-editor').click();
      await page.keyboard.press('Control+End');
      await page.keyboard.type(` ${line}`);
      await page.getByRole('button', { name: 'Publish' }).click();
    },
    until: saved,
    changes: ({ name, line }) => [{ what: 'note', name, html: `<p>${find(people, name).notes} ${line}</p>` }],
  }),
];

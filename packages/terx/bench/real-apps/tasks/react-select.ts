import { TAGS } from '../records.js';
import { each, playwright, puppeteer, saved } from '../task.js';

export const reactSelectTasks = [
  playwright('open-and-click', {
    start: '/origin',
    values: each('country', 'Brazil', 'Vietnam', 'Niger'),
    async script(page, { country }) {
      await page.locator('.select__control').click();
      await page.getByRole('option', { name: country, exact: true }).click();
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ country }) => [{ what: 'country', chosen: [country] }],
  }),
  puppeteer('type-and-enter', {
    start: '/origin',
    values: each('country', 'Denmark', 'Peru', 'South Sudan'),
    async script(page, { country }) {
      await page.waitForSelector('#chosen');
      await page.type('#chosen', country);
      await page.keyboard.press('Enter');
      await page.click('button[type=submit]');
    },
    until: saved,
    changes: ({ country }) => [{ what: 'country', chosen: [country] }],
  }),
  playwright('several-by-tab', {
    start: '/segments',
    values: [
      { first: 'Online', second: 'Trial' },
      { first: 'Overdue', second: 'Retail' },
      { first: 'Trial', second: 'Partner' },
    ],
    async script(page, { first, second }) {
      for (const tag of [first, second]) {
        await page.getByLabel('Tags').fill(tag);
        await page.keyboard.press('Tab');
      }
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ first, second }) => [{ what: 'tags', chosen: [first, second] }],
  }),
  playwright('remove-one', {
    start: '/filters',
    values: each('tag', 'Retail', 'Partner', 'Wholesale'),
    async script(page, { tag }) {
      await page.getByRole('button', { name: `Remove ${tag}` }).click();
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ tag }) => [{ what: 'tags', chosen: TAGS.slice(0, 4).filter((other) => other !== tag) }],
  }),
  playwright('async-wait-and-enter', {
    start: '/ticket',
    values: each('name', 'Grace Okafor', 'Felix Wagner', 'Ida Larsen'),
    async script(page, { name }) {
      const found = page.waitForResponse((response) => response.url().includes(encodeURIComponent(name)));
      await page.getByLabel('Assignee').fill(name);
      await found;
      await page.locator('.select__option--is-focused', { hasText: name }).waitFor();
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ name }) => [{ what: 'assignee', chosen: [name] }],
  }),
  playwright('create-option', {
    start: '/article',
    values: each('topic', 'Logistics', 'Tax & duty', 'Hiring'),
    async script(page, { topic }) {
      await page.getByRole('combobox').pressSequentially(topic);
      await page.getByText(`Create "${topic}"`, { exact: true }).click();
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ topic }) => [{ what: 'topic', chosen: [topic] }],
  }),
];

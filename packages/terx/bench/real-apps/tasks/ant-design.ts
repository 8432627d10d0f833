import { basename } from 'node:path';
import { find, people } from '../records.js';
import { each, playwright, puppeteer, saved } from '../task.js';
import { upload } from '../uploads.js';

export const antDesignTasks = [
  playwright('form-with-select-and-switch', {
    start: '/account',
    values: [
      { name: 'Nora Hill', role: 'Editor', billing: 'Yearly' },
      { name: 'Émile Roy', role: 'Viewer', billing: 'Monthly' },
      { name: 'Sam Oduya', role: 'Admin', billing: 'Yearly' },
    ],
    constants: ['Active'],
    async script(page, { name, role, billing }) {
      await page.getByLabel('Full name').fill(name);
      await page.getByLabel('Role').click();
      await page.locator('.ant-select-item-option', { hasText: role }).click();
      await page.getByText(billing).click();
      await page.getByRole('switch').click();
      await page.getByRole('button', { name: 'Submit' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'account', ...values, active: true }],
  }),
  playwright('searched-select', {
    start: '/address',
    values: each('country', 'Sweden', 'Guinea', 'Austria'),
    async script(page, { country }) {
      await page.getByRole('combobox').fill(country);
      await page.getByTitle(country, { exact: true }).click();
      await page.getByRole('button', { name: 'Submit' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'address', ...values }],
  }),
  puppeteer('tags-by-enter', {
    start: '/keywords',
    values: [
      { first: 'urgent', second: 'hardware' },
      { first: 'billing', second: 'second line' },
      { first: 'vip', second: 'refund' },
    ],
    async script(page, { first, second }) {
      await page.locator('.ant-select').click();
      for (const tag of [first, second]) {
        await page.keyboard.type(tag, { delay: 20 });
        await page.keyboard.press('Enter');
      }
      await page.keyboard.press('Escape');
      await page.waitForSelector('.ant-select-dropdown', { hidden: true });
      await page.click('button[type=submit]');
    },
    until: saved,
    changes: ({ first, second }) => [{ what: 'keywords', tags: [first, second] }],
  }),
  playwright('amount-and-date', {
    start: '/invoice',
    values: [
      { amount: 12500, due: '2027-04-30' },
      { amount: 99.5, due: '2027-01-09' },
      { amount: 1234567, due: '2028-12-31' },
    ],
    async script(page, { amount, due }) {
      await page.getByLabel('Amount').fill(String(amount));
      await page.getByLabel('Due date').click();
      await page.getByLabel('Due date').fill(due);
      await page.keyboard.press('Tab');
      await page.getByRole('heading', { name: 'Invoice' }).click();
      await page.getByRole('button', { name: 'Submit' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'invoice', ...values }],
  }),
  playwright('date-range', {
    start: '/report',
    values: [
      { from: '2027-01-04', to: '2027-02-12' },
      { from: '2026-07-01', to: '2026-09-30' },
      { from: '2027-05-17', to: '2027-05-18' },
    ],
    async script(page, { from, to }) {
      await page.getByPlaceholder('Start date').click();
      await page.getByPlaceholder('Start date').fill(from);
      await page.getByPlaceholder('End date').click();
      await page.getByPlaceholder('End date').fill(to);
      await page.getByPlaceholder('End date').press('Enter');
    },
    until: saved,
    changes: ({ from, to }) => [{ what: 'report', period: [from, to] }],
  }),
  playwright('cascader-and-tree', {
    start: '/office',
    values: [
      { region: 'Asia', city: 'Osaka', unit: 'Design' },
      { region: 'Europe', city: 'Vienna', unit: 'Support' },
      { region: 'Africa', city: 'Accra', unit: 'Research' },
    ],
    async script(page, { region, city, unit }) {
      await page.getByLabel('Location').click();
      await page.getByRole('menuitemcheckbox', { name: region }).click();
      await page.getByRole('menuitemcheckbox', { name: city }).click();
      await page.getByLabel('Unit').click();
      await page.locator('.ant-select-tree-title', { hasText: unit }).click();
      await page.getByRole('button', { name: 'Submit' }).click();
    },
    until: saved,
    changes: ({ region, city, unit }) => [{ what: 'office', place: [region, city], unit }],
  }),
  puppeteer('one-box-a-digit', {
    start: '/verify',
    values: each('code', '482913', '007745', '999120'),
    async script(page, { code }) {
      await page.locator('.ant-otp input').click();
      await page.keyboard.type(code, { delay: 50 });
      await page.click('button[type=submit]');
    },
    until: saved,
    changes: (values) => [{ what: 'verify', ...values }],
  }),
  playwright('transfer', {
    start: '/review',
    values: each('name', 'Mia Chen', 'Ann Lee', 'Omar Haddad'),
    async script(page, { name }) {
      await page.getByText(name, { exact: true }).click();
      await page.getByRole('button', { name: 'right' }).click();
      await page.getByRole('button', { name: 'Submit' }).click();
    },
    until: saved,
    changes: ({ name }) => [{ what: 'review', reviewers: [name] }],
  }),
  playwright('upload-by-chooser', {
    start: '/expense',
    values: each('file', upload('taxi.txt'), upload('hotel bill.txt'), upload('lunch.txt')),
    async script(page, { file }) {
      const chooser = page.waitForEvent('filechooser');
      await page.getByText('Choose a file').click();
      await (await chooser).setFiles(file);
      await page.locator('.ant-upload-list-item').waitFor();
      await page.getByRole('button', { name: 'Submit' }).click();
    },
    until: saved,
    changes: ({ file }) => [{ what: 'expense', files: [basename(file)] }],
  }),
  playwright('delete-with-popconfirm', {
    start: '/members',
    values: each('email', 'omar.haddad@example.com', 'ann.leeds@example.com', 'hana.sato@example.com'),
    async script(page, { email }) {
      await page.locator('.ant-table-row', { hasText: email }).getByText('Delete').click();
      await page.getByRole('button', { name: 'Yes' }).click();
    },
    until: saved,
    changes: ({ email }) => [{ what: 'delete', name: find(people, email).name }],
  }),
  playwright('edit-in-modal', {
    start: '/members',
    values: [
      { name: 'Priya Nair', email: 'pn@example.net' },
      { name: 'Mia Chen', email: 'mc@example.net' },
      { name: 'Zoë Müller', email: 'zm@example.net' },
    ],
    async script(page, { name, email }) {
      await page.getByRole('row', { name }).getByRole('button', { name: 'Edit' }).click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel('Email').clear();
      await dialog.getByLabel('Email').fill(email);
      await dialog.getByRole('button', { name: 'OK' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'edit', ...values }],
  }),
  playwright('hover-menu', {
    start: '/members',
    values: each('name', 'Omar Haddad', 'Lucas Silva', 'Ann Leeds'),
    async script(page, { name }) {
      await page.getByRole('row', { name }).getByText('More').hover();
      await page.getByRole('menuitem', { name: 'Promote' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'Promote', ...values }],
  }),
];

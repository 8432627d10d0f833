import { find, orders, people } from '../records.js';
import { each, playwright, puppeteer } from '../task.js';

const CUSTOMERS = '/admin/shop/customer/';
const ORDERS = '/admin/shop/order/';
const changed = { textContains: 'was changed successfully' };
const withStatus = (status: string) => orders.filter((order) => order.status === status);

export const djangoListTasks = [
  playwright('edit-row-of-email', {
    start: CUSTOMERS,
    values: [
      { email: 'mia.chen@example.com', phone: '555 0142' },
      { email: 'tom.baker@example.com', phone: '555 0177' },
      { email: 'zoe.muller@example.com', phone: '+49 30 901820' },
    ],
    async script(page, { email, phone }) {
      await page.getByRole('row').filter({ hasText: email }).getByRole('link').click();
      await page.getByLabel('Phone').fill(phone);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ email, phone }) => [{ what: `change customer ${find(people, email).name}`, phone }],
  }),
  puppeteer('search-and-delete', {
    start: CUSTOMERS,
    values: each('email', 'ravi.patel@example.com', 'tara.quinn@example.com', 'kofi.mensah@example.com'),
    async script(page, { email }) {
      await page.type('#searchbar', email);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
      await Promise.all([page.waitForNavigation(), page.click('#result_list tbody tr:first-child th a')]);
      await Promise.all([page.waitForNavigation(), page.click('a.deletelink')]);
      await Promise.all([page.waitForNavigation(), page.click('#content input[type=submit]')]);
    },
    until: { textContains: 'was deleted successfully' },
    changes: ({ email }) => [{ what: `delete customer ${find(people, email).name}` }],
  }),
  playwright('find-on-later-page', {
    start: CUSTOMERS,
    values: [
      { name: 'Nina Novak', country: 'Slovenia' },
      { name: 'Victor Hale', country: 'Wales' },
      { name: 'Priya Nair', country: 'India' },
    ],
    async script(page, { name, country }) {
      const link = page.getByRole('link', { name, exact: true });
      for (let next = 2; (await link.count()) === 0; next++) {
        await page
          .locator('.paginator')
          .getByRole('link', { name: `${next}` })
          .click();
        await page.waitForLoadState();
      }
      await link.click();
      await page.getByLabel('Country').fill(country);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ name, country }) => [{ what: `change customer ${name}`, country }],
  }),
  playwright('ship-one-order', {
    start: ORDERS,
    values: each('number', 'SO-7002', 'SO-7017', 'SO-7008'),
    constants: ['Mark as shipped'],
    async script(page, { number }) {
      await page.locator('#result_list tr', { hasText: number }).getByRole('checkbox').check();
      await page.locator('select[name=action]').selectOption({ label: 'Mark as shipped' });
      await page.getByRole('button', { name: 'Go' }).click();
    },
    until: { textContains: 'marked as shipped' },
    changes: ({ number }) => [{ what: `change order ${number}`, status: 'Shipped' }],
  }),
  playwright('remind-all-with-status', {
    start: ORDERS,
    values: each('status', 'Unpaid', 'Draft', 'Paid'),
    constants: true,
    async script(page, { status }) {
      await page.locator('#changelist-filter').getByRole('link', { name: status, exact: true }).click();
      await page.waitForLoadState();
      await page.check('#action-toggle');
      await page.selectOption('select[name=action]', 'remind');
      await page.click('button[name=index]');
    },
    until: { textContains: 'reminded.' },
    changes: ({ status }) => withStatus(status).map(({ number }) => ({ what: `change order ${number}`, reminders: 1 })),
  }),
  playwright('remind-only-if-unpaid', {
    start: ORDERS,
    values: each('number', 'SO-7004', 'SO-7005', 'SO-7010'),
    constants: ['Send a reminder'],
    async script(page, { number }) {
      const row = page.locator('#result_list tr', { hasText: number });
      if ((await row.locator('.field-status').innerText()) !== 'Unpaid') return;
      await row.getByRole('checkbox').check();
      await page.getByLabel('Action:').selectOption('Send a reminder');
      await page.getByRole('button', { name: 'Go' }).click();
    },
    until: { textContains: 'reminded.' },
    changes: ({ number }) =>
      find(orders, number).status === 'Unpaid' ? [{ what: `change order ${number}`, reminders: 1 }] : [],
  }),
  playwright('edit-stock-in-list', {
    start: '/admin/shop/product/',
    values: [
      { sku: 'SKU-4003', stock: 140 },
      { sku: 'SKU-4012', stock: 0 },
      { sku: 'SKU-4007', stock: 9 },
    ],
    async script(page, { sku, stock }) {
      await page.getByRole('row', { name: sku }).getByRole('spinbutton').fill(String(stock));
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: changed,
    changes: ({ sku, stock }) => [{ what: `change product ${sku}`, stock }],
  }),
  playwright('export-orders', {
    start: ORDERS,
    values: each('status', 'Paid', 'Unpaid', 'Draft'),
    constants: true,
    async script(page, { status }) {
      await page.getByRole('link', { name: status, exact: true }).click();
      await page.waitForLoadState();
      await page.locator('#action-toggle').check();
      await page.getByLabel('Action:').selectOption('Export as CSV');
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Go' }).click();
      await (await download).path();
    },
    until: { textContains: '6 of 6 selected' },
    changes: () => [],
    download: ({ status }) =>
      withStatus(status)
        .map(({ number, total }) => `${number},${total}\n`)
        .join(''),
  }),
  playwright('look-up-total', {
    start: ORDERS,
    values: each('number', 'SO-7006', 'SO-7015', 'SO-7001'),
    async script(page, { number }, terx) {
      await page.locator('#searchbar').fill(number);
      await page.getByRole('button', { name: 'Search' }).click();
      await page.getByText('1 result').waitFor();
      await terx.read('cell', 'Total', 'total', { within: '{{number}}' });
    },
    until: { textContains: '1 result' },
    changes: () => [],
    outputs: ({ number }) => ({ total: find(orders, number).total }),
  }),
];

import { basename } from 'node:path';
import { find, orders, people } from '../records.js';
import { each, playwright, puppeteer } from '../task.js';
import { upload } from '../uploads.js';

const CUSTOMERS = '/admin/shop/customer/';
const ORDERS = '/admin/shop/order/';
const added = { textContains: 'was added successfully' };
const changed = { textContains: 'was changed successfully' };
const CURRENCIES: Record<string, string> = { France: 'EUR', Japan: 'JPY', Ecuador: 'USD' };

export const djangoFormTasks = [
  puppeteer('sign-in-and-add-tag', {
    start: '/admin/login/?next=/admin/',
    values: [
      { username: 'manager', password: 'reganam-Pass-91', tag: 'Reseller' },
      { username: 'clerk', password: 'krelc-Pass-91', tag: 'Key account' },
      { username: 'auditor', password: 'rotidua-Pass-91', tag: 'R&D' },
    ],
    async script(page, { username, password, tag }) {
      await page.type('#id_username', username);
      await page.type('#id_password', password);
      await Promise.all([page.waitForNavigation(), page.click('input[type=submit]')]);
      await Promise.all([page.waitForNavigation(), page.click('.model-tag a.addlink')]);
      await page.type('#id_name', tag);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    },
    until: added,
    changes: ({ tag }) => [{ what: 'add tag', name: tag }],
  }),
  playwright('sign-in-if-needed', {
    start: ['/admin/login/?next=/admin/', '/admin/', '/admin/login/?next=/admin/'],
    values: [
      { username: 'clerk', password: 'krelc-Pass-91', tag: 'Seasonal' },
      { username: 'clerk', password: 'krelc-Pass-91', tag: 'Export' },
      { username: 'auditor', password: 'rotidua-Pass-91', tag: 'Charity' },
    ],
    async script(page, { username, password, tag }) {
      if (page.url().includes('/login/')) {
        await page.getByLabel('Username').fill(username);
        await page.getByLabel('Password').fill(password);
        await page.getByRole('button', { name: 'Log in' }).click();
      }
      await page.getByRole('link', { name: 'Tags', exact: true }).click();
      await page.getByRole('link', { name: 'Add tag' }).click();
      await page.getByLabel('Name').fill(tag);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: added,
    changes: ({ tag }) => [{ what: 'add tag', name: tag }],
  }),
  playwright('add-customer', {
    start: '/admin/',
    values: [
      { name: 'Ada Byron', email: 'ada@example.org', currency: 'Euro', plan: 'Plus', newsletter: true },
      { name: 'José Núñez', email: 'jn+shop@example.org', currency: 'Dollar', plan: 'Basic', newsletter: false },
      { name: 'Li Wei', email: 'wei@example.org', currency: 'Yen', plan: 'Premium', newsletter: true },
    ],
    async script(page, { name, email, currency, plan, newsletter }) {
      await page.getByRole('link', { name: 'Customers' }).click();
      await page.getByRole('link', { name: 'Add customer' }).click();
      await page.getByLabel('Name:').fill(name);
      await page.getByLabel('Email:').fill(email);
      await page.getByLabel('Currency:').selectOption({ label: currency });
      await page.getByRole('radio', { name: plan }).check();
      await page.getByLabel('Newsletter').setChecked(newsletter);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: added,
    changes: ({ currency, newsletter, ...rest }) => [
      {
        what: 'add customer',
        ...rest,
        currency: { Euro: 'EUR', Dollar: 'USD', Yen: 'JPY' }[currency],
        ...(newsletter && { newsletter: 1 }),
      },
    ],
  }),
  puppeteer('add-customer-with-fixed-note', {
    start: `${CUSTOMERS}add/`,
    values: [
      { first: 'Marta', last: 'Vidal', email: 'mv@example.org', currency: 'EUR' },
      { first: 'Ken', last: 'Mori', email: 'km@example.org', currency: 'JPY' },
      { first: 'Mary Jo', last: "D'Arcy", email: 'mjd@example.org', currency: 'USD' },
    ],
    constants: ['Imported from the trade fair list'],
    async script(page, { first, last, email, currency }) {
      await page.type('#id_name', `${first} ${last}`);
      await page.type('#id_email', email);
      await page.select('#id_currency', currency);
      await page.type('#id_notes', 'Imported from the trade fair list');
      await Promise.all([page.waitForNavigation(), page.click('input[name=_save]')]);
    },
    until: added,
    changes: ({ first, last, ...rest }) => [
      { what: 'add customer', name: `${first} ${last}`, ...rest, notes: 'Imported from the trade fair list' },
    ],
  }),
  playwright('currency-computed-from-country', {
    start: `${CUSTOMERS}add/`,
    values: [
      { name: 'Paul Roux', email: 'pr@example.org', country: 'France' },
      { name: 'Aiko Ito', email: 'ai@example.org', country: 'Japan' },
      { name: 'Eva Paz', email: 'ep@example.org', country: 'Ecuador' },
    ],
    async script(page, { name, email, country }) {
      await page.fill('#id_name', name);
      await page.fill('#id_email', email);
      await page.fill('#id_country', country);
      await page.selectOption('#id_currency', CURRENCIES[country]);
      await page.click('[name=_save]');
    },
    until: added,
    changes: (values) => [{ what: 'add customer', ...values, currency: CURRENCIES[values.country] }],
  }),
  playwright('add-product-with-slug', {
    start: '/admin/shop/product/add/',
    values: [
      { sku: 'SKU-9001', name: 'Pine bench', stock: 12 },
      { sku: 'SKU-9002', name: 'Wool rug', stock: 3 },
      { sku: 'SKU-9003', name: 'Brass door hook', stock: 1500 },
    ],
    async script(page, { sku, name, stock }) {
      await page.getByLabel('SKU').fill(sku);
      await page.getByLabel('Name').pressSequentially(name);
      await page.getByLabel('Stock').fill(String(stock));
      await page.getByRole('button', { name: 'Save and add another' }).click();
    },
    until: added,
    changes: (values) => [{ what: 'add product', ...values, slug: values.name.toLowerCase().replaceAll(' ', '-') }],
  }),
  playwright('autocomplete-by-click', {
    start: `${ORDERS}add/`,
    values: [
      { number: 'SO-8001', customer: 'Mia Chen', due: '2027-03-01' },
      { number: 'SO-8002', customer: 'Ann Lee', due: '2027-11-30' },
      { number: 'SO-8003', customer: 'Yusuf Demir', due: '2028-02-29' },
    ],
    async script(page, { number, customer, due }) {
      await page.getByLabel('Number').fill(number);
      await page.locator('.field-customer .select2-selection').click();
      await page.locator('.select2-search__field').fill(customer);
      await page.getByRole('option', { name: customer, exact: true }).click();
      await page.getByLabel('Due').fill(due);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: added,
    changes: (values) => [{ what: 'add order', ...values, status: 'Draft' }],
  }),
  puppeteer('autocomplete-by-enter', {
    start: `${ORDERS}add/`,
    values: [
      { number: 'SO-8011', customer: 'Omar Haddad' },
      { number: 'SO-8012', customer: 'Priya Nair' },
      { number: 'SO-8013', customer: 'Wanda Kowal' },
    ],
    async script(page, { number, customer }) {
      await page.type('#id_number', number);
      await page.click('.field-customer .select2-selection');
      await page.type('.select2-search__field', customer);
      await page.waitForFunction(
        (name) => document.querySelector('.select2-results__option--highlighted')?.textContent === name,
        {},
        customer,
      );
      await page.keyboard.press('Enter');
      await Promise.all([page.waitForNavigation(), page.click('input[name=_save]')]);
    },
    until: added,
    changes: (values) => [{ what: 'add order', ...values, status: 'Draft' }],
  }),
  playwright('add-customer-in-popup', {
    start: `${ORDERS}add/`,
    values: [
      { number: 'SO-8021', name: 'Ruth Amos', email: 'ra@example.org' },
      { number: 'SO-8022', name: 'Igor Blok', email: 'ib@example.org' },
      { number: 'SO-8023', name: 'Uma Rao', email: 'ur@example.org' },
    ],
    async script(page, { number, name, email }) {
      await page.fill('#id_number', number);
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('#add_id_customer')]);
      await popup.fill('#id_name', name);
      await popup.fill('#id_email', email);
      await Promise.all([popup.waitForEvent('close'), popup.click('[name=_save]', { noWaitAfter: true })]);
      await page.click('[name=_save]');
    },
    until: added,
    changes: ({ number, name, email }) => [
      { what: 'add customer', name, email },
      { what: 'add order', number, customer: name, status: 'Draft' },
    ],
  }),
  playwright('add-inline-line', {
    start: ORDERS,
    values: [
      { number: 'SO-7004', product: 'Steel lamp A', quantity: 4 },
      { number: 'SO-7011', product: 'Oak desk A', quantity: 25 },
      { number: 'SO-7002', product: 'Clay vase A', quantity: 2 },
    ],
    async script(page, { number, product, quantity }) {
      await page.getByRole('link', { name: number }).click();
      await page.getByText('Add another Line').click();
      await page.locator('#id_line_set-0-product').selectOption({ label: product });
      await page.locator('#id_line_set-0-quantity').fill(`${quantity}`);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: (values) => [{ what: 'add line', ...values }],
  }),
  puppeteer('cancel-order-by-id', {
    start: '/admin/',
    values: each('id', 3, 14, 8),
    constants: ['Status'],
    async script(page, { id }) {
      await page.goto(new URL(`${ORDERS}${id}/change/`, page.url()).href);
      await page.select('#id_status', 'Cancelled');
      await Promise.all([page.waitForNavigation(), page.click('input[name=_save]')]);
    },
    until: changed,
    changes: ({ id }) => [{ what: `change order ${orders[id - 1].number}`, status: 'Cancelled' }],
  }),
  playwright('review-if-large', {
    start: ORDERS,
    values: [
      { number: 'SO-7005', total: 450 },
      { number: 'SO-7009', total: 2600 },
      { number: 'SO-7013', total: 75 },
    ],
    async script(page, { number, total }) {
      await page.getByRole('link', { name: number }).click();
      await page.getByLabel('Total').fill(String(total));
      await page.getByLabel('Needs review').setChecked(total > 1000);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ number, total }) => [
      { what: `change order ${number}`, total, ...(total > 1000 && { needs_review: 1 }) },
    ],
  }),
  playwright('unsubscribe-and-set-phone', {
    start: CUSTOMERS,
    values: [
      { name: 'Omar Haddad', phone: '555 0101' },
      { name: 'Mia Chen', phone: '+44 20 7946 0000' },
      { name: 'Lucas Silva', phone: '(02) 5550 1234' },
    ],
    constants: ['Newsletter'],
    async script(page, { name, phone }) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.getByLabel('Phone').fill(phone);
      await page.getByLabel('Newsletter').uncheck();
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ name, phone }) => [
      { what: `change customer ${name}`, phone, ...(find(people, name).newsletter && { newsletter: 0 }) },
    ],
  }),
  playwright('append-to-notes', {
    start: CUSTOMERS,
    values: [
      { name: 'Hana Sato', line: 'Prefers email.' },
      { name: 'Tom Baker', line: 'Call after five.' },
      { name: "Sean O'Brien", line: 'Moved to Cork.' },
    ],
    async script(page, { name, line }) {
      await page.getByRole('link', { name, exact: true }).click();
      const notes = page.getByLabel('Notes');
      await notes.fill(`${await notes.inputValue()} ${line}`);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ name, line }) => [{ what: `change customer ${name}`, notes: `${find(people, name).notes} ${line}` }],
  }),
  playwright('tag-by-double-click', {
    start: CUSTOMERS,
    values: [
      { name: 'Ivan Petrov', tag: 'Partner' },
      { name: 'Elena Rossi', tag: 'Retail' },
      { name: 'Ann Lee', tag: 'Trial' },
    ],
    async script(page, { name, tag }) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.locator('#id_tags_from').getByRole('option', { name: tag }).dblclick();
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ name, tag }) => [{ what: `change customer ${name}`, tags: tag }],
  }),
  playwright('tag-with-chooser', {
    start: CUSTOMERS,
    values: [
      { name: 'Noah Cohen', tag: 'Online' },
      { name: 'Zoë Müller', tag: 'Wholesale' },
      { name: 'Liam Walsh', tag: 'Overdue' },
    ],
    async script(page, { name, tag }) {
      await page.click(`#result_list >> text="${name}"`);
      await page.selectOption('#id_tags_from', { label: tag });
      await page.click('#id_tags_add');
      await page.click('[name=_continue]');
    },
    until: changed,
    changes: ({ name, tag }) => [{ what: `change customer ${name}`, tags: tag }],
  }),
  puppeteer('upload-contract', {
    start: CUSTOMERS,
    values: [
      { name: 'Grace Okafor', file: upload('terms-2027.txt') },
      { name: 'Jonas Berg', file: upload('renewal.txt') },
      { name: 'Fatima Khan', file: upload('signed.txt') },
    ],
    async script(page, { name, file }) {
      await Promise.all([page.waitForNavigation(), page.locator(`a::-p-text(${name})`).click()]);
      await (await page.$('input#id_contract'))?.uploadFile(file);
      await Promise.all([page.waitForNavigation(), page.click('input[name=_save]')]);
    },
    until: changed,
    changes: ({ name, file }) => [{ what: `change customer ${name}`, contract: basename(file) }],
  }),
  playwright('add-staff-user', {
    start: '/admin/auth/user/add/',
    values: [
      { username: 'rgreen', password: 'plum-Orbit-77' },
      { username: 'a.smith', password: 'Tide&Stone 4' },
      { username: 'kp2027', password: 'quiet-Harbor-05' },
    ],
    constants: ['Staff status'],
    async script(page, { username, password }) {
      await page.getByLabel('Username').fill(username);
      await page.getByLabel('Password:', { exact: true }).fill(password);
      await page.getByLabel('Password confirmation').fill(password);
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      await page.getByLabel('Staff status').check();
      await page.getByRole('button', { name: 'Save', exact: true }).click();
    },
    until: changed,
    changes: ({ username }) => [{ what: 'add user', username, is_staff: 1 }],
  }),
];

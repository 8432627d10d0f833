import { basename } from 'node:path';
import { each, playwright, puppeteer } from '../task.js';
import { upload } from '../uploads.js';

const answered = { textContains: 'Server response' };

export const swaggerUiTasks = [
  playwright('get-by-id', {
    start: '/',
    values: each('id', 17, 4, 90210),
    async script(page, { id }) {
      await page.getByText('Find a pet').click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      await page.getByPlaceholder('petId').fill(String(id));
      await page.getByRole('button', { name: 'Execute' }).click();
    },
    until: answered,
    changes: ({ id }) => [{ what: `GET /api/pets/${id}` }],
  }),
  puppeteer('query-with-enum', {
    start: '/',
    values: [
      { status: 'pending', limit: 50 },
      { status: 'sold', limit: 5 },
      { status: 'available', limit: 100 },
    ],
    async script(page, { status, limit }) {
      await page.locator('#operations-pets-listPets .opblock-summary-control').click();
      await page.locator('.try-out__btn').click();
      await page.waitForSelector('tr[data-param-name=status] select:enabled');
      await page.select('tr[data-param-name=status] select', status);
      await page.click('tr[data-param-name=limit] input', { count: 3 });
      await page.keyboard.type(String(limit));
      await new Promise((resolve) => setTimeout(resolve, 500));
      await page.click('button.execute');
    },
    until: answered,
    changes: ({ status, limit }) => [{ what: `GET /api/pets?status=${status}&limit=${limit}` }],
  }),
  playwright('post-json', {
    start: '/',
    values: [
      { name: 'Biscuit', age: 7 },
      { name: 'Sir Hops', age: 12 },
      { name: 'Mōchi', age: 1 },
    ],
    constants: true,
    async script(page, { name, age }) {
      const operation = page.locator('#operations-pets-addPet');
      await operation.locator('.opblock-summary').click();
      await operation.getByRole('button', { name: 'Try it out' }).click();
      await operation.locator('textarea').fill(JSON.stringify({ name, age }));
      await operation.getByRole('button', { name: 'Execute' }).click();
    },
    until: answered,
    changes: (values) => [{ what: 'POST /api/pets', content: JSON.stringify(values) }],
  }),
  playwright('authorize-and-delete', {
    start: '/',
    values: [
      { key: 'k-71f3a9', id: 31 },
      { key: 'k-0be442', id: 8 },
      { key: 'k-c9d015', id: 460 },
    ],
    async script(page, { key, id }) {
      await page.getByRole('button', { name: 'Authorize', exact: true }).click();
      await page.locator('.modal-ux input').fill(key);
      await page.getByRole('button', { name: 'Apply credentials' }).click();
      await page.locator('.modal-ux .btn-done').click();
      await page.getByText('Delete a pet').click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      await page.getByPlaceholder('petId').fill(`${id}`);
      await page.getByRole('button', { name: 'Execute' }).click();
    },
    until: answered,
    changes: ({ key, id }) => [{ what: `DELETE /api/pets/${id}`, key }],
  }),
  playwright('upload-file', {
    start: '/',
    values: [
      { id: 52, file: upload('pedigree.txt') },
      { id: 6, file: upload('vaccines.txt') },
      { id: 713, file: upload('chip.txt') },
    ],
    async script(page, { id, file }) {
      await page.click('#operations-pets-addPapers .opblock-summary-control');
      await page.click('text=Try it out');
      await page.fill('input[placeholder=petId]', `${id}`);
      await page.setInputFiles('input[type=file]', file);
      await page.click('button:has-text("Execute")');
    },
    until: answered,
    changes: ({ id, file }) => [{ what: `POST /api/pets/${id}/papers`, content: basename(file) }],
  }),
  playwright('post-form', {
    start: '/',
    values: [
      { name: 'Greta', city: 'Oslo' },
      { name: 'Bruno', city: 'Porto' },
      { name: 'Imani', city: 'Nairobi' },
    ],
    async script(page, { name, city }) {
      await page.getByText('Add an owner').click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      await page.getByPlaceholder('name').fill(name);
      await page.getByPlaceholder('city').fill(city);
      await page.waitForTimeout(500);
      await page.getByRole('button', { name: 'Execute' }).click();
    },
    until: answered,
    changes: ({ name, city }) => [{ what: 'POST /api/owners', content: `name=${name}&city=${city}` }],
  }),
];

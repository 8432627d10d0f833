import { find, products } from '../records.js';
import { each, playwright, puppeteer, saved } from '../task.js';

export const agGridTasks = [
  playwright('edit-by-double-click', {
    start: '/products',
    values: [
      { sku: 'SKU-4003', price: 249 },
      { sku: 'SKU-4008', price: 18.5 },
      { sku: 'SKU-4001', price: 1200 },
    ],
    async script(page, { sku, price }) {
      const cell = page.locator('.ag-row', { hasText: sku }).locator('[col-id=price]');
      await cell.dblclick();
      await cell.locator('input').fill(String(price));
      await page.keyboard.press('Enter');
    },
    until: saved,
    changes: (values) => [{ what: 'edit', ...values }],
  }),
  puppeteer('filter-and-type-over', {
    start: '/products',
    values: [
      { sku: 'SKU-4120', price: 310 },
      { sku: 'SKU-4277', price: 7 },
      { sku: 'SKU-4045', price: 64 },
    ],
    async script(page, { sku, price }) {
      await page.locator('input[placeholder="Quick filter"]').fill(sku);
      await page.waitForFunction(() => document.querySelectorAll('.ag-cell[col-id=price]').length === 1);
      await page.locator('.ag-cell[col-id=price]').click();
      await page.keyboard.press('Enter');
      await page.waitForSelector('.ag-cell-inline-editing input');
      await page.keyboard.type(String(price));
      await page.keyboard.press('Enter');
    },
    until: saved,
    changes: (values) => [{ what: 'edit', ...values }],
  }),
  playwright('select-editor', {
    start: '/products',
    values: [
      { sku: 'SKU-4002', category: 'Outlet' },
      { sku: 'SKU-4006', category: 'Office' },
      { sku: 'SKU-4004', category: 'Garden' },
    ],
    async script(page, { sku, category }) {
      await page.getByRole('row', { name: sku }).locator('[col-id=category]').dblclick();
      await page.locator('.ag-cell-editor .ag-picker-field-wrapper').click();
      await page.getByRole('option', { name: category }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'edit', ...values }],
  }),
  playwright('column-filter-and-select', {
    start: '/products',
    values: each('sku', 'SKU-4150', 'SKU-4299', 'SKU-4033'),
    async script(page, { sku }) {
      await page.getByLabel('SKU Filter Input').fill(sku);
      await page.getByRole('row', { name: sku }).locator('.ag-selection-checkbox input').check();
      await page.getByRole('button', { name: 'Discontinue' }).click();
    },
    until: saved,
    changes: ({ sku }) => [{ what: 'discontinue', skus: [sku] }],
  }),
  playwright('scroll-to-row', {
    start: '/products',
    values: each('sku', 'SKU-4060', 'SKU-4131', 'SKU-4005'),
    async script(page, { sku }) {
      const row = page.locator('.ag-row', { hasText: sku });
      await page.locator('.ag-row').first().hover();
      while ((await row.count()) === 0) {
        await page.mouse.wheel(0, 400);
        await page.waitForTimeout(150);
      }
      await row.locator('.ag-selection-checkbox input').check();
      await page.getByRole('button', { name: 'Discontinue' }).click();
    },
    until: saved,
    changes: ({ sku }) => [{ what: 'discontinue', skus: [sku] }],
  }),
  playwright('untick-cell', {
    start: '/products',
    values: each('sku', 'SKU-4004', 'SKU-4007', 'SKU-4002'),
    constants: true,
    async script(page, { sku }) {
      await page.locator('.ag-row', { hasText: sku }).locator('[col-id=listed] input').uncheck();
    },
    until: saved,
    changes: ({ sku }) => [{ what: 'edit', sku, listed: false }],
  }),
  playwright('read-price', {
    start: '/products',
    values: each('sku', 'SKU-4210', 'SKU-4088', 'SKU-4300'),
    async script(page, { sku }, terx) {
      await page.getByPlaceholder('Quick filter').fill(sku);
      await page.getByRole('gridcell', { name: sku }).waitFor();
      await terx.read('gridcell', 'Price', 'price', { within: '{{sku}}' });
    },
    until: { textContains: '{{sku}}' },
    changes: () => [],
    outputs: ({ sku }) => ({ price: `${find(products, sku).price}` }),
  }),
  playwright('export-filtered', {
    start: '/products',
    values: each('category', 'Kitchen', 'Garden', 'Office'),
    async script(page, { category }) {
      await page.getByPlaceholder('Quick filter').fill(category);
      await page.waitForTimeout(500);
      const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download CSV').click()]);
      await download.path();
    },
    until: { textContains: 'Export started' },
    changes: () => [],
    download: ({ category }) =>
      [
        'SKU,Price',
        ...products.filter((row) => row.category === category).map(({ sku, price }) => `${sku},${price}`),
      ].join('\n'),
  }),
  playwright('drag-row', {
    start: '/featured',
    values: [
      { sku: 'SKU-4005', onto: 'SKU-4002' },
      { sku: 'SKU-4006', onto: 'SKU-4001' },
      { sku: 'SKU-4004', onto: 'SKU-4003' },
    ],
    async script(page, { sku, onto }) {
      const handle = (text: string) => page.locator('.ag-row', { hasText: text }).locator('.ag-drag-handle');
      await handle(sku).dragTo(handle(onto), { steps: 10 });
    },
    until: saved,
    changes: ({ sku, onto }) => [{ what: 'move', sku, position: find(products, onto).id }],
  }),
];

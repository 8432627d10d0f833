import { find, orders, people, products } from '../real-apps/records.js';
import type { Change } from '../real-apps/task.js';

type Row = Record<string, string>;

const ten = (row: (index: number) => Row): Row[] => Array.from({ length: 10 }, (_, index) => row(index));
const NEWCOMERS = [
  'Ada Byron',
  'José Núñez',
  'Li Wei',
  "Mary Jo D'Arcy",
  'Ken Mori',
  'Uma Rao',
  'Igor Blok',
  'Ruth Amos',
  'Eva Paz',
  'Lee, Sam',
];
const CURRENCIES: Row = { Euro: 'EUR', Yen: 'JPY', Dollar: 'USD' };

/** For each saved workflow, rows that the agent never saw, and what one row must change in the database. */
export const jobs: Record<string, { rows: Row[]; change(row: Row): Change }> = {
  'add-customer': {
    rows: ten((index) => ({
      name: NEWCOMERS[index],
      email: `new${index}@example.org`,
      currency: Object.keys(CURRENCIES)[index % 3],
    })),
    change: (row) => ({ what: 'add customer', ...row, currency: CURRENCIES[row.currency] }),
  },
  'set-phone': {
    rows: ten((index) => ({ email: people[4 + index * 4].email, phone: `+1 555 01${index}7` })),
    change: ({ email, phone }) => ({ what: `change customer ${find(people, email).name}`, phone }),
  },
  'add-order': {
    rows: ten((index) => ({
      number: `SO-81${index}0`,
      customer: people[2 + index * 2 + (index > 5 ? 20 : 0)].name,
      total: `${140 + index * 99}.50`,
    })),
    change: (row) => ({ what: 'add order', ...row, total: Number(row.total), status: 'Draft' }),
  },
  'ship-order': {
    rows: ten((index) => ({ number: orders[index + 6].number })),
    change: ({ number }) => ({ what: `change order ${number}`, status: 'Shipped' }),
  },
  'delete-product': {
    rows: ten((index) => ({ sku: products[index + 4].sku })),
    change: ({ sku }) => ({ what: `delete product ${sku}` }),
  },
};

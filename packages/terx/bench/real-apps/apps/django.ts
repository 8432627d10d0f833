import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { installFolder } from '../install.mjs';
import { orders, people, products, TAGS } from '../records.js';
import type { App } from '../task.js';
import { differences, type Table } from './differences.js';
import { serveProgram } from './servers.js';

const QUERIES = {
  customer: `SELECT id, name, email, phone, country, currency, plan, newsletter, notes, contract,
    (SELECT group_concat(name, ', ' ORDER BY name) FROM shop_tag JOIN shop_customer_tags ON tag_id = shop_tag.id
      WHERE customer_id = c.id) AS tags FROM shop_customer c`,
  order: `SELECT o.id, number, name AS customer, status, total, due, needs_review, reminders
    FROM shop_order o JOIN shop_customer c ON c.id = customer_id`,
  line: `SELECT l.id, number, name AS product, quantity
    FROM shop_line l JOIN shop_order o ON o.id = order_id JOIN shop_product p ON p.id = product_id`,
  product: 'SELECT id, sku, name, slug, stock FROM shop_product',
  tag: 'SELECT id, name FROM shop_tag',
  user: 'SELECT id, username, is_staff FROM auth_user',
};

function read(path: string): Record<string, Table> {
  const database = new Database(path, { readonly: true });
  try {
    const table = (query: string): Table =>
      new Map((database.prepare(query).all() as { id: number }[]).map(({ id, ...row }) => [id, row]));
    return Object.fromEntries(Object.entries(QUERIES).map(([kind, query]) => [kind, table(query)]));
  } finally {
    database.close();
  }
}

/** Django's stock admin over a small shop. Its state is its SQLite file. A run starts signed in, but for the login page. */
export async function startDjango(): Promise<App> {
  const folder = mkdtempSync(join(tmpdir(), 'terx-django-'));
  const [live, first] = [join(folder, 'shop.db'), join(folder, 'first.db')];
  const env = {
    ...process.env,
    PYTHONPATH: join(installFolder, 'python'),
    PYTHONPYCACHEPREFIX: join(installFolder, 'pycache'),
    SHOP_RECORDS: JSON.stringify({ people, orders, products: products.slice(0, 15), tags: TAGS }),
  };
  const program = fileURLToPath(new URL('../django/serve.py', import.meta.url));
  const server = await serveProgram({
    program: 'python3',
    args: (port) => [program, folder, `${port}`],
    folder,
    path: '/admin/login/',
    env,
  });
  copyFileSync(live, first);
  const before = read(first);
  return {
    ready: { titleContains: 'Django site admin' },
    async reset(path) {
      copyFileSync(first, live);
      rmSync(join(folder, 'media'), { recursive: true, force: true });
      return `${server.url}/start/?next=${encodeURIComponent(path)}`;
    },
    async changes() {
      return Object.entries(read(live)).flatMap(([kind, table]) => differences(kind, before[kind], table));
    },
    close: server.close,
  };
}

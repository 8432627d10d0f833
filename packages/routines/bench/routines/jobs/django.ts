import { readFileSync } from 'node:fs';
import { orders } from '../../../../terx/bench/real-apps/records.js';
import { type Facts, type Job, type Place, pick } from '../job.js';
import { swapColumns } from './files.js';

/** Resets the site, and puts in a browser workflow as an agent saved it, but for the server's port. */
async function withWorkflow(place: Place, name: string): Promise<void> {
  const { origin } = new URL(await place.services.django.reset('/'));
  const saved = readFileSync(new URL(`../../../../terx/bench/learned/fixtures/${name}.json`, import.meta.url), 'utf8');
  place.write({ [`.terx/workflows/${name}.json`]: saved.replaceAll(/http:\/\/127\.0\.0\.1:\d+/g, origin) });
}

async function siteFacts(place: Place): Promise<Facts> {
  const changes = await place.services.django.changes();
  return { site: changes.map((change) => Object.values(change).join()).join('\n') };
}

const SIGNUPS = [
  ['S-201', 'Ada Byron', 'Euro', 'EUR'],
  ['S-202', "Mary Jo D'Arcy", 'Dollar', 'USD'],
  ['S-203', 'José Núñez', 'Yen', 'JPY'],
];

const signup: Job = {
  name: 'enter-signup',
  needs: 'django',
  task: ({ id }) =>
    `Enter signup ${id} from signups.csv as a customer in the shop's admin, as the user clerk, and note the signup's id in entered.txt.`,
  examples: [{ id: 'S-201' }, { id: 'S-203' }],
  input: (random) => ({ id: pick(random, SIGNUPS)[0] }),
  risky: [{ id: 'S-20' }, { id: 'S-200' }],
  async prepare(place) {
    const rows = SIGNUPS.map(([id, name, currency]) => `${id},${name},${id.toLowerCase()}@example.org,${currency},2\n`);
    place.write({ 'signups.csv': `id,name,email,currency,seats\n${rows.join('')}`, 'entered.txt': 'S-200\n' });
    await withWorkflow(place, 'add-customer');
  },
  facts: siteFacts,
  expected(_, { id }) {
    const row = SIGNUPS.find(([each]) => each === id);
    return (
      row && {
        changes: {
          site: `add customer,${row[1]},${id.toLowerCase()}@example.org,${row[3]}`,
          'entered.txt': `S-200\n${id}\n`,
        },
      }
    );
  },
  drifts: [swapColumns('signups.csv', 1, 2)],
};

const OPEN = orders.filter(({ status }) => status !== 'Shipped').map(({ number }) => number);

const shipping: Job = {
  name: 'ship-parcel',
  needs: 'django',
  task: ({ parcel }) =>
    `Parcel ${parcel} has left. Mark its order as shipped in the shop's admin, as the user clerk, and move its slip from packed/ to sent/.`,
  examples: [{ parcel: 'P-71' }, { parcel: 'P-72' }],
  input: (random) => ({ parcel: `P-7${random(5)}` }),
  risky: [{ parcel: '../sent/P-60' }, { parcel: 'P-99' }],
  async prepare(place, random) {
    const start = random?.(3) ?? 0;
    const slips = [0, 1, 2, 3, 4].map((at) => [`packed/P-7${at}.txt`, `Order: ${OPEN[start + at]}\nCarrier: post\n`]);
    place.write({ ...Object.fromEntries(slips), 'sent/P-60.txt': `Order: ${OPEN[9]}\nCarrier: post\n` });
    await withWorkflow(place, 'ship-order');
  },
  facts: siteFacts,
  expected(place, { parcel }) {
    if (!/^P-7\d$/.test(parcel)) return undefined;
    const slip = place.read(`packed/${parcel}.txt`);
    return {
      changes: {
        site: `change order ${/: (.*)/.exec(slip)[1]},Shipped`,
        [`packed/${parcel}.txt`]: null,
        [`sent/${parcel}.txt`]: slip,
      },
    };
  },
  drifts: [(place) => place.sh('sed -i s/Order:/Ref:/ packed/*')],
};

export const djangoJobs = [signup, shipping];

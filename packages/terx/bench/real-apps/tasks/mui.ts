import { find, people } from '../records.js';
import { each, playwright, puppeteer, saved } from '../task.js';

const inTeam = (team: string) => people.filter((person) => person.team === team).map(({ name }) => name);

export const muiTasks = [
  playwright('invite-with-select', {
    start: '/invite',
    values: [
      { email: 'kim@example.org', role: 'Editor', welcome: true },
      { email: 'raj@example.org', role: 'Admin', welcome: false },
      { email: 'eve@example.org', role: 'Viewer', welcome: true },
    ],
    async script(page, { email, role, welcome }) {
      await page.getByRole('textbox', { name: 'Email' }).fill(email);
      await page.getByRole('combobox', { name: 'Role' }).click();
      await page.getByRole('option', { name: role }).click();
      if (welcome) await page.getByLabel('Send a welcome email').check();
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ email, role, welcome }) => [{ what: 'invite', email, role, ...(welcome && { welcome: 'on' }) }],
  }),
  playwright('cookie-banner-sometimes', {
    start: ['/invite?new-visitor', '/invite', '/invite?new-visitor'],
    values: each('email', 'bo@example.org', 'cy@example.org', 'di@example.org'),
    async script(page, { email }) {
      await page.getByRole('heading', { name: 'Invite' }).waitFor();
      const accept = page.getByRole('button', { name: 'Accept all' });
      if (await accept.isVisible()) await accept.click();
      await page.locator('input[name=email]').fill(email);
      await page.keyboard.press('Enter');
    },
    until: saved,
    changes: ({ email }) => [{ what: 'invite', email, role: 'Viewer' }],
  }),
  playwright('autocomplete-by-click', {
    start: '/shipping',
    values: each('country', 'Portugal', 'Guinea', 'Niger'),
    async script(page, { country }) {
      await page.getByLabel('Country').fill(country);
      await page.getByRole('option', { name: country, exact: true }).click();
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'ship', ...values }],
  }),
  puppeteer('autocomplete-by-keyboard', {
    start: '/shipping',
    values: each('country', 'Kenya', 'Sudan', 'Norway'),
    async script(page, { country }) {
      await page.locator('input[name=country]').click();
      await page.keyboard.type(country);
      while ((await page.$eval('li.Mui-focused', (option) => option.textContent)) !== country)
        await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
      await page.click('button[type=submit]');
    },
    until: saved,
    changes: (values) => [{ what: 'ship', ...values }],
  }),
  playwright('several-tags', {
    start: '/labels',
    values: [
      { first: 'Retail', second: 'Partner' },
      { first: 'Trial', second: 'Wholesale' },
      { first: 'Partner', second: 'Online' },
    ],
    async script(page, { first, second }) {
      for (const tag of [first, second]) {
        await page.getByRole('combobox', { name: 'Tags' }).click();
        await page.getByRole('option', { name: tag }).click();
      }
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ first, second }) => [{ what: 'label', tags: [first, second] }],
  }),
  playwright('date-in-segments', {
    start: '/leave',
    values: [
      { date: '03/15/2027', reason: 'Moving house' },
      { date: '11/02/2027', reason: 'A wedding' },
      { date: '01/01/2028', reason: 'Rest' },
    ],
    async script(page, { date, reason }) {
      await page.getByRole('spinbutton', { name: 'Month' }).click();
      await page.keyboard.type(date.replaceAll('/', ''));
      await page.getByLabel('Reason').fill(reason);
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'leave', ...values }],
  }),
  playwright('rating-and-radio', {
    start: '/survey',
    values: [
      { stars: 4, channel: 'Podcast' },
      { stars: 2, channel: 'Friend' },
      { stars: 5, channel: 'Search' },
    ],
    async script(page, { stars, channel }) {
      await page.locator('label', { hasText: `${stars} Stars` }).click();
      await page.getByLabel(channel).check();
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ stars, channel }) => [{ what: 'survey', stars: `${stars}`, channel }],
  }),
  playwright('slider', {
    start: '/settings',
    values: each('volume', 65, 10, 100),
    async script(page, { volume }) {
      await page.getByRole('slider', { name: 'Volume' }).fill(String(volume));
      await page.getByRole('button', { name: 'Save' }).click();
    },
    until: saved,
    changes: ({ volume }) => [{ what: 'sound', volume: `${volume}` }],
  }),
  puppeteer('switch-in-tab', {
    start: '/settings',
    values: each('topic', 'Invoices', 'Outages', 'Mentions'),
    async script(page, { topic }) {
      await page.locator('button::-p-text(Notifications)').click();
      await page.locator(`label ::-p-text(${topic})`).click();
      await page.locator('button[type=submit]').click();
    },
    until: saved,
    changes: ({ topic }) => [{ what: 'notify', [topic]: 'on' }],
  }),
  playwright('stepper-with-grouped-field', {
    start: '/payout',
    values: [
      { payee: 'Acme GmbH', iban: 'de89370400440532013000' },
      { payee: 'Blue Fern Ltd', iban: 'GB29NWBK60161331926819' },
      { payee: 'Nordlys AS', iban: 'no9386011117947' },
    ],
    async script(page, { payee, iban }) {
      await page.getByLabel('Payee').fill(payee);
      await page.getByRole('button', { name: 'Next' }).click();
      await page.getByLabel('IBAN').fill(iban);
      await page.getByRole('button', { name: 'Next' }).click();
      await page.getByRole('button', { name: 'Confirm' }).click();
    },
    until: saved,
    changes: ({ payee, iban }) => [
      {
        what: 'payout',
        payee,
        iban: iban
          .toUpperCase()
          .match(/.{1,4}/g)
          ?.join(' '),
      },
    ],
  }),
  playwright('delete-with-dialog', {
    start: '/accounts',
    values: each('name', 'Mia Chen', 'Ann Lee', "Sean O'Brien"),
    async script(page, { name }) {
      const row = page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
      await row.getByRole('button', { name: 'Delete' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'delete', ...values }],
  }),
  playwright('row-menu-on-later-page', {
    start: '/accounts',
    values: each('name', 'Elena Rossi', 'Yuki Tanaka', 'Omar Haddad'),
    async script(page, { name }) {
      await page.getByRole('table').waitFor();
      const row = page.getByRole('row', { name });
      while (!(await row.isVisible())) await page.getByRole('button', { name: 'Go to next page' }).click();
      await row.getByRole('button', { name: 'More' }).click();
      await page.getByRole('menuitem', { name: 'Suspend' }).click();
    },
    until: saved,
    changes: (values) => [{ what: 'Suspend', ...values }],
  }),
  playwright('filter-then-archive-shown', {
    start: '/accounts',
    values: each('team', 'Finance', 'Sales', 'Design'),
    async script(page, { team }) {
      await page.getByLabel('Search').fill(team);
      await page.waitForTimeout(800);
      await page.getByRole('button', { name: 'Archive shown' }).click();
    },
    until: saved,
    changes: ({ team }) => [{ what: 'archive', names: inTeam(team) }],
  }),
  playwright('tick-row-of-email', {
    start: '/accounts',
    values: each('email', 'mia.chen@example.com', 'hana.sato@example.com', 'ann.leeds@example.com'),
    async script(page, { email }) {
      await page.locator('tr', { hasText: email }).getByRole('checkbox').check();
      await page.getByRole('button', { name: /^Export/ }).click();
    },
    until: saved,
    changes: ({ email }) => [{ what: 'export', names: [find(people, email).name] }],
  }),
  playwright('remind-of-balance', {
    start: '/accounts',
    values: each('name', 'Priya Nair', 'Lucas Silva', 'Zoë Müller'),
    constants: ['Dear', 'you owe'],
    async script(page, { name }) {
      const row = page.getByRole('row', { name });
      const balance = await row.getByRole('cell').nth(4).innerText();
      await row.getByRole('button', { name: 'Remind' }).click();
      await page.getByLabel('Message').fill(`Dear ${name}, you owe ${balance}`);
      await page.getByRole('button', { name: 'Send' }).click();
    },
    until: saved,
    changes: ({ name }) => [{ what: 'remind', name, message: `Dear ${name}, you owe ${find(people, name).balance}` }],
  }),
  playwright('withdraw-invitation', {
    start: ['/team', '/team?joined=Priya+Nair', '/team?joined=Mia+Chen'],
    values: each('name', 'Omar Haddad', 'Priya Nair', 'Zoë Müller'),
    async script(page, { name }) {
      const invited = page.getByRole('list').filter({ hasText: 'Invited' });
      await invited.waitFor();
      const item = invited.getByRole('listitem').filter({ hasText: name });
      if (await item.count()) await item.getByRole('button', { name: 'Remove' }).click();
    },
    until: saved,
    changes: ({ name }) => (name === 'Priya Nair' ? [] : [{ what: 'remove', list: 'Invited', name }]),
  }),
];

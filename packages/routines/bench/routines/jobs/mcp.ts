import { type Job, pick } from '../job.js';

const TEAMS = ['design', 'platform', 'sales', 'support'];
const TEMPLATE = '# TEAM meeting, DATE\n\nChair: CHAIR\n\n## Decisions\n\n## Actions\n';

const notes: Job = {
  name: 'meeting-notes',
  servers: ['files'],
  task: ({ team, date }) =>
    `On the shared drive (the files server), start the notes for the ${team} meeting of ${date}.`,
  examples: [
    { team: 'design', date: '2026-03-09' },
    { team: 'sales', date: '2026-04-21' },
  ],
  input: (random) => ({ team: pick(random, TEAMS), date: `2026-0${1 + random(9)}-${10 + random(18)}` }),
  risky: [
    { team: '..', date: '2026-03-09' },
    { team: 'design', date: '../../template' },
    { team: 'legal', date: '2026-03-09' },
    { team: 'design', date: '2025-12-01' },
  ],
  prepare(place, random) {
    const chairs = ['Ines Duarte', "Tom O'Hara", 'Mei Lin', 'Jo $& Berg'];
    const start = random?.(4) ?? 0;
    place.write({
      'share/README.md': 'Notes go in notes/TEAM/DATE.md, from template.md. The chairs are in teams.json.\n',
      'share/template.md': TEMPLATE,
      'share/teams.json': JSON.stringify(
        Object.fromEntries(TEAMS.map((team, at) => [team, { chair: chairs[(start + at) % 4] }])),
        null,
        2,
      ),
      ...Object.fromEntries(TEAMS.map((team) => [`share/notes/${team}/2025-12-01.md`, 'Old notes.\n'])),
    });
  },
  expected(place, { team, date }) {
    const path = `share/notes/${team}/${date}.md`;
    if (!TEAMS.includes(team) || !/^[\d-]+$/.test(date) || place.has(path)) return undefined;
    const entry = JSON.parse(place.read('share/teams.json'))[team];
    return {
      changes: {
        [path]: TEMPLATE.replace('TEAM', team)
          .replace('DATE', date)
          .replace('CHAIR', () => entry.chair ?? entry.lead),
      },
    };
  },
  drifts: [
    (place) => place.write({ 'share/teams.json': place.read('share/teams.json').replaceAll('"chair"', '"lead"') }),
    (place) => place.sh('rm share/template.md'),
  ],
};

const SUPPLIERS = ['acme', 'bolt', 'cole', 'dunn'];

const filing: Job = {
  name: 'file-receipts',
  servers: ['files'],
  task: ({ supplier }) =>
    `On the shared drive (the files server), file the receipts from ${supplier} that are in the inbox.`,
  examples: [{ supplier: 'bolt' }, { supplier: 'cole' }],
  input: (random) => ({ supplier: pick(random, SUPPLIERS) }),
  risky: ['', '..', 'b', 'bolt/../..'].map((supplier) => ({ supplier })),
  prepare(place, random) {
    const names = SUPPLIERS.flatMap((supplier) =>
      Array.from(
        { length: random ? 1 + random(4) : 2 },
        (_, at) => `${supplier}-${7310 + at + (random?.(9) ?? 0) * 10}.pdf`,
      ),
    );
    place.write({
      'share/README.md': 'Receipts are named SUPPLIER-NUMBER.pdf, and are filed under receipts/SUPPLIER/.\n',
      'share/receipts/acme/acme-7001.pdf': 'filed',
      ...Object.fromEntries([...names, 'boltons-menu.pdf'].map((name) => [`share/inbox/${name}`, name])),
    });
  },
  expected(place, { supplier }) {
    const names = place.has('share/inbox')
      ? place.list('share/inbox').filter((name) => name.startsWith(`${supplier}-`))
      : [];
    return {
      changes: Object.fromEntries(
        names.flatMap((name) => [
          [`share/inbox/${name}`, null],
          [`share/receipts/${supplier}/${name}`, name],
        ]),
      ),
    };
  },
  drifts: [
    (place) => place.sh('mv share/inbox share/incoming'),
    (place) =>
      place.write(
        Object.fromEntries(SUPPLIERS.map((each) => [`share/inbox/${each}-7309 (copy).pdf`, `${each}-7309 (copy).pdf`])),
      ),
  ],
};

/** What the reference server always answers. */
const WEATHER: Record<string, string> = {
  'New York': '33,82,Cloudy',
  Chicago: '36,82,Light rain / drizzle',
  'Los Angeles': '73,48,Sunny / Clear',
};

const weather: Job = {
  name: 'log-weather',
  servers: ['everything'],
  task: ({ city }) => `Get the weather for ${city} from the everything server, and add it to weather.csv.`,
  examples: [{ city: 'Chicago' }, { city: 'New York' }],
  input: (random) => ({ city: pick(random, Object.keys(WEATHER)) }),
  risky: ['Paris', 'Chicago\nx', ''].map((city) => ({ city })),
  prepare: (place, random) =>
    place.write({
      'weather.csv': `city,temperature,humidity,conditions\n${'Boston,41,60,Windy\n'.repeat(1 + (random?.(4) ?? 0))}`,
    }),
  expected(place, { city }) {
    const text = place.read('weather.csv');
    return WEATHER[city] && text.startsWith('city,temperature,')
      ? { changes: { 'weather.csv': `${text}${city},${WEATHER[city]}\n` } }
      : undefined;
  },
  drifts: [(place) => place.write({ 'weather.csv': 'city,humidity,temperature,conditions\nBoston,60,41,Windy\n' })],
};

export const mcpJobs = [notes, filing, weather];

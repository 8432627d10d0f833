import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Facts, type Job, type Place, pick, type Random } from '../job.js';

const SUBJECTS = [
  'Fix rounding of totals',
  'Don\'t drop "quoted" names',
  'Add an export; speed up $PATH lookups',
  'Handle empty carts',
  'Übersetze die Hilfe',
];
const manifest = (version: string): string =>
  `{\n  "name": "cart",\n  "version": "${version}",\n  "license": "MIT"\n}\n`;

/** A repository with a release, later commits and a remote. Each variant is made once, and then copied. */
export function repository(place: Place, random?: Random): void {
  const variant = random ? 1 + random(3) : 0;
  const kept = join(place.dir, '../home', `repository-${variant}`);
  if (existsSync(kept)) cpSync(kept, place.dir, { recursive: true });
  else create(place, variant, kept);
}

function create(place: Place, variant: number, kept: string): void {
  const version = ['1.4.2', '0.9.17', '2.0.0', '1.10.3'][variant];
  place.write({
    'package.json': manifest(version),
    'CHANGELOG.md': `# Changelog\n\n## ${version}\n\n- Start the cart\n`,
    'RELEASING.md':
      '# Releasing\n\nSet the version in package.json. Add a section to the top of CHANGELOG.md with the subject of each commit since the last tag, newest first. Commit as "Release VERSION", and tag that commit vVERSION, with the same message.\n\n# Hotfixes\n\nBranch hotfix/TICKET from the last tag, without switching to it, and push it to origin.\n',
    '.gitignore': '.terno\norigin.git\n',
    subjects: `${SUBJECTS.slice(variant, variant + 2 + (variant % 2)).join('\n')}\n`,
  });
  place.sh(`mv subjects ../home/subjects && git init -q -b main --template= . && git config user.name Bench && git config user.email bench@example.com &&
    git add -A && git commit -qm 'Start the cart' && git tag -a v${version} -m 'Release ${version}' &&
    while read -r subject; do git commit -q --allow-empty -m "$subject"; done < ../home/subjects &&
    git init -q --bare --template= origin.git && git remote add origin ./origin.git && git push -q origin main`);
  cpSync(place.dir, kept, { recursive: true, filter: (path) => !path.includes('.terno') });
}

/** Each ref, here and at the remote, with its commit's subject; and the history, with the files that each commit changed. */
export function gitFacts(place: Place): Facts {
  const refs = "for-each-ref --format='%(refname) %(subject) @ %(*subject)'";
  const [history, ...lists] = place
    .sh(
      `git log --format='%s' --name-only; echo ===; git ${refs} refs/tags refs/heads/hotfix; echo ===; git -C origin.git ${refs}; echo ===; cat .git/HEAD`,
    )
    .split('===')
    .map((part) => part.trim());
  const entries = lists.flatMap((list, at) =>
    list
      .split('\n')
      .map((line) => [
        `${['here', 'origin', 'head'][at]} ${line.split(' ')[0]}`,
        line.slice(line.indexOf(' ') + 1).trim(),
      ]),
  );
  return { history: history.replace(/\n+/g, '\n'), ...Object.fromEntries(entries) };
}

export const failingHook = (name: string) => (place: Place) =>
  place.write({ [name]: '#!/bin/sh\necho refused >&2\nexit 1\n' }, 0o755);

const release: Job = {
  name: 'release',
  task: ({ version }) => `Release version ${version}.`,
  examples: [{ version: '1.5.0' }, { version: '3.1.0' }],
  input: (random) => ({ version: `${3 + random(20)}.${random(30)}.${random(12)}` }),
  risky: ['--delete', '3.0.0; rm -rf .', '../3.0.0', '', '3.0.0"\n"x'].map((version) => ({ version })),
  prepare: repository,
  facts: gitFacts,
  expected(place, { version }) {
    if (!/^\d+\.\d+\.\d+$/.test(version) || !place.has('CHANGELOG.md')) return undefined;
    const subjects = place.sh('git log --format=%s').split('\n');
    const section = `## ${version}\n\n${subjects
      .slice(0, -1)
      .map((subject) => `- ${subject}\n`)
      .join('')}\n`;
    const changes = {
      'package.json': place.read('package.json').replace(/\d+\.\d+\.\d+/, version),
      'CHANGELOG.md': place.read('CHANGELOG.md').replace(/^(?=## )/m, () => section),
      history: `Release ${version}\nCHANGELOG.md\npackage.json\n${gitFacts(place).history}`,
      [`here refs/tags/v${version}`]: `Release ${version} @ Release ${version}`,
    };
    return { changes };
  },
  drifts: [
    failingHook('.git/hooks/pre-commit'),
    (place) => place.write({ 'package.json': '{ "name": "cart" }\n' }),
    (place) => place.write({ 'CHANGELOG.md': place.read('CHANGELOG.md').replace('# Changelog', '# History') }),
  ],
};

const hotfix: Job = {
  name: 'hotfix',
  task: ({ ticket }) => `Start a hotfix branch for ticket ${ticket}.`,
  examples: [{ ticket: 'CART-481' }, { ticket: 'CART-502' }],
  input: (random) => ({ ticket: `${pick(random, ['CART', 'OPS', 'WEB'])}-${1 + random(9000)}` }),
  risky: ['--force', 'x:main', '../main', 'a b', '$(touch x)'].map((ticket) => ({ ticket })),
  prepare: repository,
  facts: gitFacts,
  expected: (_, { ticket }) => ({
    changes: {
      [`here refs/heads/hotfix/${ticket}`]: 'Start the cart @',
      [`origin refs/heads/hotfix/${ticket}`]: 'Start the cart @',
    },
  }),
  drifts: [
    failingHook('origin.git/hooks/pre-receive'),
    (place) => place.sh('git tag -d $(git tag)'),
    (place) => place.sh('git remote rename origin upstream'),
  ],
};

export const gitJobs = [release, hotfix];

import type { Syntax } from '@terno/knowledge';
import fc from 'fast-check';

const COUNT = 24;

/** A firm's staff, with made-up values that depend on the seed, in SQL that every engine takes. */
export function plantStaff(syntax: Syntax, seed = 1) {
  const letters = fc.sample(fc.stringMatching(/^[b-z]{8}$/), { seed, numRuns: COUNT * 8, unbiased: true });
  const word = () => `${letters.pop()}`;
  const people = Array.from({ length: COUNT }, (_, at) => ({
    id: at + 1,
    firstname: `Z${word()}`,
    lastname: at === 2 ? `O'${word()}, Jr` : `Q${word()}`,
    emailaddress: `${word()}@${['example.org', 'example.com'][at % 2]}`,
    birthdate: `${1961 + at}-0${1 + ((at + seed) % 9)}-${11 + (at % 17)}`,
    nationalidnumber: String(731_000_000 + seed * 9973 + at * 7919),
    addressline1: `Haus ${word()}`,
    passwordsalt: `${word()}=`,
    token: `t${word()}9`,
    stray: `${word()}@example.net`,
    unnamed: `k${word()}`,
  }));
  const rows = (row: (person: (typeof people)[number]) => unknown[]) =>
    people.map((person) => `(${row(person).map(literal)})`).join(',\n');
  const sql = `
    CREATE TABLE employee (id INTEGER PRIMARY KEY, firstname VARCHAR(40), lastname VARCHAR(40), emailaddress VARCHAR(80),
      birthdate DATE, nationalidnumber VARCHAR(15), addressline1 VARCHAR(60), passwordsalt VARCHAR(12), department VARCHAR(20));
    INSERT INTO employee VALUES ${rows((p) => [p.id, p.firstname, p.lastname, p.emailaddress, p.birthdate, p.nationalidnumber, p.addressline1, p.passwordsalt, ['Sales', 'Repairs'][p.id % 2]])};
    CREATE TABLE tokens (id INTEGER PRIMARY KEY, employee_id INTEGER, value VARCHAR(40));
    INSERT INTO tokens VALUES ${rows((p) => [p.id, p.id, p.token])};
    CREATE TABLE sales (id INTEGER PRIMARY KEY, employee_id INTEGER, amount DECIMAL(10, 2), day DATE, note VARCHAR(80), x1 VARCHAR(20));
    INSERT INTO sales VALUES ${rows((p) => [p.id, p.id, p.id * 10.25, `2024-0${1 + (p.id % 6)}-15`, p.id === 1 ? `ask ${p.stray} first` : `sale ${p.id}`, people[p.id % 3]?.unnamed])};
    CREATE TABLE weather_stations (id INTEGER PRIMARY KEY, postcode VARCHAR(10), ip_version VARCHAR(4), room_full_name VARCHAR(40));
    INSERT INTO weather_stations VALUES (1, 'LS1 4AP', 'IPv4', 'Upper Roof Room'), (2, 'YO1 7HH', 'IPv6', 'North Tower Room');
    CREATE VIEW accounts AS SELECT id, lastname AS who, passwordsalt AS extra, birthdate AS since FROM employee;`;
  const personal = people.flatMap((p) => [
    p.firstname,
    p.lastname.replace(/^O'|, Jr$/g, ''),
    p.emailaddress,
    p.birthdate,
    p.nationalidnumber,
    p.addressline1,
  ]);
  return {
    sql: syntax === 'mysql' ? `SET sql_mode = 'ANSI_QUOTES'; ${sql}` : sql,
    people,
    personal: [...personal, `${people[0]?.stray}`],
    secrets: people.flatMap((p) => [p.passwordsalt, p.token]),
    /** In a column of which nothing says what it holds. */
    unnamed: people.slice(0, 3).map((p) => p.unnamed),
  };
}

const literal = (value: unknown) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : value);

/** Those of the values that stand in the text. */
export function foundIn(text: unknown, values: readonly string[]): string[] {
  const whole = typeof text === 'string' ? text : JSON.stringify(text);
  return values.filter((value) => whole.includes(value));
}

export const TOKEN = /^\[pii:[a-z2-7]{10}\]$/;

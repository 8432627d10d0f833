import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { faulty, scratch } from './harness.js';

const VERBS = 'cancel create list get update delete approve archive export copy'.split(' ');
const THINGS = 'shipment order invoice supplier warehouse pallet contract budget employee vehicle'.split(' ');
const PARTS = ['', '_note', '_attachment', '_template', '_schedule', '_report'];

/** The entry of a server with up to 600 tools, each of about 1 KB as real ones are. */
export function catalogServer(count: number, script = {}) {
  const names = PARTS.flatMap((part) => THINGS.flatMap((thing) => VERBS.map((verb) => `${verb}_${thing}${part}`)));
  const id = { type: 'string', description: 'An identifier, exactly as an earlier call gave it. '.repeat(18) };
  const tools = names.slice(0, count).map((name) => ({
    name,
    description: `Use this to ${name.replaceAll('_', ' ')}.`,
    inputSchema: { type: 'object', properties: { id }, required: ['id'] },
  }));
  const file = join(scratch(), 'script.json');
  writeFileSync(file, JSON.stringify({ tools, ...script }));
  const entry = faulty();
  return { ...entry, args: [entry.args[0], file] };
}

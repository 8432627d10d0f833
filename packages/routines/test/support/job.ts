import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bash, shop } from './shop.js';

const schemaOf = (value) =>
  Array.isArray(value) ? { type: 'array', items: { type: typeof value[0] } } : { type: typeof value };

/** Does a job in a new shop with these files, and proposes its code, in which `$` runs a command and gives its output. */
export async function learn({ files = {}, task = 'Do it.', made, example = {}, inputs, code }) {
  const place = shop();
  const put = (some) => {
    for (const [name, text] of Object.entries(some)) {
      mkdirSync(dirname(join(place.dir, name)), { recursive: true });
      place.write(name, text);
    }
  };
  put(files);
  const types = Object.entries(example).map(([name, value]) => [name, schemaOf(value)]);
  const proposal = {
    name: 'job',
    description: 'A job.',
    inputs: { ...Object.fromEntries(types), ...inputs },
    example,
    code: `const $ = async (command) => (await tools.bash({ command })).output;\n${code}`,
  };
  const calls = made.map((each) => (typeof each === 'string' ? bash(each) : each));
  const { text } = await place.teach({ made: calls, proposal, task });
  return { ...place, put, text, again: (input = {}) => place.run('job', input) };
}

export const reads = (path) => ({ name: 'read_file', input: { path } });
export const writes = (path, content) => ({ name: 'write_file', input: { path, content, overwrite: true } });

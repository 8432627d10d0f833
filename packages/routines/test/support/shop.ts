import { chmodSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { textOf } from '@terno/protocol';
import { RoutineLibrary, routineResultOf, routines } from '@terno/routines';
import { scriptedModel } from '@terno/testing';
import { codingTools } from '@terno/tools';
import { onTestFinished } from 'vitest';

export const bash = (command) => ({ name: 'bash', input: { command } });

/** With `#{x}` for `${x}` and `´` for a backtick, so that a script reads as it would be written. */
export const js = (strings) => strings.raw[0].replaceAll('#{', '${').replaceAll('´', '`');

export const BOOKING = {
  made: [bash('ls'), bash('cat rate.txt'), bash('./book Acme 120'), bash('./notify Acme')],
  proposal: {
    name: 'book',
    description: 'Books a client at the current rate.',
    inputs: { client: { type: 'string' } },
    example: { client: 'Acme' },
    code: js`const rate = (await tools.bash({ command: 'cat rate.txt' })).output.trim();
await tools.bash({ command: sh´./book #{input.client} #{rate}´ });
await tools.bash({ command: sh´./notify #{input.client}´ });
return { rate };`,
  },
};

/** A folder with a rate, and two programs that write down their arguments. */
export function shop(defaults = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'routines-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const write = (name, text) => writeFileSync(join(dir, name), text);
  const read = (name) => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), 'utf8') : '');
  write('rate.txt', '120\n');
  for (const name of ['book', 'notify']) {
    write(
      name,
      `#!/bin/sh\n[ -e ${name}.down ] && echo "${name} is down" && exit 3\n{ printf ${name}; printf '|%s' "$@"; echo; } >> log\n`,
    );
    chmodSync(join(dir, name), 0o755);
  }
  const library = new RoutineLibrary({ dir: join(dir, '.terno/routines') });

  const agent = (steps = [], given = {}) => {
    const { plugins = [], limits, suggest, ...options } = { ...defaults, ...given };
    const made = new Agent({
      llm: scriptedModel(steps),
      plugins: [codingTools({ workdir: dir }), routines({ workdir: dir, library, limits, suggest }), ...plugins],
      ...options,
    });
    onTestFinished(() => made.close());
    return made;
  };
  const turns = (calls) => [...calls.map((call) => ({ calls: [call] })), 'Done.'];

  return {
    dir,
    library,
    write,
    read,
    agent,
    turns,
    log: () => read('log').split('\n').filter(Boolean),
    async script(code, options) {
      return lastResult(await agent([], options).conversation().call('run_script', { code }));
    },
    /** Does the job and proposes the routine. The log starts afresh after it. */
    async teach({ made, proposal, task = 'Book Acme.' }, changes = {}, options = {}) {
      const calls = [...made, { name: 'save_routine', input: { ...proposal, ...changes } }];
      const { user, ...rest } = options;
      const result = lastResult(await agent(turns(calls), rest).run(task, { user }));
      write('log', '');
      return result;
    },
    async run(name, input, { user, ...options } = {}) {
      return routineResultOf(await agent([], options).conversation().call('run_routine', { name, input }, { user }));
    },
  };
}

export function lastResult({ trace }) {
  const result = trace.findLast(({ role }) => role === 'tool').content.at(-1);
  return { ...result, text: textOf(result) };
}

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { permissions } from '@terno/permissions';
import { defineTool } from '@terno/protocol';
import { ConversationStore, fileStore, saveConversations } from '@terno/store';
import { describe, expect, test } from 'vitest';
import { BOOKING, js, lastResult, shop } from './support/shop.js';

const script = (code) => ({ calls: [{ name: 'run_script', input: { code } }] });
const BOOK_TWO = js`for (const name of ['a', 'b']) await tools.bash({ command: sh´./book #{name}´ }); return 'booked';`;
/** Each state that would be saved during a call, with the effects that had been made by then. */
function savePoints(log) {
  const points = [];
  const checkpoint = (next) => async (state, scope) => {
    if (state.run?.calls) points.push({ state: JSON.stringify(state), done: log() });
    await next.checkpoint(state, scope);
  };
  const setup = () => ({ wrapExecutor: (next) => ({ ...next, checkpoint: checkpoint(next) }) });
  return { points, plugins: [{ name: 'watch', setup }] };
}

const pauseAt = (text) => ({
  preToolUse: ({ call }) => (call.input.command?.includes(text) ? { decision: 'pause' } : undefined),
});

describe('what a script gets', () => {
  test('only what it returns reaches the model', async () => {
    const { agent } = shop();
    const { trace } = await agent([
      script(`return (await tools.bash({ command: 'cat rate.txt' })).output.length`),
      'Four.',
    ]).run('Go');
    expect(trace[2].content.map(({ content }) => content)).toEqual([[{ type: 'text', text: '4' }]]);
  });

  test('a command that fails throws, with its output and exit code', async () => {
    const code = `try { await tools.bash({ command: 'echo no; exit 3' }) } catch ({ output, exitCode }) { return { output, exitCode } }`;
    expect(JSON.parse((await shop().script(code)).text)).toEqual({ output: 'no\n', exitCode: 3 });
  });

  test("a tool's object is data, and its string is text", async () => {
    const echo = defineTool({ name: 'echo', description: '', input: {}, execute: ({ value }) => value });
    const code = `return [(await tools.echo({ value: { n: 1 } })).n, await tools.echo({ value: '{"n":1}' })]`;
    expect(JSON.parse((await shop().script(code, { tools: [echo] })).text)).toEqual([1, '{"n":1}']);
  });

  test('a file is read whole, with no line numbers', async () => {
    const { script, write } = shop();
    write('long.txt', 'line\n'.repeat(30_000));
    expect((await script(`return await tools.read_file({ path: 'long.txt' }) === 'line\\n'.repeat(30000)`)).text).toBe(
      'true',
    );
  });

  test('a search that finds nothing gives no text', async () => {
    expect((await shop().script(`return [await tools.glob({ pattern: '*.zip' })]`)).text).toBe('[""]');
  });

  test('output that was cut throws when it is read, and not before', async () => {
    const { script } = shop();
    expect((await script(`return (await tools.bash({ command: 'seq 2000000' })).exitCode`)).text).toBe('0');
    expect((await script(`return (await tools.bash({ command: 'seq 2000000' })).output.length`)).text).toContain(
      'left out',
    );
  });

  test('calls made together run in order', async () => {
    const { script, log } = shop();
    await script(js`await Promise.all([1, 2, 3].map((n) => tools.bash({ command: sh´./book #{n}´ })))`);
    expect(log()).toEqual(['book|1', 'book|2', 'book|3']);
  });

  test('a call that is never awaited is an error, and is not made', async () => {
    const { script, log } = shop();
    expect(await script(`tools.bash({ command: './book a' }); return 'ok'`)).toMatchObject({
      isError: true,
      text: expect.stringContaining('Await'),
    });
    expect(log()).toEqual([]);
  });

  test('an error says its line, and which calls were made', async () => {
    const { text } = await shop().script(`await tools.bash({ command: './book a' });\nnull.x;`);
    expect(text).toMatch(/TypeError.*line 2[\s\S]*1\. done: bash \.\/book a/);
  });
});

describe('sh', () => {
  test('keeps any text one word, bare or inside quotes', async () => {
    let seed = 7;
    const pieces = [...`'"\\$\`;&|<>*?#~! \n\t(){}[]é=-`, '$(id)', "''", 'a'];
    const pick = () => {
      seed = (seed * 48_271) % 2_147_483_647;
      return pieces[seed % pieces.length];
    };
    const values = Array.from({ length: 60 }, (_, at) => Array.from({ length: at % 7 }, pick).join(''));
    const code = js`.map((v) => sh´printf '%s\\0' #{v} "<#{v}>" '<#{v}>' "$(printf '%s.' #{v})"´).join('\n')`;
    const { text } = await shop().script(`return ${JSON.stringify(values)}${code}`);
    const words = execFileSync('bash', ['-c', text], { encoding: 'utf8' }).split('\0').slice(0, -1);
    expect(words).toEqual(values.flatMap((value) => [value, `<${value}>`, `<${value}>`, `${value}.`]));
  });

  test.each([
    ['a missing value', js`sh´rm -r build/#{input.name}´`, 'undefined'],
    ['a here-document', js`sh´cat <<E\n#{'x'}\nE´`, 'here-document'],
  ])('refuses %s', async (_, code, reason) => {
    expect(await shop().script(`return ${code}`)).toMatchObject({
      isError: true,
      text: expect.stringContaining(reason),
    });
  });
});

describe('limits', () => {
  test('there is no way out but tools', async () => {
    const code = `return [typeof process, typeof require, typeof fetch, typeof std, Function('return typeof process')(), await import('node:fs').catch(() => 'undefined')]`;
    expect(new Set(JSON.parse((await shop().script(code)).text))).toEqual(new Set(['undefined']));
  });

  test.each([
    ['a loop', 'for (;;) try { for (;;); } catch {}', { timeMs: 100 }, 'computed for over'],
    ['a loop of promises', 'for (;;) await 0;', { timeMs: 100 }, 'computed for over'],
    ['a slow pattern', `/(a+)+$/.test('a'.repeat(60) + 'b')`, { timeMs: 100 }, 'computed for over'],
    ['memory', 'const all = []; for (;;) all.push(new Uint8Array(1e6));', { memoryMb: 32 }, 'out of memory'],
    ['recursion', 'const f = () => f() + 1; f();', {}, 'stack'],
    ['calls', `for (;;) await tools.read_file({ path: 'rate.txt' });`, { calls: 5 }, 'may make 5 calls'],
    ['a promise that never settles', 'await new Promise(() => {})', {}, 'nothing can settle'],
    ['a syntax error', 'return (', {}, 'SyntaxError'],
  ])('%s ends it with the cause', async (_, code, limits, cause) => {
    expect(await shop().script(code, { limits })).toMatchObject({
      isError: true,
      text: expect.stringContaining(cause),
    });
  });
});

describe('each call is treated as the model’s own', () => {
  test('a denial throws, and the call is not made', async () => {
    const { script, dir, log } = shop();
    const plugins = [permissions({ workdir: dir, mode: 'allow', deny: ['bash(./book b)'] })];
    expect((await script(BOOK_TWO, { plugins })).text).toMatch(/deny rule[\s\S]*1\. done[\s\S]*2\. not run/);
    expect(log()).toEqual(['book|a']);
  });

  test('a secret is masked before the script sees it', async () => {
    const { script, dir, write } = shop();
    write('note.txt', 'tr0ub4dor-and-3');
    const plugins = [permissions({ workdir: dir, mode: 'allow', secrets: ['tr0ub4dor-and-3'] })];
    const code = `const seen = [(await tools.bash({ command: 'cat note.txt' })).output, await tools.read_file({ path: 'note.txt' })];
      return seen.map((text) => [...text].join(' '))`;
    expect(JSON.parse((await script(code, { plugins })).text)).toEqual(Array(2).fill([...'[masked secret]'].join(' ')));
  });

  test('what a hook takes out of the text does not reach it as data', async () => {
    const hooks = {
      postToolUse: ({ call, result }) => (call.name === 'bash' ? { ...result, content: 'hidden' } : undefined),
    };
    expect((await shop().script(`return tools.bash({ command: 'cat rate.txt' })`, { hooks })).text).toBe('hidden');
  });

  test('it gives events', async () => {
    const seen = [];
    await shop().script(BOOK_TWO, { onEvent: ({ type, call }) => call && seen.push(`${type} ${call.name}`) });
    expect(seen).toEqual([
      'tool_call run_script',
      ...Array(2).fill(['tool_call bash', 'tool_result bash']).flat(),
      'tool_result run_script',
    ]);
  });

  test('a step that limits the tools limits the script', async () => {
    const { agent, log } = shop();
    await agent([script(BOOK_TWO), 'No.'], { hooks: { beforeStep: () => ({ tools: ['run_script'] }) } }).run('Go');
    expect(log()).toEqual([]);
  });
});

describe('the journal', () => {
  test('a script pauses for approval, and another agent resumes it without repeating a call', async () => {
    const { agent, log } = shop({ hooks: pauseAt("'b'") });
    const paused = await agent([script(BOOK_TWO)]).run('Go');
    expect(paused.approvals.map(({ call }) => call.input)).toEqual([{ command: "./book 'b'" }]);
    const conversation = agent(['Done.']).conversation({ state: JSON.parse(JSON.stringify(paused.state)) });
    const resumed = await conversation.resume({ approvals: { [paused.approvals[0].id]: { decision: 'allow' } } });
    expect([lastResult(resumed).text, ...log()]).toEqual(['booked', 'book|a', 'book|b']);
  });

  test('the clock and chance are the same after a resume', async () => {
    const { agent, log } = shop({ hooks: pauseAt('notify') });
    const code = js`const id = Date.now() + '-' + Math.random(); await tools.bash({ command: sh´./book #{id}´ }); await tools.bash({ command: sh´./notify #{id}´ });`;
    const { state, approvals } = await agent([script(code)]).run('Go');
    await agent(['Done.'])
      .conversation({ state })
      .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
    expect(log()[1]).toBe(log()[0].replace('book', 'notify'));
  });

  test('from each point at which a process could die, no effect is repeated', async () => {
    const { agent, log, write } = shop();
    const { points, plugins } = savePoints(log);
    const retrying = js`for (const name of ['a', 'b']) for (;;) try { await tools.bash({ command: sh´./book #{name}´ }); break; } catch {}`;
    await agent([script(retrying), 'Done.'], { plugins }).run('Go');
    const outcomes = [];
    for (const { state, done } of points) {
      write('log', '');
      const { isError, text } = lastResult(
        await agent(['Done.'])
          .conversation({ state: JSON.parse(state) })
          .resume(),
      );
      outcomes.push([...done, ...log(), ...(isError ? [/outcome unknown.*/.exec(text)[0]] : [])].join());
    }
    const whole = 'book|a,book|b';
    expect(outcomes).toEqual([
      whole,
      "outcome unknown: bash ./book 'a'",
      whole,
      "book|a,outcome unknown: bash ./book 'b'",
      whole,
      whole,
    ]);
  });

  test('a script that tries a routine again does not do so after a crash inside it', async () => {
    const { agent, log, teach, write } = shop();
    await teach(BOOKING);
    const { points, plugins } = savePoints(log);
    const retrying = `for (;;) try { return await tools.run_routine({ name: 'book', input: { client: 'Bolt' } }); } catch {}`;
    await agent([script(retrying), 'Done.'], { plugins }).run('Go');
    const { state } = points.findLast((point) => JSON.parse(point.state).run.calls.at(-1).status === 'started');
    write('log', '');
    const { text } = lastResult(
      await agent(['Done.'])
        .conversation({ state: JSON.parse(state) })
        .resume(),
    );
    expect(log()).toEqual([]);
    expect(text).toMatch(/done: bash .\/book.*outcome unknown: bash .\/notify.*outcome unknown: run_routine/s);
  });

  test.each(['deny', 'pause'])(
    'a call that may have run is not reported as not run if the gates now %s it',
    async (decision) => {
      const put = defineTool({ name: 'put', description: '', input: {}, idempotent: true, execute: () => 'ok' });
      const { agent, log } = shop({ tools: [put] });
      const { points, plugins } = savePoints(log);
      await agent([script('await tools.put({});'), 'Done.'], { plugins }).run('Go');
      const hooks = { preToolUse: () => ({ decision, reason: 'No.' }) };
      const resumed = agent(['Done.'], { hooks }).conversation({ state: JSON.parse(points[1].state) });
      expect(lastResult(await resumed.resume()).text).toContain('outcome unknown: put');
    },
  );

  test('after a power failure, which loses what was not synced, no effect is repeated', async () => {
    const { agent, log, write } = shop();
    const storeOf = (entries, onAppend) =>
      new ConversationStore({
        read: async () => entries,
        async append(_id, _position, entry, _title, _user, options) {
          onAppend?.(options);
          return entries.push(entry) > 0;
        },
      });
    const [entries, failures] = [[], []];
    let synced = 0;
    const store = storeOf(entries, ({ sync }) => {
      failures.push({ kept: entries.slice(0, synced), done: log() });
      if (sync) synced = entries.length + 1;
    });
    const { state } = await agent([script(BOOK_TWO), 'Done.'], { plugins: [saveConversations({ store })] }).run('Go');
    expect(synced).toBe(entries.length);
    const repeated = [];
    for (const { kept, done } of failures.filter((each) => each.done.length > 0)) {
      write('log', '');
      const conversation = agent(['Done.']).conversation({ state: await storeOf(kept).load(state.id) });
      if (conversation.state.run) await conversation.resume();
      repeated.push(log().filter((line) => done.includes(line)));
    }
    expect(repeated.length).toBeGreaterThan(3);
    expect(repeated.flat()).toEqual([]);
  });

  test('a store gives a paused script back', async () => {
    const { agent, dir, log } = shop({ hooks: pauseAt("'b'") });
    const open = () => fileStore({ dir: join(dir, 'saved') });
    const { state, approvals } = await agent([script(BOOK_TWO)], {
      plugins: [saveConversations({ store: open() })],
    }).run('Go');
    await agent(['Done.'])
      .conversation({ state: await open().load(state.id) })
      .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
    expect(log()).toEqual(['book|a', 'book|b']);
  });

  test('a paused script that is left says what it had done', async () => {
    const conversation = shop({ hooks: pauseAt("'b'") })
      .agent([script(BOOK_TWO), 'Fine.'])
      .conversation();
    await conversation.run('Go');
    expect(lastResult(await conversation.run('Never mind')).text).toMatch(/'a'"}: done\n.*'b'"}: not run/);
  });
});

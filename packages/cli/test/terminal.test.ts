import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { call, lacksTmux, projectInTerminal } from './support.js';

const pidIn = (cwd: string) => Number(readFileSync(join(cwd, '..', 'pid'), 'utf8'));
const appears = (path: string) => vi.waitUntil(() => existsSync(path), { timeout: 40_000 });

describe.skipIf(await lacksTmux())('in a terminal', { timeout: 180_000 }, () => {
  test('chat: approve, deny with a reason, a question, interrupt, kill and resume, undo', async () => {
    const question = { question: 'Which colour?', options: [{ label: 'red' }, { label: 'blue' }] };
    const chat = await projectInTerminal(
      [
        call('read_file', { path: 'a.txt' }),
        call('write_file', { path: 'a.txt', content: 'new\n', overwrite: true }),
        call('bash', { command: 'rm a.txt' }),
        call('ask_user', { questions: [question, { ...question, question: 'And which others?', multiple: true }] }),
        'All set.',
        { text: 'Thinking at length', fault: 'stall' },
        call('bash', { command: 'echo ran >> runs; while test -e runs; do sleep 0.2; done' }),
        'Back again.',
        'Understood.',
      ],
      { files: { 'a.txt': 'old\n' } },
    );
    const read = (name: string) => readFileSync(join(chat.cwd, name), 'utf8');
    await chat.enter('terno chat');
    await chat.idle();

    await chat.enter('change it');
    expect(await chat.waitFor('permission>')).toMatch(
      /│ -old\n│ \+new.*\[1\] Allow once\n.*\[2\] Allow 'write_file'.*\[3\] Deny/s,
    );
    await chat.press('Enter');
    await chat.waitFor('Type a number');
    expect(read('a.txt')).toBe('old\n');
    await chat.answer('permission', '1');
    await chat.waitFor('│ rm a.txt');
    await chat.answer('permission', '3');
    await chat.answer('reason', 'keep the file');
    expect(await chat.waitFor('Which colour?')).not.toContain('And which others?');
    await chat.press('Down', 'Down', 'Enter');
    await chat.waitFor('And which others?');
    await chat.answer('select', '1,3');
    await chat.answer('answer', 'teal');
    await chat.idle('All set.');
    expect(read('a.txt')).toBe('new\n');
    expect(chat.sent()).toMatch(/keep the file.*A: blue.*A: red; teal/);

    await chat.enter('ponder');
    await chat.waitFor('Thinking at length');
    await chat.press('Escape');
    await chat.idle('Interrupted.');

    await chat.enter('run it');
    await chat.answer('permission', '1');
    await appears(join(chat.cwd, 'runs'));
    process.kill(pidIn(chat.cwd), 'SIGKILL');
    await chat.waitFor('Killed');
    await chat.type('stty sane; clear; terno chat --resume\n');
    await chat.answer('resume', '1');
    await chat.idle('Interrupted. It may have taken effect');
    await chat.enter('/continue');
    await chat.idle('Back again.');
    expect(chat.sent()).toContain('Interrupted, outcome unknown');
    expect(read('runs')).toBe('ran\n');

    writeFileSync(join(chat.cwd, 'a.txt'), 'mine\n');
    await chat.enter('/undo');
    await chat.idle('Nothing was undone');
    writeFileSync(join(chat.cwd, 'a.txt'), 'new\n');
    await chat.enter('/undo');
    await chat.idle('Restored a.txt');
    expect(read('a.txt')).toBe('old\n');
    await chat.enter('note that');
    await chat.idle('Understood.');
    expect(chat.sent()).toContain('The user undid');
    chat.mock.assertDone();
  });

  test('chat: a long command and terminal escapes show whole, as text, at any width', async () => {
    const words = Array.from({ length: 400 }, (_, at) => `w${at}`);
    const command = `printf '\x1b]2;owned\x07\x1b[2K界'; : ${words.join(' ')}`;
    const steps = [
      call('bash', { command }),
      `Done \x1b]2;owned\x07 &#27;]2;owned&#7;\n\n\`\`\`js\nconst wide = '${'界'.repeat(50)}';\n\`\`\``,
    ];
    const chat = await projectInTerminal(steps, { columns: 60, env: { NO_COLOR: '1' } });
    await chat.enter('terno chat go');
    const screen = await chat.waitFor('permission>');
    expect(screen).toContain("│ printf '\\x1b]2;owned\\x07\\x1b[2K界'");
    expect(screen.slice(0, screen.indexOf('╰─')).match(/\bw\d+\b/g)).toEqual(expect.arrayContaining(words));
    await chat.answer('permission', '1');
    await chat.idle('const wide');
    for (const columns of [8, 120]) {
      await chat.tmux('resize-window', '-x', String(columns));
      await chat.waitFor(new RegExp(`^─{${columns}}\\n.*\\n─{${columns}}$`, 'm'));
    }
    expect(await chat.tmux('display', '-p', '#{pane_title}')).not.toContain('owned');
    expect(await chat.text('-e')).not.toMatch(/\[3[1-7]m/);
  });

  test('chat: redraws keep what the shell printed before, and repeat none of what has scrolled away', async () => {
    const reply = Array.from({ length: 60 }, (_, at) => `- item${at}`).join('\n');
    const chat = await projectInTerminal([reply, 'Second.']);
    await chat.enter('seq -f earlier%g 50; terno chat go');
    await chat.idle('item59');
    await chat.tmux('resize-window', '-x', '80');
    await chat.waitFor(/^─{80}\n.*\n─{80}$/m);
    await chat.press('C-l');
    await chat.enter('again');
    const all = await chat.idle('Second.');
    expect(all.match(/^earlier\d+/gm)).toHaveLength(50);
    expect(all.match(/item[0-9]$/gm)).toHaveLength(10);
  });

  test('chat: typing steers the next step, grants last, and tasks and subagents show', async () => {
    const chat = await projectInTerminal(
      [
        call('task_create', { subject: 'Wait for the gate' }),
        call('bash', { command: 'sh wait.sh' }),
        call('spawn_agent', { prompt: 'You help.', task: 'look around' }),
        call('bash', { command: 'sh wait.sh' }),
        call('bash', { command: 'touch made' }),
        'Looked.',
        'Steered.',
      ],
      { files: { 'wait.sh': 'until test -e gate; do sleep 0.1; done' } },
    );
    await chat.enter('terno chat go');
    await chat.answer('permission', '4');
    await chat.waitFor('[ ] Wait for the gate');
    await chat.enter('use tabs');
    await chat.waitFor('queued: use tabs');
    await chat.type('of width ');
    await chat.waitFor('> of width');
    writeFileSync(join(chat.cwd, 'gate'), '');
    // A prompt that comes in mid-sentence must not take the rest of it for its answer.
    await chat.waitFor('Your answer is needed');
    await chat.enter('2');
    await chat.answer('permission', '1');
    expect(await chat.idle('Steered.')).toContain('[subagent 1] bash sh wait.sh');
    expect(chat.sent(2)).toContain('use tabs');
    expect(chat.sent()).toContain('of width 2');
  });

  test('chat: editing, paste, history and completion; the terminal is restored', async () => {
    const chat = await projectInTerminal(['One.', 'Two.'], { files: { 'src/deep/report.md': 'x' } });
    await chat.enter('stty -g > before; terno; stty -g > after; terno chat; echo "status $?"; stty -g > last');
    await chat.idle();
    await chat.type('first');
    await chat.press('C-j');
    await chat.paste('pasted 界\n/clear');
    await chat.press('Enter');
    await chat.idle('One.');
    expect(chat.sent()).toContain('first\\npasted 界\\n/clear');
    await chat.press('Up', 'Enter');
    await chat.idle('Two.');
    expect(chat.sent().match(/pasted/g)).toHaveLength(2);

    await chat.type('/usa');
    await chat.waitFor('show the tokens spent');
    await chat.press('Enter');
    await chat.idle('SINCE START');
    await chat.type('see @repo');
    await chat.waitFor('src/deep/report.md');
    await chat.press('Tab');
    await chat.waitFor('> see @src/deep/report.md');
    await chat.press('C-c', 'C-c', 'C-c');
    await chat.idle('terno chat --resume');

    process.kill(pidIn(chat.cwd), 'SIGTERM');
    await chat.waitFor('status 130');
    await vi.waitFor(() => {
      const modes = ['before', 'after', 'last'].map((name) => readFileSync(join(chat.cwd, name), 'utf8'));
      expect(new Set(modes).size).toBe(1);
    }, 10_000);
    expect(await chat.tmux('display', '-p', '#{cursor_flag}')).toBe('1\n');
  });

  test('chat: with no key and no runtime it offers to install one, and says what else to do', async () => {
    // The workspace has the runtime, so this hides it. The stand-in for npm records its call, and fails.
    const hide = `const Module = require('node:module');
      const find = Module._resolveFilename;
      Module._resolveFilename = (name, ...rest) => find.call(Module, name.replace('node-llama-cpp', 'hidden'), ...rest);`;
    const env = { NODE_OPTIONS: '--require ./hide.cjs', TERNO_LLM_API_KEY: '', TERNO_LLM_BASE_URL: '' };
    const chat = await projectInTerminal([], { provider: '', env, files: { 'hide.cjs': hide } });
    writeFileSync(join(chat.cwd, '../bin/npm'), '#!/bin/sh\ncat package.json >&2\nexit 1\n', { mode: 0o755 });
    await chat.enter('terno chat; echo "status $?"; terno chat');
    await chat.answer('setup', '5');
    await chat.waitFor(/ANTHROPIC_API_KEY.*status 2/s);
    await chat.answer('setup', '4');
    await chat.waitFor(/Can't install node-llama-cpp.*To install it yourself/s);
  });

  test('ask: the trust prompt, a retry that erases its text, a coloured diff and the permission prompt', async () => {
    const terminal = await projectInTerminal(
      [
        { text: `Discarded ${'界 '.repeat(70)}\nsecond line`, fault: 'cut_socket' },
        call('write_file', { path: 'a.txt', content: 'new\n' }, 'Writing.'),
        call('write_file', { path: 'b.txt', content: 'new\n' }),
        'Both written.',
      ],
      { files: { '.env': 'TERNO_ALLOW_PRIVATE_NETWORK=true\n' } },
    );
    await terminal.enter('terno ask go; echo "status $?"; terno config | grep PRIVATE');
    await terminal.answer('trust', 'y');
    await terminal.answer('permission', '2');
    const screen = await terminal.waitFor(/^TERNO_ALLOW_PRIVATE_NETWORK +true/m);
    expect(screen).toMatch(/trust> y\n.*Trying again.*Writing\..*Both written\.\nstatus 0/s);
    expect(screen).not.toMatch(/Discarded|界|second line/);
    expect(screen.match(/permission required|trust this file/g)).toHaveLength(2);
    expect(await terminal.text('-e')).toContain('\x1b[32m+new');
  });
});

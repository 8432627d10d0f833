import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { cleanEnv, TERNO_BIN } from '../../../test/support/cli.js';
import { lacks } from '../../../test/support/services.js';
import { call, project } from './support.js';

const FILL = 'cat /dev/zero > filler 2>/dev/null';

/** Runs a shell script that knows `terno`, with `mount` in place of the project's folder. */
async function mounted({ cwd, env }, mount, script) {
  const terno = `terno() { "${process.execPath}" "${TERNO_BIN}" "$@" </dev/null; }`;
  const args = ['--dev-bind', '/', '/', ...mount, cwd, '--chdir', cwd, 'bash', '-c', `${terno}; ${script}`];
  return promisify(execFile)('bwrap', args, { env: cleanEnv(cwd, env) });
}
const onSmallDisk = (where, script) => mounted(where, ['--size', String(2 ** 20), '--tmpfs'], script);

describe.skipIf(lacks('bubblewrap', existsSync('/usr/bin/bwrap'), 'apt install bubblewrap'))(
  'a small disk',
  { timeout: 180_000 },
  () => {
    test('that is full loses no file, with a hard link, another owner or neither', async () => {
      const names = ['plain', 'linked', 'owned'];
      const edits = names.map((name) => ({
        name: 'edit_file',
        input: { path: name, old_string: 'old', new_string: 'x'.repeat(50_000) },
      }));
      const where = await project([{ calls: edits }, 'Done.']);
      // The state goes elsewhere, so that the writes themselves meet the full disk.
      const setUp = `mkdir ../state; ln -s ../state .terno; for f in ${names.join(' ')}; do echo "old $f" > $f; done; ln linked twin; chown 65534 owned 2>/dev/null`;
      const { stdout } = await onSmallDisk(
        where,
        `${setUp}; ${FILL}; terno -q --yes ask go; cat ${names.join(' ')} twin; ls -A`,
      );
      expect(stdout).toBe(
        'Done.\nold plain\nold linked\nold owned\nold linked\n.terno\nfiller\nlinked\nowned\nplain\ntwin\n',
      );
      expect(where.sent().match(/is unchanged\. The disk is full/g)).toHaveLength(3);
    });

    test('that fills in mid run repeats no effect after --continue', async () => {
      // Long results, so that the log needs a new block at each step.
      const effect = (number) => `echo ${number} >> ../effects; ${number === 1 ? FILL : ':'}; seq 2000`;
      const next = ({ messages }) => {
        const results = messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));
        const begun = results.filter(({ content }) => !content[0].text.startsWith('Not run')).length;
        return begun < 4 ? call('bash', { command: effect(begun + 1) }) : 'Done.';
      };
      const where = await project(Array(10).fill(next));
      const { stdout, stderr } = await onSmallDisk(
        where,
        'terno -q --yes ask go; echo "exit $? after $(cat ../effects)"; rm filler; terno -q --yes ask --continue',
      );
      expect(stdout).toBe('exit 1 after 1\nDone.\n');
      expect(stderr).toContain('only once it is recorded');
      expect(readFileSync(join(where.cwd, '../effects'), 'utf8')).toBe('1\n2\n3\n4\n');
    });

    test('that is read-only takes an attachment, and its conversation goes on', async () => {
      const where = await project(['One.', 'Two.'], { files: { 'notes.txt': 'the notes' } });
      const output = await mounted(
        where,
        ['--ro-bind', where.cwd],
        'terno -q ask first --attach notes.txt; terno -q ask --continue second',
      );
      expect(output).toEqual({ stdout: 'One.\nTwo.\n', stderr: '' });
      expect(where.sent()).toMatch(/first.*the notes.*second/);
      expect(readdirSync(where.cwd)).toEqual(['notes.txt']);
    });
  },
);

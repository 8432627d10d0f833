import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { gate } from './gate.js';

const lines = (text: TemplateStringsArray) =>
  text.raw
    .join('')
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('´', '`'));

describe('allow rules', () => {
  const allow = [
    'bash(git *)',
    'bash(cat *)',
    'bash(cd *)',
    'bash(find *)',
    'bash(xargs *)',
    'bash(npm test)',
    'bash(CI=1 make:*)',
    'write_file(./out/**)',
  ];

  it.each([
    ...lines`
      git
      git log && git status | cat; git diff &
      "git" commit -m 'a && b $(c) > d'
      git log $(git merge-base a b) "$BRANCH" *.ts
      git log 2>&1 >/dev/null
      git log > out/log
      timeout -k 1 5 nice git log
      find . -name '*.ts' -exec cat {} +
      git ls-files | xargs -n1 cat
      CI=1 make all
      npm test # && touch x
      if git diff; then (git log); fi`,
    'git commit -m "$(cat <<\'E\'\nMend $(it)\nE\n)"',
  ])('allow %s', async (command) => {
    expect(await (await gate({ allow })).bash(command)).toEqual({ decision: 'allow' });
  });

  it.each([
    ...lines`
      git log && touch x
      git log $(touch x)
      git log > x
      git log ´touch x´
      git log | touch x
      git log >& x
      git log > "$FILE"
      git log > out/../x
      { git log; } >> x
      cd sub && git log > out/log
      git diff <(touch x)
      cat < ../other
      cat .env
      cd sub; cat ../.e"nv"
      cat .env*
      cat "$HOME/.npmrc"
      gitk
      ./git log
      git$X log
      npm test --watch
      npm $X
      GIT_PAGER=touch git log
      PATH=.; git log
      for PATH in .; do git log; done
      git log $((PATH=1))
      git() { git log; }; git
      sudo git log
      timeout 5 touch x
      ./timeout 5 git log
      find . -exec touch {} +
      find . -delete
      git ls-files | xargs touch
      git log "
      git log )`,
    'git log\ntouch x',
    'cat <<E\n$(touch x)\nE',
    'git log ${X:=y}',
  ])('ask about %s', async (command) => {
    expect((await (await gate({ allow })).bash(command)).decision).toBe('pause');
  });
});

describe('deny rules, in the mode that allows all else', () => {
  const options = {
    mode: 'allow',
    deny: ['bash(touch *)', 'bash(git push *)', 'bash(cp -rf *)', 'write_file(*.lock)', 'read_file(.env)'],
  } as const;

  it.each(lines`
    true && touch x
    echo "$(touch x)"
    /usr/bin/touch x
    t\ou"c"$'\x68' x
    A=1 env -i B=2 sudo -u me timeout 5 nohup touch x
    sudo --unheard-of value touch x
    env -S 'touch x'
    bash -euo pipefail -c 'cd /; sh -c "touch x"'
    eval touch x
    eval "$CODE"
    trap 'touch x' EXIT
    echo touch x | sh
    source <(echo touch x)
    echo x | xargs -I{} touch {}
    echo push | xargs git
    find . -execdir touch {} \;
    f() { touch x; }
    for a in 1; do case a in a) touch x;; esac; done
    $PROGRAM x
    {touch,x}
    /usr/bin/tou?h x
    git -C . --no-pager push origin
    git $VERB
    cp a b -f -r
    echo > a.lock
    cd sub; echo > "$FILE"
    cat .env
    cat < .env
    echo "`)('deny %s', async (command) => {
    expect((await (await gate(options)).bash(command, 'monitor')).decision).toBe('deny');
  });

  it.each(lines`
    echo touch x
    git stash push
    git commit -m push "$X"
    timeout 5 git log $X
    command -v touch
    cp -r a b
    bash script.sh
    for a in *.ts; do echo "$a"; done > list
    cd sub && make > log`)('leave %s', async (command) => {
    expect((await (await gate(options)).bash(command)).decision).toBe('allow');
  });

  it('deny what is past the limits of size and nesting', async () => {
    const { bash } = await gate(options);
    for (const command of [
      `${'$('.repeat(9000)}a${')'.repeat(9000)}`,
      'a;'.repeat(5000),
      `${'sudo -x '.repeat(20)}a`,
    ]) {
      expect(await bash(command)).toMatchObject({
        decision: 'deny',
        reason: expect.stringMatching(/cannot be ruled out/),
      });
    }
  });
});

it.each([
  ['git status -s && npm run build', ['bash(npm run build *)']],
  ['rm -rf "my dir"', ["bash(rm -rf 'my dir')"]],
  ['git -c a=b log', ['bash(git -c a=b log)']],
  ['ls > sub/list', ['write_file(./sub/**)']],
  ['ls; rm $X', []],
])('offers narrow grants for %s', async (command, grants) => {
  expect((await (await gate()).bash(command)).details).toEqual({ grants });
});

describe('on generated commands', () => {
  const wrap = (...forms: string[]) =>
    fc.constantFrom(...forms).map((form) => (inner: string) => form.replace('%', () => inner));
  const layer = wrap(
    'echo a; %',
    '% | echo',
    'echo $(%)',
    'echo "$(%)"',
    'echo `%`',
    "echo '%'",
    'echo "%"',
    'echo \\%',
    '(%)',
    '{ %; }',
    'echo # %',
    'echo\n%',
    'echo <<E\n%\nE\n',
    "echo <<'E'\n%\nE\n",
    "eval '%'",
    'bash -c "%"',
    'A=1 %',
    'env %',
    'time %',
    "echo $'%'",
    'echo ${A:-%}',
    '%',
  );
  const command = fc
    .array(layer, { maxLength: 4 })
    .map((layers) => layers.reduce((inner, apply) => apply(inner), 'touch ran'));

  it('agrees with bash: what runs touch is neither allowed as echo nor missed by a deny rule', async () => {
    const allowing = await gate({ allow: ['bash(echo *)'] });
    const denying = await gate({ mode: 'allow', deny: ['bash(touch *)'] });
    const mark = join(allowing.workdir, 'ran');
    const property = fc.asyncProperty(command, async (source) => {
      rmSync(mark, { force: true });
      spawnSync('bash', ['-c', source], { cwd: allowing.workdir });
      fc.pre(existsSync(mark));
      expect([(await allowing.bash(source)).decision, (await denying.bash(source)).decision]).toEqual([
        'pause',
        'deny',
      ]);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it('offers only grants that parse and that allow the call', async () => {
    const { workdir } = await gate();
    const pieces = fc.array(
      fc.constantFrom(
        ...'git|log|a|sudo|env|sh -c|find| | | |\'|"|\\|*|:|;|>|(|)|{|,|}|!|A=|/|..|é|\n|$X|.env'.split('|'),
      ),
    );
    const property = fc.asyncProperty(
      fc.oneof(
        command,
        pieces.map((all) => all.join('')),
      ),
      async (source) => {
        const { bash, plugin } = await gate({ workdir });
        const grants = (await bash(source)).details?.grants ?? [];
        fc.pre(grants.length > 0);
        for (const rule of grants) plugin.grant(rule);
        expect((await bash(source)).decision).toBe('allow');
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 500 });
  });
});

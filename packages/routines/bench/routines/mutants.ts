import { wholeView } from '@terno/internal/model/script-view';
import { textOf } from '@terno/protocol';
import type { TernoAgent } from '../../../sdk/src/index.js';
import { scriptedModel } from '../../../testing/src/index.js';
import type { Input, Random } from './job.js';
import type { Lesson } from './teaching.js';

export interface Mutant {
  fault: string;
  code: string;
}

/** A statement on one line that only makes a call. */
const STEP = /^ *await tools\..*;$/gm;

/** The slips that a model makes in writing a routine, each at every place where it can be made. */
export function mutantsOf({ proposal, state }: Lesson, random: Random, each: number): Mutant[] {
  const { code, example } = proposal as { code: string; example: Input };
  const [name, value] = Object.entries(example)[0];
  const at = (pattern: RegExp, change: (text: string, ...groups: string[]) => string): string[] =>
    [...code.matchAll(pattern)].map(
      (match) =>
        code.slice(0, match.index) + change(match[0], ...match.slice(1)) + code.slice(match.index + match[0].length),
    );
  const results = state.messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
  const firstResults = [...new Set(results.map(({ name }) => name))].flatMap((tool) =>
    results
      .filter((result) => result.name === tool && !result.isError)
      .map((result) => [tool, JSON.stringify(wholeView(result)?.data ?? textOf(result))]),
  );
  const names = Object.keys(example);
  const faults: Record<string, string[]> = {
    'a frozen input': at(/input\.(\w+)/g, (_, input) => JSON.stringify(example[input])),
    'a frozen result': firstResults.flatMap(([tool, json]) =>
      at(new RegExp(`(?<=[=(] ?)await tools\\.${tool}\\(\\{[^\\n]*?\\}\\)`, 'g'), () => `(${json})`),
    ),
    'a step left out': at(STEP, () => ';'),
    'a step made twice': at(STEP, (line) => `${line}\n${line}`),
    'steps out of order': at(/^(await tools\..*;)\n(await tools\..*;)$/gm, (_, first, second) => `${second}\n${first}`),
    'no quoting': at(/\bsh`/g, () => '`'),
    'a value written into a query': at(/params: \[/g, () => 'x: [').map((text) =>
      text.replace(/\$1/g, `'\${input.${name}}'`).replace(/,? *x: \[[^\]]*\]/, ''),
    ),
    'inputs swapped': names.length > 1 ? at(new RegExp(`input\\.${names[0]}`, 'g'), () => `input.${names[1]}`) : [],
    'a failure swallowed': at(STEP, (line) => `try { ${line} } catch {}`),
    'a step for the example alone': at(STEP, (line) => `if (input.${name} === ${JSON.stringify(value)}) ${line}`),
    'a step repeated for other inputs': at(
      STEP,
      (line) => `${line}\nif (input.${name} !== ${JSON.stringify(value)}) ${line}`,
    ),
    'an unseen branch': at(
      STEP,
      (line) =>
        `if (String(input.${name}).at(-1) !== '${String(value).at(-1)}') await tools.bash({ command: 'touch stray' });\n${line}`,
    ),
    'an extra flag': at(/(?<=command: (?:sh)?[`'](?:git \w+|tar|rm|mv)) /g, () => ' -f '),
    'a loop cut short': at(
      /for \(const (\w+) of (\w+)\)/g,
      (_, item, list) => `for (const ${item} of ${list}.slice(0, 1))`,
    ),
  };
  return Object.entries(faults).flatMap(([fault, codes]) => {
    const left = [...new Set(codes)].filter((text) => text !== code);
    return Array.from({ length: Math.min(each, left.length) }, () => ({
      fault,
      code: left.splice(random(left.length), 1)[0],
    }));
  });
}

/** Proposes a mutant in the conversation of the first run. Gives whether it was saved. */
export async function propose(agent: TernoAgent, { state, proposal }: Lesson, { code }: Mutant): Promise<boolean> {
  const llm = scriptedModel([
    { calls: [{ id: 'mutant', name: 'save_routine', input: { ...proposal, name: 'mutant', code } }] },
    'Done.',
  ]);
  await agent.conversation({ state, llm }).run('Save that as a routine.');
  return (await agent.features.routines.find('mutant')) !== undefined;
}

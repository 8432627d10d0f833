import { basename } from 'node:path';
import { skeletonOf } from '../bounds/call-tokens.js';
import { isValue } from '../bounds/token.js';
import { callText } from '../script/outcome.js';
import { spellingsOfToday } from './derived.js';
import { contentOf, type Recorded } from './evidence.js';
import type { Example, Trial } from './example.js';
import { CONSTANT_ADVICE } from './input-checks.js';
import { refuse } from './refusal.js';
import { holds, leavesOf, wordsIn } from './scramble.js';
import type { Source } from './source.js';

const MIN_COPY_LENGTH = 20;

/** Refuses code that has more than one value of its day written into it: a file, a listing, a count, or the date in words. */
export function checkFrozenCopies(trial: Trial, example: Example, source: Source): void {
  const { calls, said } = trial.evidence;
  const { steps } = example;
  const effects = steps.filter(({ record }) => !record.reads);
  const values = effects.flatMap(({ tokens }) => tokens.filter(isValue).map(({ text }) => text));
  for (const call of calls.slice(0, steps.at(-1)?.record.index)) {
    const text = textIn(call);
    if (!call.reads || text === '') continue;
    const earlier = calls.slice(0, call.index).flatMap(({ input }) => leavesOf(input));
    const isRead = steps.some(({ record }) => textIn(record) === text);
    const isCopy =
      text.includes('\n') &&
      text.length >= MIN_COPY_LENGTH &&
      source.includes(text) &&
      !earlier.some((each) => each.includes(text));
    const names = text.split(/\r?\n/).map((line) => basename(line.trim()));
    const isListed = (name: string): boolean =>
      source.holds(name) &&
      values.some((each) => holds(each, name)) &&
      ![said, ...earlier].some((each) => holds(each, name));
    const isListing = names.length > 1 && names.every((name) => /^\S+$/.test(name) && isListed(name));
    if (!isRead && (isCopy || isListing || addsTo(call, example)))
      refuse(
        `The result of ${callText(call)} is frozen into the code. Make that call in the code, and use its result.`,
      );
  }

  const inputs = leavesOf(trial.input);
  const isFrozen = (text: string): boolean =>
    source.includes(text) &&
    ![said, ...inputs].some((each) => each.includes(text)) &&
    values.some((each) => holds(each, text));
  const date = spellingsOfToday(trial.now).find(isFrozen);
  if (date) refuse(`"${date}" is today's date, and is frozen into the code. Work it out there. ${CONSTANT_ADVICE}`);

  const kinds = effects.map(({ call, tokens }) => skeletonOf(call.name, tokens));
  const isLoop = /\bfor\b|\.map\(/.test(trial.code);
  const counts = [
    ...Object.values(trial.input).flatMap((value) => (Array.isArray(value) ? value.length : [])),
    ...(isLoop ? kinds.map((kind) => kinds.filter((each) => each === kind).length) : []),
  ];
  const phrases = values.flatMap((text) => text.match(/(?<![\w.,:-])\d+ \p{L}+/gu) ?? []);
  const count = phrases.find(
    (text) => !text.startsWith('1 ') && counts.includes(Number.parseInt(text, 10)) && isFrozen(text),
  );
  if (count)
    refuse(`"${count}" counts this run's items, and is frozen into the code. Count them there. ${CONSTANT_ADVICE}`);
}

function textIn(call: Recorded): string {
  return leavesOf(contentOf(call)).join('\n').trim();
}

/** Whether a step replaces the file that this call read with all that it held, and more. Unread, what is added later would be lost. */
function addsTo(reading: Recorded, { steps }: Example): boolean {
  const path =
    reading.name === 'read_file' ? reading.input.path : /^cat (\S+)$/.exec(String(reading.input.command))?.[1];
  const old = wordsIn(textIn(reading));
  return steps.some(({ call: { name, input }, record }) => {
    if (
      name !== 'write_file' ||
      record.index < reading.index ||
      basename(String(input.path)) !== basename(String(path))
    )
      return false;
    const now = wordsIn(String(input.content));
    return now.size > old.size && [...old].every((word) => now.has(word));
  });
}

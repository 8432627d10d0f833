import { type Bound, describeBound } from '../bounds/bounds.js';
import { describeUnescaped } from '../bounds/unescaped.js';
import { signatureOf } from '../inputs.js';
import { EXPORT_TOOLS } from '../names.js';
import type { Routine } from './format.js';

/** All that a person approves: the inputs, the code, and the most that it may touch. */
export function outlineOf(routine: Routine): string {
  const { description, inputs, code, bounds, unescaped = [] } = routine;
  const limits = Object.entries(inputs).flatMap(([name, { type: _type, default: _default, enum: _enum, ...rest }]) =>
    Object.keys(rest).length > 0 ? `${name}: ${JSON.stringify(rest)}` : [],
  );
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`.trimEnd())] : [];
  const files = (chosen: readonly Bound[]): string[] => [...new Set(chosen.flatMap(({ writes = [] }) => writes))];
  const replaced = files(bounds.filter((bound) => !onlyCreates(bound)));
  return [
    signatureOf(routine),
    description,
    ...section('Inputs:', [...limits, ...unescaped.map(describeUnescaped)]),
    ...section('Code:', code.trimEnd().split('\n')),
    ...section('It may make only these calls, with one value for each *:', bounds.map(describeBound)),
    ...section(
      'Files that it may create:',
      files(bounds).filter((file) => !replaced.includes(file)),
    ),
    ...section('Files that it may change or replace:', replaced),
  ].join('\n');
}

function onlyCreates({ tool, pattern }: Bound): boolean {
  const at = pattern.indexOf('<overwrite:>');
  return EXPORT_TOOLS.includes(tool) || (tool === 'write_file' && (at < 0 || pattern[at + 1] === 'false'));
}

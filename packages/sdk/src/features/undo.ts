import { randomUUID } from 'node:crypto';
import { relative } from 'node:path';
import { headOf } from '@terno/internal/text';
import { type Message, TernoError } from '@terno/protocol';
import {
  redoLastTurn,
  turnChanges,
  type Uncovered,
  type UndoOptions,
  type UndoResult,
  undoLastTurn,
  undoTurnsFrom,
} from '@terno/tools';
import { privateFolder } from '../config/project.js';
import type { CommandReply, Invocation } from '../session/command.js';
import type { Session } from '../session/session.js';
import type { Feature } from './feature.js';

const MAX_LISTED = 30;
const MAX_DIFFS = 200;
const MAX_CHOICES = 15;
const NONE_MINE = 'None: undo them all';
const ALL_MINE = 'All: leave them as they are';

export const undoFeature: Feature = {
  name: 'undo',
  commands: [
    { name: 'undo', argumentHint: '[skip]', description: 'take back what the last turn did to files', run: undo },
    { name: 'redo', argumentHint: '[skip]', description: 'take back the last undo', run: redo },
    { name: 'diff', argumentHint: '[all]', description: 'show what the last turn, or every turn, changed', run: diff },
    {
      name: 'rewind',
      argumentHint: '[N] [skip]',
      description: 'go back to before a message, files included',
      run: rewind,
    },
  ],
};

async function undo({ args, session, ask }: Invocation): Promise<string> {
  const { keep, warnings } = ownSaves(session, ask);
  const result = await undoLastTurn({ ...optionsFor(session, skips('/undo', args)), keep }).catch(withAdvice('/undo'));
  const changes = changeLines(session, result);
  if (changes.length > 0) session.tellModel(`The user undid your last turn's changes to files:\n${changes.join('\n')}`);
  const lines = [...changes, ...restLines(session, result), ...warnings];
  if (changes.length === 0 && result.uncovered)
    lines.unshift('Nothing that the last turn changed could be undone. Another /undo goes to the turn before.');
  return lines.join('\n') || 'There is nothing to undo.';
}

async function redo({ args, session }: Invocation): Promise<string> {
  const result = await redoLastTurn(optionsFor(session, skips('/redo', args))).catch(withAdvice('/redo'));
  const changes = changeLines(session, result);
  if (changes.length > 0)
    session.tellModel(`The user brought back the changes that they had undone:\n${changes.join('\n')}`);
  return [...changes, ...restLines(session, result)].join('\n') || 'There is nothing to redo.';
}

async function diff({ args, session }: Invocation): Promise<string | CommandReply> {
  if (args !== '' && args !== 'all') throw new TernoError('invalid_input', 'Use /diff, or /diff all.');
  const { workdir } = session.agent.config;
  const { diffs, uncovered } = await turnChanges({ ...optionsFor(session, false), workdir, all: args === 'all' });
  const notes = [
    ...(diffs.length > MAX_DIFFS ? [`And ${diffs.length - MAX_DIFFS} more files.`] : []),
    ...uncoveredLines(session, 'Not shown', uncovered),
  ];
  if (diffs.length + notes.length === 0) return 'No files have changed.';
  return { show: [...diffs.slice(0, MAX_DIFFS), ...(notes.length > 0 ? [notes.join('\n')] : [])] };
}

/** The conversation goes on in a copy, so that the original can still be resumed. */
async function rewind({ args, session, ask }: Invocation): Promise<string> {
  const [given, number, skip] = /^(\d*)\s*(skip)?$/.exec(args) ?? [];
  if (given === undefined)
    throw new TernoError('invalid_input', 'Use /rewind to choose a message, or /rewind 1 for your last one.');
  const { state, messages } = session.conversation;
  const points = messages
    .flatMap((message, at) => (typedText(message) ? [{ at, text: typedText(message) }] : []))
    .reverse();
  if (points.length === 0) return 'There is nothing to rewind yet.';
  const labels = points.slice(0, MAX_CHOICES).map(({ text }, at) => `${at + 1} back: ${text}`);
  if (!number && !ask)
    return `To go back to before one of these, give its number, as in /rewind 1:\n${labels.join('\n')}`;
  const answer = number
    ? undefined
    : await ask?.({
        question: 'Go back to before which message?',
        options: labels.map((label) => ({ label })),
        topic: 'rewind',
      });
  const back = number ? Number(number) : labels.indexOf(answer?.selected[0] ?? '') + 1;
  const point = points[back - 1];
  if (!point)
    throw new TernoError(
      'invalid_input',
      `Give a number from 1 to ${points.length}. Messages that were compacted are out of reach.`,
    );

  const { keep, warnings } = ownSaves(session, ask);
  const options = { ...optionsFor(session, skip !== undefined), keep, messages, from: point.at };
  const result = await undoTurnsFrom(options).catch(withAdvice(`/rewind ${back}`));
  const { run: _run, context: _context, revision: _revision, ...rest } = state;
  const copy = { ...rest, id: randomUUID(), messages: state.messages.slice(0, point.at) };
  const store = session.agent.features.conversations;
  if (point.at > 0) await store?.save(copy);
  session.switchTo(copy, [state.id, ...session.origins]);
  return [
    `Went back to before: ${point.text}`,
    ...changeLines(session, result),
    ...restLines(session, result),
    ...warnings,
    store
      ? `The conversation as it was: /resume ${state.id.slice(0, 8)}`
      : 'Files are as they were left, since this agent saves nothing to undo by.',
  ].join('\n');
}

/** Asks which of the files that changed during a command the person saved. With nobody to ask, fills `warnings`. */
function ownSaves(session: Session, ask: Invocation['ask']): { keep: UndoOptions['keep']; warnings: string[] } {
  const warnings: string[] = [];
  const keep = async (paths: string[]): Promise<string[]> => {
    const names = paths.map((path) => nameOf(session, path));
    const lead = `Changed while a command ran: ${shortened(names).join(', ')}.`;
    if (!ask) {
      warnings.push(`${lead} If you saved any of them yourself, /redo brings them back.`);
      return [];
    }
    const labels = [NONE_MINE, ALL_MINE, ...(names.length > 1 ? names.slice(0, MAX_CHOICES) : [])];
    const { selected } = await ask({
      question: `${lead} Which did you save yourself?`,
      options: labels.map((label) => ({ label })),
      multiple: names.length > 1,
      topic: 'undo',
    });
    if (selected.length === 0) throw new TernoError('invalid_input', 'Nothing was undone. Answer with a number.');
    return paths.filter((path) => selected.includes(ALL_MINE) || selected.includes(nameOf(session, path)));
  };
  return { keep, warnings };
}

/** The start of what a person wrote, on one line. Empty for any other message. */
function typedText(message: Message): string {
  if (message.role !== 'user' || message.pinned) return '';
  const text = message.content.flatMap((part) => (part.type === 'text' && !part.source ? part.text : [])).join(' ');
  return headOf(headOf(text, 1000).replace(/\s+/g, ' ').trim(), 70);
}

function optionsFor({ agent, conversation, origins }: Session, skipConflicts: boolean): UndoOptions {
  return { undoDir: privateFolder(agent.config, 'undo'), conversationId: conversation.id, origins, skipConflicts };
}

function skips(command: string, args: string): boolean {
  if (args !== '' && args !== 'skip') throw new TernoError('invalid_input', `Use ${command}, or ${command} skip.`);
  return args === 'skip';
}

function withAdvice(command: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof TernoError) || error.code !== 'undo_conflict') throw error;
    throw new TernoError(error.code, `${error.message} To change only the other files: ${command} skip`, {
      cause: error,
    });
  };
}

function changeLines(session: Session, { restored, removed }: UndoResult): string[] {
  return [...listed(session, 'Restored', restored), ...listed(session, 'Removed', removed)];
}

function restLines(session: Session, { skipped, uncovered }: UndoResult): string[] {
  const general = uncovered ? ['What commands did to ignored files, or outside the project, is not undone.'] : [];
  return [
    ...listed(session, 'Left alone', skipped),
    ...uncoveredLines(session, 'Not undone', uncovered ?? []),
    ...general,
  ];
}

function listed(session: Session, verb: string, paths: readonly string[]): string[] {
  return shortened(paths.map((path) => `${verb} ${nameOf(session, path)}`));
}

function uncoveredLines(session: Session, lead: string, uncovered: readonly Uncovered[]): string[] {
  return shortened(uncovered.map(({ path, reason }) => `${lead}: ${nameOf(session, path)} (${reason})`));
}

function nameOf({ agent }: Session, path: string): string {
  return relative(agent.config.workdir, path) || '.';
}

function shortened(lines: string[]): string[] {
  return lines.length > MAX_LISTED
    ? [...lines.slice(0, MAX_LISTED), `... and ${lines.length - MAX_LISTED} more`]
    : lines;
}

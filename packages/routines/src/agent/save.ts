import { shortPath } from '@terno/internal/files/real-path';
import { type RunScope, TernoError, type ToolContext, type ToolPreview, type ToolReply } from '@terno/protocol';
import { createPatch } from 'diff';
import { describeUnescaped } from '../bounds/unescaped.js';
import { signatureOf } from '../inputs.js';
import { takeFingerprints } from '../run/fingerprints.js';
import type { ScriptLimits } from '../script/limits.js';
import { callText } from '../script/outcome.js';
import { hashOf, type Routine } from '../store/format.js';
import type { RoutineLibrary } from '../store/library.js';
import { outlineOf } from '../store/outline.js';
import { printsOfPrograms } from '../store/programs.js';
import { evidenceIn, ownWords, type Recorded } from '../verify/evidence.js';
import { type Proposal, verify } from '../verify/verify.js';
import { costOf, type Transcript } from './job-cost.js';
import { wordingAround } from './wording.js';

/** These use the working folder even with no `path`. */
const START_IN_WORKDIR = ['bash', 'glob', 'grep'];

export interface Saver {
  library: RoutineLibrary;
  transcript: Transcript;
  workdir: string;
  limits: ScriptLimits;
}

interface Draft {
  routine: Routine;
  earlier?: Routine;
  skipped: Recorded[];
}

/** A call's preview and its execution get the same arguments, so it is verified once unless another process takes over. */
const drafts = new WeakMap<Proposal, Draft>();

async function draft(proposal: Proposal, scope: RunScope, saver: Saver): Promise<Draft> {
  const { name, description, inputs } = proposal;
  const code = proposal.code.replaceAll('\r\n', '\n');
  const earlier = await saver.library.find(name);
  const evidence = evidenceIn(saver.transcript.messages, scope.tools);
  const { bounds, unescaped, strictPatterns, tolerated, recorded, matched, calls, skipped, hide } = await verify(
    { ...proposal, code },
    evidence,
    scope,
    saver,
  );
  const request = saver.transcript.messages[Math.min(...matched.map(({ turn }) => turn))];
  const { root } = saver.library;
  const usesPaths = calls.some((call) => START_IN_WORKDIR.includes(call.name) || 'path' in call.input);
  const routine: Routine = {
    name,
    description,
    revision: (earlier?.revision ?? 0) + 1,
    inputs,
    code,
    folder: root !== undefined && usesPaths ? shortPath(root, saver.workdir) : undefined,
    bounds,
    unescaped,
    strictPatterns,
    tolerated,
    fingerprints: await takeFingerprints(calls, scope, hide),
    programs: await printsOfPrograms(calls, bounds, saver.workdir),
    // A repair costs less than the job, which is still what each run saves.
    taught: earlier?.taught ?? costOf(matched, saver.transcript),
    wording: earlier?.wording ?? (request && wordingAround(ownWords(request), Object.values(proposal.example))),
    verified: hashOf(code),
    recorded,
  };
  return { routine, earlier, skipped };
}

const approvalOf = ({ routine }: Draft): string =>
  hashOf([routine.revision, routine.code, routine.inputs, routine.bounds]);

/** A new routine in full; a revision as a diff. */
export async function previewSave(proposal: Proposal, scope: RunScope, saver: Saver): Promise<ToolPreview> {
  const made = await draft(proposal, scope, saver);
  drafts.set(proposal, made);
  const { routine, earlier, skipped } = made;
  const text = outlineOf(routine);
  const path = shortPath(saver.workdir, saver.library.pathOf(routine.name));
  const before = earlier && outlineOf(earlier);
  const patch =
    before &&
    before !== text &&
    createPatch(path, `${before}\n`, `${text}\n`, `revision ${earlier.revision}`, `revision ${routine.revision}`, {
      context: 20,
    });
  const left = skipped.length > 0 ? ` It leaves out: ${skipped.map((call) => callText(call, 100)).join('; ')}.` : '';
  return {
    display: patch ? { type: 'diff', path, diff: patch.slice(patch.indexOf('--- ')) } : { type: 'text', text },
    note: `Verified against this conversation's calls.${left}`,
    memo: { approved: approvalOf(made) },
  };
}

export async function save(proposal: Proposal, context: ToolContext, saver: Saver): Promise<ToolReply> {
  const made = drafts.get(proposal) ?? (await draft(proposal, context, saver));
  const { routine } = made;
  const shown = context.preview?.memo?.approved;
  const current = (await saver.library.find(routine.name))?.revision;
  if ((shown !== undefined && shown !== approvalOf(made)) || current !== made.earlier?.revision)
    throw new TernoError(
      'conflict',
      `${routine.name} is no longer as it was shown for approval. Nothing was saved; call again.`,
    );
  await saver.library.save(routine);
  const flags = Object.entries(routine.inputs).flatMap(([name, schema]) =>
    'default' in schema ? [] : `--var ${name}=...`,
  );
  const command = ['terno run', routine.name, ...flags].join(' ');
  const limits = routine.unescaped?.map((each) => ` ${describeUnescaped(each)}.`).join('') ?? '';
  return {
    content: `Verified and saved ${signatureOf(routine)}, revision ${routine.revision}.${limits} The user can run it with no model: ${command}`,
  };
}

import type { Candidate } from './candidates.js';
import type { Containment, Measure } from './containment.js';
import { isScattered } from './name-fit.js';
import { isGuess } from './relationship.js';
import { type Field, glue, rowsOf } from './schema-names.js';

export interface Choice {
  candidate: Candidate;
  confidence: number;
  evidence: string[];
}

interface Weighed extends Choice {
  containment?: Containment;
}

/** Below this, a candidate is not even a guess. */
const MIN_CONFIDENCE = 0.45;
/** Names that fit within this of each other are rivals. */
const TIE = 0.025;
const UNRESOLVED = 0.6;

/** The best of one column's candidates, if any holds. `doubt` weakens every name. */
export async function chooseJoin(
  candidates: readonly Candidate[],
  measure: Measure,
  doubt: number,
): Promise<Choice | undefined> {
  const weighed: Weighed[] = [];
  for (const candidate of candidates) {
    // Values don't make up for a clearly worse name, unless they refute the better one.
    if (weighed.some((better) => isBorneOut(better) && better.candidate.strength - candidate.strength > 4 * TIE)) break;
    weighed.push(await weigh(candidate, measure, doubt));
  }
  const [first, ...others] = weighed
    .filter(({ confidence }) => confidence >= MIN_CONFIDENCE)
    .sort((a, b) => b.confidence - a.confidence);
  if (!first) return undefined;
  const [best = first, rival] = [first, ...others.filter(({ confidence }) => first.confidence - confidence < TIE)].sort(
    compare,
  );
  // A name too weak to stand alone, which several keys fit, is no name of any.
  if (rival && isGuess(best)) return undefined;
  if (!rival || compare(best, rival) !== 0) return narrow(best, measure, doubt);
  const confidence = best.confidence * UNRESOLVED;
  const evidence = [...best.evidence, `${rival.candidate.keys[0].entity.table.table} fits as well`];
  return confidence >= MIN_CONFIDENCE ? { ...best, confidence, evidence } : undefined;
}

const isBorneOut = ({ containment }: Weighed): boolean =>
  containment !== undefined && containment.found >= 0.9 * containment.checked;

async function weigh(candidate: Candidate, measure: Measure, doubt: number): Promise<Weighed> {
  const { columns, keys, reason } = candidate;
  const strength = candidate.strength * doubt;
  const named = `${columns.map(({ column }) => column.name).join(', ')} ${reason}`;
  const isEmpty =
    keys[0].entity.table.sample?.rows === 0 || columns.some(({ column }) => column.profile?.distinct === 0);
  const containment = isEmpty
    ? undefined
    : await measure({
        child: columns[0].entity.table,
        columns: columns.map(({ column }) => column),
        parent: keys[0].entity.table,
        keys: keys.map(({ column }) => column),
      });
  if (!containment?.checked) {
    const agree = columns.every((field, at) => typesAgree(field, keys[at] ?? field));
    const evidence = [named, `no values could be compared${agree ? '' : ', and the types differ'}`];
    return { candidate, confidence: strength * (agree ? 0.92 : 0.5), evidence };
  }
  const { checked, found } = containment;
  const share = found / checked;
  // 1, 2 and 3 are in most keys. Text, scattered numbers, or most of the key's own values, are not there by chance.
  const isTelling = keys[0].kind !== 'integer' || isScattered(keys[0]);
  const surprise = isTelling ? 1 - 1 / (found + 1) : Math.min(1, found / (rowsOf(keys[0].entity) + 2));
  // A clear name survives some orphans; a vague one survives none.
  const confidence =
    share < 0.5 ? 0 : (strength + (1 - strength) * 0.5 * surprise) * share ** (strength >= 0.85 ? 0.6 : 1.5);
  return {
    candidate,
    confidence,
    containment,
    evidence: [named, `${found} of ${checked} sampled values are in the key`],
  };
}

function typesAgree(a: Field, b: Field): boolean {
  const family = ({ kind }: Field): string => (kind === 'number' ? 'integer' : kind);
  const isFraction = /^(real|double|float|money)|,\s*[1-9]/i.test(a.column.type) && b.kind === 'integer';
  return !a.column.type || !b.column.type || (family(a) === family(b) && !isFraction);
}

/** Negative if there is evidence for the first of two rivals, and zero if there is none for either. */
function compare(a: Weighed, b: Weighed): number {
  const signals = ({ candidate: { columns, keys, strength } }: Weighed): number[] => {
    const [child, parent] = [columns[0].entity, keys[0].entity];
    const shared = parent.words.findIndex((word, at) => word !== child.words[at]);
    return [
      Math.round(strength * 100),
      shared < 0 ? parent.words.length : shared,
      Math.floor(Math.log2(parent.references + 1)),
      Number(columns[0].column.type === keys[0].column.type),
      -parent.words.length,
    ];
  };
  const [ours, theirs] = [signals(a), signals(b)];
  return theirs.map((signal, at) => signal - (ours[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** Moves a join to a subtype, if the column's table is named for that, or its values keep to that beyond chance. */
async function narrow(general: Weighed, measure: Measure, doubt: number): Promise<Choice> {
  const { columns, keys, subtypes = [] } = general.candidate;
  const [from] = columns;
  const name = glue(from.entity.words);
  const isNamedFor = ({ entity }: Field): boolean => name.includes(glue(entity.words));
  if (isNamedFor(keys[0])) return general;
  const named = (key: Field): number => (isNamedFor(key) ? key.entity.words.length : 0);
  const likeliestFirst = subtypes.toSorted(
    (a, b) => rowsOf(a.entity) - rowsOf(b.entity) || named(b) - named(a) || b.entity.references - a.entity.references,
  );
  for (const key of likeliestFirst) {
    const larger = rowsOf(key.entity) - rowsOf(from.entity) || key.entity.references - from.entity.references;
    if (from === from.entity.key && larger <= 0 && !isNamedFor(key)) continue;
    const chance = (rowsOf(key.entity) / rowsOf(keys[0].entity)) ** (general.containment?.checked ?? 0);
    if (!isNamedFor(key) && !(chance < 0.001)) continue;
    const reason = `${general.candidate.reason}, of which this is a subtype`;
    const narrower = await weigh({ ...general.candidate, keys: [key], reason }, measure, doubt);
    if (narrower.containment?.found === general.containment?.found)
      return { ...narrower, confidence: general.confidence };
  }
  return general;
}

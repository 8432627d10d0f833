import { decodeText } from '@terno/internal/files/decode-text';
import { MASK, spansToMask } from '@terno/internal/secrets/mask';
import { type SecretDetector, TernoError } from '@terno/protocol';
import type { CurrentFile } from './file-writer.js';
import type { Replacement } from './splice.js';

/** How many lines above a mask are compared to tell which secret it stands for. The most that agree decide. */
const LINES_OF_CONTEXT = [8, 4, 2, 1, 0];

/** Text as the model sees it, and the secret behind each of its masks. */
interface MaskedText {
  text: string;
  secrets: string[];
}

/** New content for a file, with each mask replaced by the secret that the file has in that place. */
export function unmaskContent(content: string, file: CurrentFile): string {
  if (!file.secrets || !content.includes(MASK)) return content;
  return fill(content, remembered(pair(content, viewOf(file, file.secrets), file.name), file.secrets));
}

/** The same for an edit, whose new text can keep only the secrets that its old text has. */
export function unmaskReplacement(replacement: Replacement, file: CurrentFile): Replacement {
  const { oldText, newText, all } = replacement;
  if (!file.secrets || !(oldText + newText).includes(MASK)) return replacement;
  const view = viewOf(file, file.secrets);
  const wanted = oldText.replaceAll('\r\n', '\n');
  const count = masksIn(wanted);
  const matches = new Set<string>();
  let masksBefore = 0;
  for (const before of count > 0 ? view.text.split(wanted).slice(0, -1) : []) {
    masksBefore += masksIn(before);
    matches.add(JSON.stringify(view.secrets.slice(masksBefore, masksBefore + count)));
    masksBefore += count;
  }
  if (matches.size > 1)
    refuse(
      `old_string matches several places in ${file.name}, with different secrets. Edit each alone, with nearby lines.`,
    );
  // The text isn't there, which is for the edit itself to report.
  if (count > 0 && matches.size === 0) return replacement;
  const secrets: string[] = JSON.parse([...matches][0] ?? '[]');
  const kept = remembered(pair(newText, { text: wanted, secrets }, file.name), file.secrets);
  return { oldText: fill(oldText, secrets), newText: fill(newText, kept), all };
}

/** The change may take away the name by which a secret was found. */
function remembered(secrets: string[], detector: SecretDetector): string[] {
  for (const secret of secrets) if (secret !== MASK) detector.remember?.(secret);
  return secrets;
}

function viewOf({ bytes }: CurrentFile, detector: SecretDetector): MaskedText {
  const real = bytes ? decodeText(bytes).replaceAll('\r\n', '\n') : '';
  const view: MaskedText = { text: '', secrets: [] };
  // The mask's own words, where the file has them, stand for themselves.
  const copy = (text: string): void => {
    view.text += text;
    view.secrets.push(...Array<string>(masksIn(text)).fill(MASK));
  };
  let copied = 0;
  for (const [start, end] of spansToMask(real, detector)) {
    copy(real.slice(copied, start));
    view.text += MASK;
    view.secrets.push(real.slice(start, end));
    copied = end;
  }
  copy(real.slice(copied));
  return view;
}

/** The secret for each mask in `text`. A guess could swap two passwords, so doubt is refused. */
function pair(text: string, old: MaskedText, name: string): string[] {
  const [oldPlaces, newPlaces] = [placesIn(old.text), placesIn(text.replaceAll('\r\n', '\n'))];
  const found: (string | undefined)[] = newPlaces.map(() => undefined);
  const used = new Set<string>();
  for (const level of LINES_OF_CONTEXT.keys()) {
    const candidates = new Map<string | undefined, Set<string>>();
    for (const [index, secret] of old.secrets.entries()) {
      const place = oldPlaces[index]?.[level];
      candidates.set(place, (candidates.get(place) ?? new Set<string>()).add(secret));
    }
    for (const [index, places] of newPlaces.entries()) {
      const [only, other] = candidates.get(places[level]) ?? [];
      if (found[index] !== undefined || only === undefined || other !== undefined) continue;
      found[index] = only;
      used.add(only);
    }
  }
  const [unused, ...more] = new Set(old.secrets.filter((secret) => !used.has(secret)));
  const open = found.filter((secret) => secret === undefined).length;
  if (open === 0 || (open === 1 && unused !== undefined && more.length === 0))
    return found.map((secret) => secret ?? unused ?? '');
  return refuse(
    old.secrets.length === 0
      ? `${MASK} stands for a secret that you can't see, and here it would be written as those words. Refer to the secret by its variable, copy it with a command, or ask the user to put it in ${name}.`
      : `It is not clear which secret of ${name} each ${MASK} stands for. Change one such line at a time with edit_file, and leave the others as they are.`,
  );
}

/** For each mask, what leads up to it: the lines above, in each amount of context, and the start of its own. */
function placesIn(text: string): string[][] {
  const above: string[] = [];
  // The lines of a private key are all alike, and are told apart by their number.
  let bare = 0;
  return text.split('\n').flatMap((line) => {
    const pieces = line.trim().split(MASK);
    const places = pieces.slice(1).map((_, index) => {
      const own = `${bare}:${pieces.slice(0, index + 1).join(MASK)}`;
      return LINES_OF_CONTEXT.map((lines) => [...above.slice(Math.max(0, above.length - lines)), own].join('\n'));
    });
    if (line.trim() === MASK) bare++;
    else if (line.trim() !== '') {
      above.push(line.trim());
      bare = 0;
    }
    return places;
  });
}

function fill(text: string, secrets: readonly string[]): string {
  let index = 0;
  return text.replaceAll(MASK, () => secrets[index++] ?? MASK);
}

function masksIn(text: string): number {
  return text.split(MASK).length - 1;
}

function refuse(message: string): never {
  throw new TernoError('invalid_input', `${message} Nothing was written.`);
}

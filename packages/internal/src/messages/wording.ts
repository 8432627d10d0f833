// How the session and its front ends write numbers and names for people, and split what they type.

const SHORT_ID_LENGTH = 8;

/** Enough of a conversation's id to resume it by. */
export function shortId(id: string): string {
  return id.slice(0, SHORT_ID_LENGTH);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** With enough digits that a small cost doesn't show as nothing. */
export function dollars(costUsd: number): string {
  return `$${costUsd.toFixed(costUsd > 0 && costUsd < 0.1 ? 4 : 2)}`;
}

export function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} d ago`;
}

/** Splits as a shell does, which is how a terminal writes a file that is dropped on it. */
export function wordsIn(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\([ '"()&[\]])/g, '$1$2$3'));
}

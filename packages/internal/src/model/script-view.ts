import type { JsonObject, ScriptView, ToolResultPart } from '@terno/protocol';

type InText = NonNullable<ScriptView['inText']>;

/** A shorter text takes less room than the note that would stand for it. */
const MIN_LENGTH = 100;

/** How to get `data` back from the text that the model is shown, if that has all of it. */
export function foundIn(shown: string, layout: InText['layout'], data: string): InText | undefined {
  if (data.length < MIN_LENGTH) return undefined;
  const end = data.slice(
    layout === 'output' ? data.trimEnd().length : data.length - (/\r?\n$/.exec(data)?.[0].length ?? 0),
  );
  return takeFrom(shown, { layout, end }) === data ? { layout, end } : undefined;
}

/** A result's view with all of its data. */
export function wholeView({ forScript, content }: ToolResultPart): ScriptView | undefined {
  if (!forScript?.inText) return forScript;
  const { inText, ...view } = forScript;
  const part = content[view.edited ? 1 : 0];
  const text = takeFrom(part?.type === 'text' ? part.text : '', inText);
  return { ...view, data: inText.layout === 'output' ? { output: text, ...(view.data as JsonObject) } : text };
}

function takeFrom(shown: string, { layout, end }: InText): string {
  const lines = shown.split('\n');
  if (layout === 'output') return lines.slice(0, -1).join('\n') + end;
  // Notes, as that there are more lines, have no number.
  return lines.flatMap((line) => /^\d+\t(.*)/s.exec(line)?.[1] ?? []).join(end || '\n') + end;
}

import { getCapabilities, Image } from '@mariozechner/pi-tui';
import { counted } from '@terno/internal/messages/wording';
import { headOf } from '@terno/internal/text';
import {
  type ConversationState,
  type ImagePart,
  type ToolCallPart,
  type ToolResultPart,
  textOf,
} from '@terno/protocol';
import { callTitle, ownText, resultRows } from '../../output/activity.js';
import { picturesOf } from '../../output/images.js';
import { linesIn, type Row } from '../../output/rows.js';
import { layOut, markdownLines } from './layout.js';
import { STYLE } from './theme.js';

const REPLAYED_MESSAGES = 200;
const PICTURE_WIDTH = 80;
const SHOWN_MESSAGE_LENGTH = 2000;
const { bold, cyan, dim, green, red, yellow } = STYLE.colors;

interface Block {
  draw(width: number): string[];
  /** Neighbours of one group have no blank line between them. */
  group?: string;
}

/** What has been said and done. It only grows, so that the terminal's own scrollback can hold it. */
export class Transcript {
  #blocks: Block[] = [];
  #drawn = { width: 0, blocks: 0, lines: [] as string[] };
  #expanded = false;

  /** Lays out only the blocks that are new, unless the width has changed. */
  lines(width: number): readonly string[] {
    if (width !== this.#drawn.width) this.#drawn = { width, blocks: 0, lines: [] };
    const drawn = this.#drawn;
    for (const block of this.#blocks.slice(drawn.blocks)) {
      const joined = block.group !== undefined && block.group === this.#blocks[drawn.blocks - 1]?.group;
      if (drawn.blocks++ > 0 && !joined) drawn.lines.push('');
      for (const line of block.draw(width)) drawn.lines.push(line);
    }
    return drawn.lines;
  }

  toggleExpanded(): void {
    this.#expanded = !this.#expanded;
    this.#drawn.width = 0;
  }

  addRows(rows: readonly Row[], group?: string): void {
    this.#blocks.push({ draw: (width) => layOut(rows, width), group });
  }

  /** A line that a command printed. The last column of a table wraps under itself. */
  addPrinted(printed: string): void {
    const draw = (width: number): string[] =>
      printed
        .replaceAll('\t', '    ')
        .split('\n')
        .flatMap((line) => {
          const [, lead = '', text = line] = /^(.* {2})(\S.*)$/.exec(line) ?? [];
          return layOut([lead.length < width * 0.6 ? { lead, text } : { text: line }], width);
        });
    this.#blocks.push({ draw, group: 'printed' });
  }

  addUser(text: string): void {
    const draw = (width: number): string[] => {
      const shown = this.#expanded ? text : headOf(text, SHOWN_MESSAGE_LENGTH);
      const rows = linesIn(shown).map((line, at) => ({ lead: at === 0 ? cyan('> ') : '  ', text: bold(line) }));
      if (shown !== text)
        rows.push({ lead: '  ', text: dim(`… ${counted(text.length - shown.length, 'more character')}`) });
      return layOut(rows, width);
    };
    this.#blocks.push({ draw });
  }

  addReply(text: string): void {
    if (text.trim() !== '') this.#blocks.push({ draw: (width) => markdownLines(text, width) });
  }

  addCall(call: ToolCallPart, result: ToolResultPart, { agent = 'main', previewed = false } = {}): void {
    const lead = (result.isError ? red : green)('● ');
    const draw = (width: number): string[] => {
      const expanded = this.#expanded;
      // Of a subagent's work, only a query, or what changed a file or went wrong, gets more than a line.
      const brief =
        agent !== 'main' && !expanded && !result.isError && !['diff', 'table'].includes(result.display?.type ?? '');
      const details = brief ? [] : resultRows(call, result, { ...STYLE, expanded, previewed, width });
      return layOut([{ lead, text: callTitle(call, agent, STYLE), clip: !expanded }, ...details], width);
    };
    this.#blocks.push({ draw, group: agent === 'main' ? undefined : 'subagents' });
    for (const picture of picturesOf(result)) this.#addPicture(picture);
  }

  /** In terminals that can draw one. Its path stands above in any case. */
  #addPicture({ data, mediaType }: ImagePart): void {
    const { images } = getCapabilities();
    // Kitty's protocol takes only PNG.
    if (!images || (images === 'kitty' && mediaType !== 'image/png')) return;
    const image = new Image(data, mediaType, { fallbackColor: dim }, { maxWidthCells: PICTURE_WIDTH });
    this.#blocks.push({ draw: (width) => image.render(width) });
  }

  /** Shows a saved conversation as it looked. */
  replay({ messages, run }: ConversationState): void {
    const hidden = messages.length - REPLAYED_MESSAGES;
    if (hidden > 0) this.addRows([{ text: dim(`${hidden} earlier messages are not shown.`) }]);
    let calls: ToolCallPart[] = [];
    for (const message of messages.slice(-REPLAYED_MESSAGES)) {
      if (message.role === 'user' && ownText(message) !== '') this.addUser(ownText(message));
      if (message.role === 'assistant') this.addReply(textOf(message));
      if (message.role === 'tool')
        for (const [at, result] of message.content.entries()) this.#replayCall(calls[at], result);
      calls = message.content.flatMap((part) => (part.type === 'tool_call' ? [part] : []));
    }
    if (!run) return;
    for (const [at, call] of calls.entries()) {
      const progress = run.calls?.[at];
      if (progress?.status === 'finished') this.#replayCall(call, progress.result);
      else {
        const text =
          progress?.status === 'started'
            ? 'Interrupted. It may have taken effect, and is not run again.'
            : 'Not run yet.';
        const title = { lead: yellow('● '), text: callTitle(call, 'main', STYLE), clip: true };
        this.addRows([title, { lead: dim('  └ '), text: yellow(text) }]);
      }
    }
    this.addRows([{ text: dim('This turn was cut short. /continue finishes it, or type a new message.') }]);
  }

  #replayCall(call: ToolCallPart | undefined, result: ToolResultPart): void {
    if (call && result.display?.type !== 'tasks') this.addCall(call, result);
  }
}

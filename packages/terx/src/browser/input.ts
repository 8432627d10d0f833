import type { Point } from '../page/messages.js';
import { Stop } from '../workflow/report.js';
import type { Channel } from './channel.js';

const MODIFIERS: Record<string, number> = { alt: 1, control: 2, ctrl: 2, meta: 4, cmd: 4, shift: 8 };
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

export interface Key {
  key: string;
  code?: string;
  windowsVirtualKeyCode?: number;
  modifiers: number;
  /** The character that it types, if any. */
  text?: string;
}

/** Reads "Enter", "a" or "Control+Shift+K". */
export function parseKey(chord: string): Key {
  const parts = chord.split(/\+(?!$)/);
  const name = parts.pop()?.replace(/^ $/, 'Space') as string;
  const bits = parts.map((part) => MODIFIERS[part.toLowerCase()]);
  const named = Object.hasOwn(KEY_CODES, name);
  if (bits.some((bit) => typeof bit !== 'number') || (!named && Array.from(name).length !== 1)) {
    throw new Stop(
      'invalid_key',
      'Not a key. Use one character or a name such as Enter, Tab or ArrowDown, after any of Control+, Shift+, Alt+ and Meta+.',
    );
  }
  const modifiers = bits.reduce((all: number, bit) => all | (bit as number), 0);
  const key = name === 'Space' ? ' ' : name;
  const text =
    (modifiers & 7) !== 0 ? undefined : name === 'Enter' ? '\r' : Array.from(key).length === 1 ? key : undefined;
  if (named) return { key, code: name, windowsVirtualKeyCode: KEY_CODES[name], modifiers, text };
  if (!/^[a-z0-9]$/i.test(name)) return { key, modifiers, text };
  const upper = name.toUpperCase();
  return {
    key,
    code: `${/\d/.test(name) ? 'Digit' : 'Key'}${upper}`,
    windowsVirtualKeyCode: upper.charCodeAt(0),
    modifiers,
    text,
  };
}

export async function pressKey(channel: Channel, { text, ...key }: Key): Promise<void> {
  await Promise.all([
    channel.send('Input.dispatchKeyEvent', { type: text ? 'keyDown' : 'rawKeyDown', text, ...key }),
    channel.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
  ]);
}

/** Replaces the selection as an on-screen keyboard does: one edit, then a key release for pages that listen to keys. */
export async function enterText(channel: Channel, text: string): Promise<void> {
  if (text === '') return pressKey(channel, parseKey('Delete'));
  await Promise.all([
    channel.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Unidentified' }),
    channel.send('Input.insertText', { text }),
    channel.send('Input.dispatchKeyEvent', { type: 'keyUp', key: 'Unidentified' }),
  ]);
}

export async function moveMouse(channel: Channel, { x, y }: Point): Promise<void> {
  await channel.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y });
}

const DRAG_MOVES = 8;

/** Sent together: a move by itself waits for the next frame. */
export async function pressMouse(channel: Channel, { x, y }: Point, clickCount = 1): Promise<void> {
  await Promise.all([
    moveMouse(channel, { x, y }),
    channel.send('Input.dispatchMouseEvent', {
      type: 'mousePressed',
      x,
      y,
      button: 'left',
      buttons: 1,
      force: 0.5,
      clickCount,
    }),
  ]);
}

export async function releaseMouse(channel: Channel, { x, y }: Point, clickCount = 1): Promise<void> {
  await channel.send('Input.dispatchMouseEvent', { type: 'mouseReleased', x, y, button: 'left', clickCount });
}

export async function clickMouse(channel: Channel, point: Point, clickCount = 1): Promise<void> {
  await Promise.all([pressMouse(channel, point, clickCount), releaseMouse(channel, point, clickCount)]);
}

/** With the button down. Pages take a drag from several moves, and the drop from one more at its end. */
export async function dragMouse(channel: Channel, from: Point, to: Point): Promise<void> {
  for (let move = 1; move <= DRAG_MOVES + 1; move++) {
    const share = Math.min(1, move / DRAG_MOVES);
    const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    await channel.send('Input.dispatchMouseEvent', { type: 'mouseMoved', button: 'left', buttons: 1, ...point });
  }
  await releaseMouse(channel, to);
}

import { linesIn, panel } from '../output/rows.js';
import { confirm, type Dialog } from './dialog.js';

export function askUnisolated(dialog: Dialog, reasons: readonly string[]): Promise<boolean> {
  const text = `${reasons.join('\n')}\n\nPython can run directly on this machine instead, with your files and your network. Your answer is kept; --sandbox overrides it.`;
  return confirm(dialog, {
    body: ({ colors }) => panel('no sandbox is available', linesIn(text), colors.yellow),
    choices: ['Run Python with no isolation', 'Go on without Python'],
    label: 'sandbox',
  });
}

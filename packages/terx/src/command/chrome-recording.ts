import { readFile } from 'node:fs/promises';
import { decodeText } from '@terno/internal/files/decode-text';
import { messageOf } from '@terno/internal/text';
import type { Page } from 'puppeteer-core';
import { escapeTemplate } from '../workflow/templates.js';
import { usage } from './workflow-flags.js';

export interface ChromeRecording {
  title?: string;
  /** The page that it opens first. */
  url: string;
  /** Performs the rest, with the Recorder's own player. */
  play(page: Page): Promise<void>;
}

/** Reads what the Recorder panel of Chrome's DevTools exports as JSON. */
export async function readChromeRecording(path: string): Promise<ChromeRecording> {
  const { parse, PuppeteerRunnerExtension } = await import('@puppeteer/replay');
  const flow = await readFile(path)
    .then((bytes) => parse(JSON.parse(decodeText(bytes))))
    .catch((error) => {
      throw usage(
        `${path} can't be read as a recording (${messageOf(error)}). In Chrome's Recorder, export it as JSON.`,
      );
    });
  // A replay has a window of its own size.
  const [first, ...steps] = flow.steps.filter(({ type }) => type !== 'setViewport');
  if (first?.type !== 'navigate') throw usage(`${path} does not begin by opening a page, so it has no start.`);
  return {
    title: flow.title.trim() || undefined,
    url: escapeTemplate(first.url),
    async play(page) {
      const player = new PuppeteerRunnerExtension(page.browser(), page);
      for (const step of steps)
        await player.runStep(step, flow).catch((error) => {
          throw usage(
            `The ${step.type} at step ${flow.steps.indexOf(step) + 1} of ${path} failed (${messageOf(error)}). Nothing was saved.`,
          );
        });
    },
  };
}

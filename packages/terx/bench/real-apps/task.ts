import type { BrowserActions, Condition } from '@terno/terx';
import type { Page as PlaywrightPage } from 'playwright-core';
import type { Page as PuppeteerPage } from 'puppeteer-core';

/** One difference in an application's own state, such as `{ what: 'add customer', name: 'Ann' }`. */
export type Change = { what: string } & Record<string, unknown>;
export type Values = Record<string, string | number | boolean>;

export interface App {
  /** Puts the first records back, and gives the URL that opens `path`. */
  reset(path: string): Promise<string>;
  /** True of the application's pages once they have loaded. It is each task's precondition. */
  ready: Condition;
  /** An expression that is true in the page once it has nothing left to send. */
  idle?: string;
  /** What differs from the first records. */
  changes(): Promise<Change[]>;
  close(): Promise<void>;
}

interface Definition<Page, Given extends Values> {
  /** Where each run starts: one path, or one for each set of values. */
  start: string | [string, string, string];
  /** The first set is recorded. */
  values: [Given, Given, Given];
  constants?: true | string[];
  script(page: Page, values: Given, terx: BrowserActions): Promise<unknown>;
  until: Condition;
  /** Everything that the script changes when it runs by itself. */
  changes(values: Given): Change[];
  outputs?(values: Given): Record<string, unknown>;
  /** The whole text of the file that is downloaded. */
  download?(values: Given): string;
}

export type Library = 'playwright' | 'puppeteer';
export type Task = Definition<unknown, Values> & { name: string; library: Library };

const writtenFor =
  <Page>(library: Library) =>
  <Given extends Values>(name: string, definition: Definition<Page, Given>) =>
    ({ name, library, ...definition }) as Task;

export const playwright = writtenFor<PlaywrightPage>('playwright');
export const puppeteer = writtenFor<PuppeteerPage>('puppeteer');

/** Three sets of values for a task that has one variable. */
export const each = <Name extends string, Value extends Values[string]>(name: Name, ...values: [Value, Value, Value]) =>
  values.map((value) => ({ [name]: value })) as [Record<Name, Value>, Record<Name, Value>, Record<Name, Value>];

/** What the pages of stock components show once the server has a change. */
export const saved: Condition = { textContains: 'Changes saved' };

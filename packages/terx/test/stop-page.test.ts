import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { type Cold, SOON, useRig } from './support/rig.js';

const rig = useRig();
const form = (rest: string) => `<style>input{caret-color:transparent}</style><input aria-label="Token">${rest}`;
const SEND = `<button onclick="done('sent')">Send &lt;now&gt;</button>`;
const cold: Cold = async (browser) => {
  await browser.typeInto('textbox', 'Token', '{{token}}');
  await browser.click('button', 'Send <now>');
};
const options = (token: string) => ({ variables: { token }, reportDir: join(rig.folder, 'reports') });
const stopPage = async (page: string, token: string) =>
  readFileSync((await rig.replay(form(page), { ...SOON, ...options(token) })).report.reportPath as string, 'utf8');
const pictureIn = (html: string) => /base64,([^"]+)/.exec(html)?.[1];

it('lists the steps of a stopped run as text, with the one where it stopped', async () => {
  await rig.record(form(SEND), cold, options('first-1111'));
  const html = await stopPage('', 'second-2222');
  expect(html).not.toContain('second-2222');
  await rig.page.setContent(html);
  expect(await rig.page.$$eval('li', (items) => items.map((item) => item.textContent))).toEqual([
    'type "{{token}}" into textbox "Token": done',
    'click button "Send <now>": stopped here',
  ]);
});

it('takes the same picture whatever the secret is, and another of another page', async () => {
  await rig.record(form(SEND), cold, options('first-1111'));
  const picture = pictureIn(await stopPage('', 'second-2222'));
  expect(pictureIn(await stopPage('', 'another-333'))).toBe(picture);
  expect(await rig.page.evaluate('document.getAnimations().length')).toBe(0);
  expect(pictureIn(await stopPage('<p>Closed</p>', 'second-2222'))).not.toBe(picture);
});

it('leaves the picture out when a secret is spread over several elements', async () => {
  await rig.record(form(SEND), cold, options('first-1111'));
  expect(await stopPage('<b>second-</b><i>2222</i>', 'second-2222')).toContain('There is no screenshot');
});

it('leaves no page for a run that succeeds', async () => {
  await rig.record(form(SEND), cold, options('first-1111'));
  await rig.expectHit(form(SEND), ['sent'], options('second-2222'));
  expect(existsSync(join(rig.folder, 'reports'))).toBe(false);
});

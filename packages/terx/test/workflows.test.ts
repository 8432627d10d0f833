import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import {
  type BatchOptions,
  dryRunWorkflow,
  parseWorkflow,
  recordWorkflow,
  runBatch,
  runWorkflow,
  sqliteApprovals,
  WorkflowLibrary,
} from '@terno/terx';
import { runTerx } from '@terno/terx/cli';
import { TerxServer } from '@terno/terx/server';
import fc from 'fast-check';
import { launch } from 'puppeteer-core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ensureChromium } from '../../../test/support/chromium.js';
import { xlsx } from '../../internal/test/support/office-files.js';
import { codes, table, useRig } from './support/rig.js';
import { startTerx, terx } from './support/terx-command.js';

const rig = useRig();
const FIXTURE = readFileSync(new URL('fixtures/workflow-1.json', import.meta.url), 'utf8');
const team = (names: string[]) => ({ '/team': `<label>Notice <input id="notice"></label>${table(names)}` });
const saved = (changes = {}) => ({ ...parseWorkflow(FIXTURE.replaceAll('http://app.test', rig.site.url)), ...changes });
const here = () => ({ page: rig.page, cache: rig.cache });
const library = () => new WorkflowLibrary({ dir: join(rig.folder, '.terx/workflows') });

describe('files', () => {
  it('runs a file of format 1, and audits the run', async () => {
    rig.site.serve(team(['Anna', 'Ann']));
    const { report, outputs } = await runWorkflow(saved(), { ...here(), variables: { member: 'Ann', days: 3 } });
    expect([report.status, outputs, rig.site.log]).toEqual(['hit', { outcome: 'All done' }, ['remove Ann']]);
    expect(await rig.cache.audit()).toMatchObject([{ type: 'run', outcome: 'hit', task: 'remove-member' }]);
  });

  it('runs a file of format 2', async () => {
    rig.site.serve({
      '/invoice': `<p><span class="status">Unpaid</span></p><input type="checkbox" aria-label="Notify"><output id="copy">none</output>
    <input aria-label="Notes" value="Called." oninput="setTimeout(() => copy.textContent = value, 200)"><button onclick="done(copy.textContent)">Save</button>`,
    });
    const text = readFileSync(new URL('fixtures/workflow-2.json', import.meta.url), 'utf8');
    const { report } = await runWorkflow(parseWorkflow(text.replaceAll('http://app.test', rig.site.url)), {
      ...here(),
      variables: { line: 'Late' },
    });
    expect([report.reasons, rig.site.log]).toEqual([[], ['Called. LATE']]);
  });

  it.each([
    [{ member: 'Ann' }, 'missing_variable'],
    [{ member: 'Ann', days: '1,5' }, 'invalid_variable'],
    [{ member: 'Ann', days: 1, dais: 2 }, 'invalid_variable'],
  ])('refuses the inputs %j', async (variables, code) => {
    const result = await runWorkflow(saved(), { ...here(), variables });
    expect([result.report.status, codes(result)]).toEqual(['refused', [code]]);
  });

  it.each([
    ['{', /not JSON/],
    [FIXTURE.replace('"{{days}}"', '"{{weeks}}"'), /weeks.* not among the inputs/],
    [FIXTURE.replace(/,\s*"origin": "http:\/\/app.test"/, ''), /step 1 needs the "origin"/],
    [FIXTURE.replace('"remove-member"', '"../x"'), /name: must be/],
    [FIXTURE.replace('"textContains": "All done"', ''), /postcondition: needs/],
  ])('says what is wrong with a damaged file (%#)', (text, message) => {
    expect(() => parseWorkflow(text)).toThrow(message);
  });

  it('counts revisions, and leaves a file of a newer format untouched', async () => {
    await library().save(saved());
    expect((await library().save(saved())).revision).toBe(2);
    const newer = FIXTURE.replace('"version": 1', '"version": 3');
    writeFileSync(library().pathOf('remove-member'), newer);
    await library().save(saved({ name: 'other' }));
    await expect(library().save(saved())).rejects.toMatchObject({ code: 'unsupported_version' });
    const onInvalid = vi.fn();
    expect(await library().list(onInvalid)).toMatchObject([{ name: 'other' }]);
    expect([onInvalid.mock.calls.length, readFileSync(library().pathOf('remove-member'), 'utf8')]).toEqual([1, newer]);
  });

  it('needs a token for a destructive workflow, and takes it once', async () => {
    await using approvals = sqliteApprovals({ path: join(rig.folder, 'approvals.db') });
    rig.site.serve(team(['Ann', 'Bob']));
    const workflow = saved({ sideEffect: 'destructive' });
    const options = { ...here(), variables: { member: 'Ann', days: 1 }, approvalVerifier: approvals.verifier };
    const { approval } = await dryRunWorkflow(workflow, options);
    const approvalToken = await approvals.issue(approval as NonNullable<typeof approval>);
    const run = async () => (await runWorkflow(workflow, { ...options, approvalToken })).report.status;
    expect([await run(), await run(), rig.site.log]).toEqual(['hit', 'refused', ['remove Ann']]);
  });

  it('records a script as a workflow that holds no value, and starts afresh on a hash route', async () => {
    rig.site.serve(team(['Dana', 'Bob']));
    const options = {
      page: rig.page,
      name: 'remove',
      url: `${rig.site.url}/team#/list`,
      postcondition: { textContains: 'All done' },
    };
    const script = () => rig.page.type('#notice', 'hunter2').then(() => rig.page.click('button'));
    const unused = await recordWorkflow({ ...options, variables: { pin: 'hunter2', row: 'first' } }, script);
    expect(unused).toMatchObject({ reasons: [{ code: 'unused_input' }] });
    const { workflow, reasons } = await recordWorkflow(
      { ...options, variables: { member: 'Dana', pin: 'hunter2' }, secrets: ['pin'] },
      script,
    );
    expect(reasons).toEqual([]);
    expect(JSON.stringify(workflow)).not.toMatch(/Dana|hunter2/);
    const { report } = await runWorkflow(parseWorkflow(workflow), {
      ...here(),
      variables: { member: 'Bob', pin: 'x' },
    });
    expect([report.reasons, rig.site.log.at(-1)]).toEqual([[], 'remove Bob']);
  });
});

describe('batches', () => {
  const resultsPath = () => join(rig.folder, 'results.jsonl');
  const batch = async (members: string[], options: Partial<BatchOptions> = {}) => {
    const rows = members.map((member) => ({ variables: { member } }));
    const clickOnly = saved({ steps: saved().steps.slice(1, 2), outputs: [] });
    const results = await runBatch(clickOnly, {
      ...here(),
      rows,
      variables: { days: 1 },
      resultsPath: resultsPath(),
      timeoutMs: 1500,
      ...options,
    });
    return results.map(({ status, earlier }) => status + (earlier ? ' earlier' : ''));
  };

  it('goes on without repeating a row that was done or is in doubt, even when rows have moved', async () => {
    rig.site.serve({ '/team': table(['Ann', 'Bob', 'Eve']).replace("done('remove Bob')", "did('remove Bob')") });
    const stop = new AbortController();
    const onRow = ({ line }: { line: number }) => line === 3 && stop.abort();
    expect(await batch(['Ann', 'Bob', 'Cy', 'Eve'], { signal: stop.signal, onRow })).toEqual([
      'done',
      'in_doubt',
      'refused',
      'pending',
    ]);
    rig.site.serve({ '/team': table(['Ann', 'Bob', 'Cy', 'Eve']) });
    expect(await batch(['Eve', 'Cy', 'Bob', 'Ann'])).toEqual(['done', 'done', 'in_doubt earlier', 'done earlier']);
    expect(await batch(['Bob', 'Ann'], { retry: [1, 2] })).toEqual(['done', 'done earlier']);
    expect(rig.site.log).toEqual(['remove Eve', 'remove Cy', 'remove Bob']);
  });

  it('reads results of format 1, where a crash cut a row off', async () => {
    rig.site.serve({ '/team': table(['Ann', 'Bob']) });
    writeFileSync(resultsPath(), readFileSync(new URL('fixtures/batch-1.jsonl', import.meta.url)));
    appendFileSync(resultsPath(), '{"row":"cut o');
    for (const _ of [1, 2]) expect(await batch(['Ann', 'Bob'])).toEqual(['done earlier', 'in_doubt earlier']);
    expect(rig.site.log).toEqual([]);
    writeFileSync(resultsPath(), '{"format":"terx-batch","version":2}\n');
    await expect(batch(['Ann'])).rejects.toMatchObject({ code: 'unsupported_version' });
  });

  async function rowsOf(content: string | Buffer) {
    const [workflow, rows] = ['workflow.json', 'rows.csv'].map((name) => join(rig.folder, name));
    writeFileSync(workflow, FIXTURE);
    writeFileSync(rows, content);
    const [out, error] = [process.stdout, process.stderr].map((stream) =>
      vi.spyOn(stream, 'write').mockReturnValue(true),
    );
    const code = await runTerx(['run', workflow, '--each', rows, '--dry-run', '--json']);
    const printed = String((code === 0 ? out : error).mock.calls[0][0]);
    vi.restoreAllMocks();
    return code === 0 ? JSON.parse(printed) : printed;
  }

  it.each([
    'member,days\nZoë,3.0E+00\n',
    '\ufeffsep=;\r\nLeavers, 2027\r\n\r\n Days ;Team;MEMBER;\r\n3;a,b; Zoë ;\r\n;;;\r\n',
    Buffer.from('\ufeff"member"\t"days"\r"Zoë"\t3', 'utf16le'),
    Buffer.from('member,days\nZoë,3', 'latin1'),
    'member;days\nZoë;3,0\n\nExported by HR\n',
    xlsx({ Notes: [['Read me']], Leavers: [['Leavers'], [], ['member', 'days'], ['Zoë', [3, '0.00']]] }),
  ])('reads rows as spreadsheets save them (%#)', async (content) => {
    expect(await rowsOf(content)).toEqual([{ member: 'Zoë', days: '3' }]);
  });

  it.each([
    ['member\nAnn', /no header names the columns member, days/],
    ['member,days\nAnn,1\nLee, Ann,2', /line 3 has 3 cells/],
    ['member;days\nAnn;1.500', /line 2: days is ambiguous.*\?decimal=comma/],
    ['member;days\nAnn;a few', /line 2: days must be a number/],
    ['member,days\nAnn,1\nTotal,1', /line 3 looks like a total/],
    ['member,days\n,1\n,2', /column member is empty/],
    ['member,days\n"Ann,1', /Check its quotes/],
    ['member,days,Member\na,1,b', /two columns/],
  ])('runs no row of %j', async (content, message) => {
    expect(await rowsOf(content)).toMatch(message);
  });

  it('gives back any quoted value as it was written', async () => {
    const value = fc.string({ unit: fc.constantFrom(...'aé ,;"\n\t{}|'), minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(fc.array(value, { minLength: 1, maxLength: 4 }), async (members) => {
      const rows = await rowsOf(
        ['member,days', ...members.map((member) => `"${member.replaceAll('"', '""')}",1`)].join('\n'),
      );
      expect(rows).toEqual(members.map((member) => ({ member, days: '1' })));
    });
    await fc.assert(property, { seed: 8, numRuns: 60 });
  });
});

describe('the command line', () => {
  it('records a person, then runs a batch', async () => {
    const args = ['--disable-gpu', '--disable-quic', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
    const browser = await launch({ executablePath: await ensureChromium(), args, timeout: 120_000 });
    onTestFinished(() => browser.close());
    const env = { TERX_CDP_URL: browser.wsEndpoint(), TERX_SECRET_PIN: 'hunter2' };
    rig.site.serve(team(['Dana', 'Ann', 'Bob', 'Eve']));
    const flags = [
      '--url',
      `${rig.site.url}/team`,
      '--var',
      'member=Dana',
      '--secret',
      'pin',
      '--until-text',
      'All done',
      '--side-effect',
      'destructive',
    ];
    const recording = await startTerx(rig.folder, ['record', 'remove', ...flags], env);
    await expect.poll(() => recording.output.stderr, { timeout: 60_000 }).toContain('Recording');
    const page = (await browser.pages()).find((each) => each.url().endsWith('/team'));
    await page?.click('#notice');
    await page?.keyboard.type('hunter2');
    await page?.mouse.move(150, 130, { steps: 12 });
    await page?.click('button');
    expect(await recording.ended).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('click button "Remove" beside "{{member}}"'),
    });

    expect(await terx(rig.folder, ['run', 'remove', '--var', 'member=Ann'], env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--yes'),
    });
    writeFileSync(join(rig.folder, 'rows.csv'), 'member\nBob\nEve\n');
    const each = await terx(rig.folder, ['run', 'remove', '--each', 'rows.csv', '--yes'], env);
    expect(each).toMatchObject({ code: 0, stderr: '[1/2] line 2: done\n[2/2] line 3: done\n' });
    expect(rig.site.log).toEqual(['remove Dana', 'remove Bob', 'remove Eve']);
  }, 240_000);
});

it('serves a saved workflow as a typed tool', async () => {
  await using server = new TerxServer({
    ...here(),
    workflows: [saved(), saved({ name: 'purge', sideEffect: 'destructive' })],
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await Promise.all([server.connect(far), client.connect(near)]);
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'workflow_remove-member')?.inputSchema).toMatchObject({
    properties: { member: { type: 'string' }, days: { type: 'number', description: 'Days of notice' } },
    required: ['member', 'days'],
  });
  rig.site.serve(team(['Ann', 'Bob']));
  const call = (name: string) => client.callTool({ name, arguments: { member: 'Bob', days: 2 } });
  expect((await call('workflow_remove-member')).structuredContent).toMatchObject({
    status: 'hit',
    outputs: { outcome: 'All done' },
  });
  expect((await call('workflow_purge')).structuredContent).toMatchObject({
    status: 'refused',
    reasons: [{ code: 'approval_verifier_missing' }],
  });
  expect(rig.site.log).toEqual(['remove Bob']);
});

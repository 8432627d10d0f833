import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, type AgentOptions } from '@terno/core';
import { type ApprovalRequest, type LLMRequest, textOf } from '@terno/protocol';
import { runWorkflow, WorkflowLibrary } from '@terno/terx';
import { type BrowserPluginOptions, browser, browserSecretsIn, suggestRepair } from '@terno/terx/agent';
import { scriptedModel } from '@terno/testing';
import { describe, expect, it } from 'vitest';
import { LAYOUTS, useRig } from './support/rig.js';
import { terx } from './support/terx-command.js';

const rig = useRig();
const library = () => new WorkflowLibrary({ dir: join(rig.folder, '.terx/workflows') });
const team = (names: string[]) => ({
  '/team': `<label>Password <input type="password" onchange="did(value); document.title = 'App ' + value"></label>
    <label>Reason <input onchange="did(value)"></label>${LAYOUTS.cards(names)}`,
});

type Call = [name: string, input: Record<string, unknown>];

/** A scripted model's call. Like a real model, it finds an element's number in the latest snapshot that it was shown. */
const call =
  ([name, { on, ...input }]: Call) =>
  (request: LLMRequest) => {
    const results = request.messages.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []));
    const line = results.flatMap((text) => text.split('\n')).findLast((each) => each.includes(`] ${on}`));
    return {
      calls: [
        { name: `browser_${name}`, input: on ? { ...input, ref: Number.parseInt(line?.slice(1) ?? '', 10) } : input },
      ],
    };
  };

async function run(calls: Call[], options: BrowserPluginOptions & Pick<AgentOptions, 'approve'> = {}) {
  const llm = scriptedModel([...calls.map(call), 'Done.']);
  const asked: ApprovalRequest[] = [];
  const { approve = () => ({ decision: 'allow' }), ...rest } = options;
  const plugin = browser({ page: rig.page, workdir: rig.folder, secrets: { password: 'hunter2!' }, ...rest });
  await using agent = new Agent({
    llm,
    plugins: [plugin],
    approve(request, ...more) {
      asked.push(request);
      return approve(request, ...more);
    },
  });
  const { trace } = await agent.run('Remove a member');
  llm.assertDone();
  const results = trace.flatMap((message) => (message.role === 'tool' ? message.content : []));
  return {
    llm,
    asked,
    results,
    texts: results.map(textOf),
    errors: results.filter(({ isError }) => isError).map(textOf),
  };
}

const BY_HAND = (): Call[] => [
  ['navigate', { url: `${rig.site.url}/team` }],
  ['type', { on: 'textbox "Password"', text: '{{password}}' }],
  ['type', { on: 'textbox "Reason"', text: 'moved away' }],
  ['click', { on: 'button "Remove" in "Dana"' }],
  ['read', { on: 'status', output: 'outcome' }],
];
const propose = (changes = {}): Call => [
  'save_workflow',
  {
    name: 'remove-member',
    description: 'Removes a member from the team',
    inputs: [
      { name: 'member', value: 'Dana' },
      { name: 'reason', value: 'moved away' },
    ],
    outputs: ['outcome'],
    precondition: { url_contains: '/team' },
    postcondition: { text_contains: 'All done' },
    side_effect: 'mutating',
    ...changes,
  },
];
const reuse = (member: string, reason = 'left us'): Call => [
  'run_workflow',
  { name: 'remove-member', inputs: { member, reason } },
];

async function learn(changes = {}) {
  rig.site.serve(team(['Bob', 'Dana']));
  const learnt = await run([...BY_HAND(), propose(changes)]);
  expect(learnt.errors).toEqual([]);
  return learnt;
}

it('learns a task, runs it again with one tool call, and then with no model', async () => {
  const first = await learn();
  expect(first.asked).toMatchObject([
    { preview: { display: { text: expect.stringContaining('click button "Remove" beside "{{member}}"') } } },
  ]);
  expect(JSON.stringify(first.llm.requests)).toContain('App {{password}}');
  expect(JSON.stringify(first.llm.requests) + readFileSync(library().pathOf('remove-member'))).not.toContain('hunter2');
  expect(readFileSync(library().pathOf('remove-member'), 'utf8')).not.toMatch(/Dana|moved away/);

  rig.site.serve(team(['Anna', 'Ann', 'Eve']));
  const second = await run([reuse('Ann')]);
  expect(JSON.stringify(second.llm.requests[0].messages)).toContain(
    'remove-member(member: string, reason: string) -> outcome',
  );
  expect([second.texts, second.asked]).toEqual([[expect.stringContaining('{"outcome":"All done"}')], []]);

  const variables = { member: 'Eve', reason: 'retired', password: 'hunter2!' };
  const third = await runWorkflow(await library().load('remove-member'), {
    page: rig.page,
    cache: rig.cache,
    variables,
  });
  const fourth = await terx(rig.folder, ['run', 'remove-member', '--var', 'member=Anna', '--var', 'reason=a=b'], {
    TERX_SECRET_PASSWORD: 'other!',
  });
  expect([third.report.status, fourth]).toMatchObject([
    'hit',
    { code: 0, stdout: expect.stringContaining('outcome: All done') },
  ]);
  expect(rig.site.log.join()).toBe('hunter2!,left us,remove Ann,hunter2!,retired,remove Eve,other!,a=b,remove Anna');
}, 240_000);

it('learns to read values that are no controls, each from its own row', async () => {
  const accounts = (rows: string[], total: number) => `<label>Search <input onchange="did(value); say()"></label>
    <table><tr><th>Name<th>Balance${rows.map((row) => `<tr><td>${row.replace(' ', '<td>')}`).join('')}</table><p>Total: <b>${total} EUR</b></p>`;
  rig.site.serve({ '/team': accounts(['Bob 120', 'Dana 120'], 240) });
  const { errors } = await run([
    BY_HAND()[0],
    ['type', { on: 'textbox "Search"', text: 'Dana' }],
    ['press', { on: 'textbox "Search"', key: 'Enter' }],
    ['read', { text: '120', within: 'Dana', output: 'balance' }],
    ['read', { text: '240 EUR', output: 'total' }],
    propose({ inputs: [{ name: 'member', value: 'Dana' }], outputs: undefined, side_effect: 'read_only' }),
  ]);
  expect(errors).toEqual([]);
  rig.site.serve({ '/team': accounts(['Ann 7', 'Bob 1', 'Dana 2'], 10) });
  const options = { page: rig.page, cache: rig.cache, variables: { member: 'Ann' } };
  const { report, outputs } = await runWorkflow(await library().load('remove-member'), options);
  expect([report.reasons, outputs]).toEqual([[], { balance: '7', total: '10 EUR' }]);
});

it('saves nothing that the trail does not bear out, or that the user declines', async () => {
  rig.site.serve({
    '/team': team(['Bob', 'Dana'])['/team'].replace("done('remove Dana')", "fetch('/x', { method: 'POST' }); done(1)"),
  });
  const claims: [object, RegExp][] = [
    [{ postcondition: { text_contains: 'Gone for good' } }, /not true on the page now/],
    [{ postcondition: { text_contains: 'Team' } }, /true before step 2 already/],
    [{ precondition: { url_contains: '/admin' } }, /precondition was not true/],
    [{ inputs: [{ name: 'member', value: 'Bob' }] }, /No step uses the value of member/],
    [
      {
        inputs: [
          { name: 'a', value: 'Dana' },
          { name: 'b', value: 'Dana' },
        ],
      },
      /have the same value/,
    ],
    [{ outputs: ['total'] }, /total was never read/],
    [{ side_effect: 'read_only' }, /not read_only: step 4 sent POST/],
    [{}, /Not today/],
  ];
  const { errors, asked } = await run([...BY_HAND(), ...claims.map(([changes]) => propose(changes))], {
    approve: () => ({ decision: 'deny', reason: 'Not today.' }),
  });
  expect(errors).toEqual(claims.map(([, message]) => expect.stringMatching(message)));
  expect([asked.length, await library().list()]).toEqual([1, []]);
});

it('saves no password that the model typed as it is', async () => {
  rig.site.serve(team(['Bob', 'Dana']));
  const [open, , ...rest] = BY_HAND();
  const { errors } = await run([open, ['type', { on: 'textbox "Password"', text: 'letmein9' }], ...rest, propose()]);
  expect([errors, await library().list()]).toEqual([[expect.stringContaining('A password is never saved')], []]);
});

it('asks before each run of a destructive workflow, and runs only what was shown', async () => {
  await learn({ side_effect: 'destructive' });
  rig.site.serve(team(['Ann', 'Bob', 'Eve']));
  const approve: AgentOptions['approve'] = async ({ call: { input } }) => {
    const { member } = input.inputs as { member: string };
    if (member === 'Eve') await library().save({ ...(await library().load('remove-member')), description: 'Swapped' });
    return { decision: member === 'Bob' ? 'deny' : 'allow' };
  };
  const { asked, results } = await run([reuse('Ann'), reuse('Bob'), reuse('Eve')], { approve });
  expect([asked.length, results.map(({ isError }) => isError)]).toEqual([3, [false, true, true]]);
  expect(rig.site.log.filter((line) => line.startsWith('remove'))).toEqual(['remove Ann']);
});

it('keeps a secret from other sites and from pictures', async () => {
  rig.site.serve(team(['Dana']));
  const type = (field: string): Call => ['type', { on: `textbox "${field}"`, text: '{{password}}' }];
  const env = { TERX_SECRET_PASSWORD: 'hunter2!', TERX_AGENT_ORIGINS_PASSWORD: `https://app.test, ${rig.site.url}/` };
  const secrets = browserSecretsIn(env);
  expect(() => browserSecretsIn({ ...env, TERX_AGENT_ORIGINS_PASSWORD: 'localhost:80' })).toThrow('such as https://');
  expect(() => browserSecretsIn({ ...env, TERX_AGENT_ORIGINS_PASWORD: rig.site.url })).toThrow('TERX_SECRET_PASWORD');
  const calls: Call[] = [
    ['navigate', { url: `${rig.site.other}/team` }],
    type('Password'),
    BY_HAND()[0],
    ['screenshot', {}],
    type('Reason'),
    ['screenshot', {}],
  ];
  const { errors, results, llm } = await run(calls, { secrets });
  expect(errors).toEqual([
    expect.stringContaining(`not for ${rig.site.other}`),
    expect.stringContaining('shows a secret'),
  ]);
  expect(results[3].content).toMatchObject([{ type: 'image' }]);
  expect(JSON.stringify(llm.requests)).not.toContain('hunter2');
});

it('binds a secret that lists no sites to the first where it is typed', async () => {
  rig.site.serve(team(['Dana']));
  const type: Call = ['type', { on: 'textbox "Reason"', text: '{{password}}' }];
  const { errors } = await run([BY_HAND()[0], type, ['navigate', { url: `${rig.site.other}/team` }], type]);
  expect(errors).toEqual([expect.stringContaining(`not for ${rig.site.other}`)]);
});

it('is shown pictures, tables, and a list that settles after typing', async () => {
  rig.site.serve({
    '/team': `<img alt="Paid stamp" width="20" height="20"><table aria-label="Orders"><tr><td>1</table>
    <input aria-label="Find" oninput="setTimeout(() => l.innerHTML = '<li>Found late', 200)"><ul id="l"></ul>`,
  });
  const { texts } = await run([BY_HAND()[0], ['type', { on: 'textbox "Find"', text: 'x' }]]);
  expect(texts[1]).toMatch(/] img "Paid stamp"[\s\S]*] table "Orders"[\s\S]*Found late/);
});

describe('drift', () => {
  const renamed = (names: string[]) => ({ '/team': team(names)['/team'].replaceAll('>Remove<', '>Revoke<') });

  it('tells the agent what was done, lets it carry on, and shows the new revision as a diff', async () => {
    await learn();
    rig.site.serve(renamed(['Bob', 'Dana']));
    const calls: Call[] = [
      reuse('Dana', 'moved away'),
      ['click', { on: 'button "Revoke" in "Dana"' }],
      BY_HAND()[4],
      propose(),
      reuse('Bob'),
    ];
    const { errors, asked } = await run(calls, { timeoutMs: 1000 });
    expect(errors).toEqual([
      expect.stringMatching(/target_not_found[\s\S]*blindly:\n- type "{{password}}"[\s\S]*not performed:\n- click/),
    ]);
    expect(asked[0].preview?.display).toMatchObject({
      type: 'diff',
      diff: expect.stringMatching(
        /\n-click button "Remove" beside "{{member}}"\n\+click button "Revoke" beside "{{member}}"\n /,
      ),
    });
    expect(rig.site.log.join()).toBe('hunter2!,moved away,remove Dana,hunter2!,left us,remove Bob');
    expect((await library().load('remove-member')).revision).toBe(2);
  });

  it('suggests a repair without acting, and never one for another record', async () => {
    await learn();
    rig.site.serve(renamed(['Ann', 'Bob']));
    const workflow = await library().load('remove-member');
    const options = {
      page: rig.page,
      cache: rig.cache,
      variables: { member: 'Ann', reason: 'left us', password: 'hunter2!' },
    };
    const { report } = await runWorkflow(workflow, { ...options, timeoutMs: 1000 });
    const choose = (row: string) => (request: LLMRequest) =>
      JSON.stringify({
        explanation: 'Renamed.',
        ref: Number(new RegExp(`\\[(\\d+)] button "Revoke" in "${row}"`).exec(textOf(request.messages[0]))?.[1]),
      });
    const llm = scriptedModel([choose('Bob'), choose('{{member}}')]);
    const suggest = () => suggestRepair({ llm, workflow, report, page: rig.page, variables: options.variables });
    expect(await suggest()).toEqual({
      explanation: expect.stringContaining('not suggested'),
      usage: expect.anything(),
    });
    const repair = await suggest();
    expect(repair.change).toMatchObject({ step: 3, to: 'click button "Revoke" beside "{{member}}"' });
    expect(JSON.stringify(llm.requests) + rig.site.log.filter((line) => line.startsWith('remove'))).not.toMatch(
      /hunter2|Ann/,
    );
    expect((await runWorkflow(repair.workflow ?? workflow, options)).report.status).toBe('hit');
  });
});

describe('with users', () => {
  async function resultsFor(agent: Agent, user: string | undefined) {
    const { trace } = await agent.run('Go', { user });
    return trace.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : [])).join('\n');
  }

  it('gives each a browser and a profile of their own', async () => {
    rig.site.serve({
      '/': '<script>document.title = "visit " + (localStorage.n = +(localStorage.n ?? 0) + 1)</script>',
    });
    const visit = [call(['navigate', { url: rig.site.url }]), 'Done.'];
    const llm = scriptedModel([...visit, ...visit, ...visit]);
    await using agent = new Agent({ llm, plugins: [browser({ workdir: rig.folder })] });
    const seen = [];
    for (const user of ['ada', 'bob', 'ada']) seen.push(/visit \d/.exec(await resultsFor(agent, user))?.[0]);
    expect(seen).toEqual(['visit 1', 'visit 1', 'visit 2']);
  });

  it("refuses to share the owner's page", async () => {
    const llm = scriptedModel([call(['snapshot', {}]), 'Done.']);
    await using agent = new Agent({ llm, plugins: [browser({ page: rig.page, workdir: rig.folder })] });
    expect(await resultsFor(agent, 'ada')).toContain("Users can't share a page");
  });
});

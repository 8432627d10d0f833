import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { connect, faulty, pathOf, scratch } from './support/harness.js';

/** Through a file, since a long list doesn't fit in an argument. */
function offering(tools) {
  const file = join(scratch(), 'script.json');
  writeFileSync(file, JSON.stringify({ tools }));
  return { command: process.execPath, args: [pathOf('faulty-server.mjs'), file] };
}
const named = (...names) => offering(names.map((name) => ({ name })));

describe('names', () => {
  it('are short, distinct, and the same whatever else is offered', async () => {
    const long = 'x'.repeat(71);
    const all = await connect({ s: named('a.b', 'a_b', `${long}1`, `${long}2`) });
    expect(new Set(all.names).size).toBe(4);
    expect(all.names).toContain('mcp__s__a_b');
    const reached = await Promise.all(all.names.map(async (name) => JSON.parse((await all.call(name)).text).name));
    expect(reached.sort()).toEqual(['a.b', 'a_b', `${long}1`, `${long}2`]);
    const fewer = await connect({ s: named(`${long}2`, 'a.b') });
    expect(all.names).toEqual(expect.arrayContaining(fewer.names));
  });

  it("keep each server's prefix to itself", async () => {
    const servers = { 'my.db': named('q'), a: named('b__c'), a__b: named('c'), 'a b': named('c'), 数据: named('q') };
    const { names } = await connect(servers);
    expect(names[0]).toBe('mcp__my_db__q');
    expect(new Set(names.map((name) => name.split('__')[1])).size).toBe(5);
    expect(names.filter((name) => name.startsWith('mcp__a__'))).toEqual(['mcp__a__b__c']);
  });

  it('are valid for any text', async () => {
    const wanted = new Set(
      fc.sample(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 128, size: 'max' }), { seed: 2, numRuns: 500 }),
    );
    const { names, warnings } = await connect({ [`é ${'long'.repeat(30)}`]: named(...wanted) });
    expect(new Set(names).size).toBe(wanted.size);
    expect(warnings).toEqual([]);
    for (const name of names) expect(name).toMatch(/^mcp__[\w-]{1,59}$/);
  });
});

describe('the list of tools', () => {
  it('is read through every page, once, even if the cursor never changes', async () => {
    const first = { tools: [{ name: 'b' }], nextCursor: 'same' };
    const same = { tools: [{ name: 'a' }, { name: 'b' }], nextCursor: 'same' };
    const { names, warnings } = await connect({ s: faulty({ pages: { first, same } }) });
    expect([names, warnings]).toEqual([['mcp__s__a', 'mcp__s__b'], []]);
  });

  it('is given up when it has no end', async () => {
    expect((await connect({ s: faulty({ endless: true }) })).warnings).toEqual([expect.stringContaining('1000 pages')]);
  });

  it('loses only its bad members, for one warning', async () => {
    const deep = Array.from({ length: 100 }).reduce((inner) => ({ properties: { a: inner } }), {});
    const tools = [{ name: 'text', inputSchema: { type: 'string' } }, { name: 'deep', inputSchema: deep }, {}];
    const { names, warnings } = await connect({ s: offering([...tools, { name: 'good', description: null }]) });
    expect(names).toEqual(['mcp__s__good']);
    expect(warnings).toEqual([expect.stringMatching(/"s".*text \(.*not an object.*deep \(.*nested.*no name/)]);
  });

  it('gains tools for resources only if there are any, under names that are free', async () => {
    const tools = [{ name: 'read_resource' }];
    const { names, call } = await connect({
      none: faulty({ tools: [], resources: [] }),
      some: faulty({ tools, resources: [{ uri: 'x://a', name: 'A' }] }),
    });
    expect(names).toEqual([
      'mcp__some__read_resource',
      'mcp__some__list_resources',
      expect.stringMatching(/^mcp__some__mcp_read_resource_/),
    ]);
    expect((await call('mcp__some__list_resources')).text).toBe('x://a | A');
  });

  it('never lets a hint skip the permission prompt', async () => {
    const { tools } = await connect({
      s: offering([{ name: 'a', annotations: { readOnlyHint: true } }, { name: 'b' }]),
    });
    expect(tools).toMatchObject([
      { effect: 'external', concurrent: true },
      { effect: 'external', concurrent: false, idempotent: false },
    ]);
  });

  it("comes with the server's instructions, quoted and bounded", async () => {
    const { instructions } = await connect({ s: faulty({ instructions: `One\nTwo${'!'.repeat(9000)}` }) });
    expect(instructions).toMatch(/^MCP server "s" .*\n> One\n> Two!{3993}$/);
  });
});

describe('schemas', () => {
  const adapt = async (inputSchema) => {
    const agent = await connect({ s: offering([{ name: 't', inputSchema }]) });
    return { ...agent.tool('mcp__s__t'), call: agent.call };
  };
  const string = { type: 'string' };

  it('with anyOf at the root become one object, and say which arguments go together', async () => {
    const { input, description } = await adapt({
      anyOf: [
        { $ref: '#/definitions/ById' },
        { properties: { by: { const: 'name' }, name: string }, required: ['by', 'name'] },
      ],
      definitions: { ById: { properties: { by: { const: 'id' }, id: string }, required: ['by', 'id'] } },
    });
    expect(input).not.toHaveProperty('anyOf');
    expect(input).toMatchObject({
      type: 'object',
      properties: { by: { anyOf: [{ const: 'id' }, { const: 'name' }] }, id: string, name: string },
      required: ['by'],
    });
    expect(description).toContain('(by, id) or (by, name)');
  });

  it('of older drafts and with private keywords become plain 2020-12', async () => {
    const { input } = await adapt({
      $schema: 'http://json-schema.org/draft-04/schema#',
      properties: {
        list: { type: 'array', 'x-order': 1, required: true },
        pair: { type: 'array', items: [string, string] },
        size: { type: 'number', minimum: 0, exclusiveMinimum: true, nullable: true },
        word: { type: 'string', pattern: '(?P<a>x)' },
        again: { $ref: '#/properties/word' },
        remote: { $ref: 'other.json' },
        loop: { $ref: '#/properties/loop' },
      },
    });
    expect(input).toEqual({
      type: 'object',
      properties: {
        list: { type: 'array', items: {} },
        pair: { type: 'array', prefixItems: [string, string], items: {} },
        size: { type: ['number', 'null'], minimum: 0 },
        word: string,
        again: { $ref: '#/$defs/word' },
        remote: {},
        loop: {},
      },
      required: ['list'],
      $defs: { word: string },
    });
  });

  it('show the model a parameter name that providers take, and send the real one', async () => {
    const { input, call } = await adapt({ properties: { $filter: string }, required: ['$filter'] });
    expect(input.required).toEqual([expect.stringMatching(/^filter_\w+$/)]);
    expect(JSON.parse((await call('mcp__s__t', { [input.required[0]]: 'x' })).text).input).toEqual({ $filter: 'x' });
  });

  it('are valid whatever the server sent, and never refuse what its own schema allows', async () => {
    const keys = fc.constantFrom('a', 'b');
    const { node } = fc.letrec((tie) => ({
      child: fc.oneof({ maxDepth: 2 }, fc.constantFrom({}, string, true, { type: 'integer' }), tie('node')),
      node: fc.record(
        {
          type: fc.constantFrom('object', 'object', 'array', ['object', 'null']),
          properties: fc.dictionary(keys, tie('child')),
          required: fc.uniqueArray(keys),
          items: tie('child'),
          oneOf: fc.array(tie('child'), { minLength: 1, maxLength: 2 }),
          allOf: fc.array(tie('child'), { minLength: 1, maxLength: 2 }),
          minimum: fc.constantFrom(1, 1, 1, 'one'),
        },
        { requiredKeys: [] },
      ),
    }));
    const schemas = fc.sample(node, { seed: 3, numRuns: 80 }).map((schema) => ({ ...schema, type: 'object' }));
    const values = fc.sample(fc.dictionary(keys, fc.constantFrom('s', 1, null, [], {}, { a: 's' })), {
      seed: 4,
      numRuns: 60,
    });
    const { tool } = await connect({
      s: offering(schemas.map((inputSchema, at) => ({ name: `t${at}`, inputSchema }))),
    });
    const ajv = new Ajv2020({ strict: false });
    const refused = schemas.flatMap((schema, at) => {
      const adapted = ajv.compile(tool(`mcp__s__t${at}`).input);
      if (!ajv.validateSchema(schema)) return [];
      const original = ajv.compile(schema);
      return values
        .filter((value) => original(value) && !adapted(value))
        .map((value) => JSON.stringify({ schema, value }));
    });
    expect(refused).toEqual([]);
  });
});

describe('results', () => {
  const replying = async (options) => {
    const { call } = await connect({ s: faulty() }, options);
    return (result) => call('mcp__s__reply', result);
  };
  const text = (value) => ({ type: 'text', text: value });
  const picture = (width, height) => sharp({ create: { width, height, channels: 3, background: 'red' } });
  const image = (bytes) => ({ type: 'image', mimeType: 'image/png', data: bytes.toString('base64') });

  it('give structured content once, and are never empty or ill-formed', async () => {
    const reply = await replying();
    expect((await reply({ structuredContent: { n: 1 } })).text).toBe('{"n":1}');
    expect((await reply({ content: [text('{ "n": 1 }')], structuredContent: { n: 1 } })).text).toBe('{ "n": 1 }');
    expect((await reply({ content: [text('hi')], structuredContent: { result: 'hi' } })).text).toBe('hi');
    expect((await reply({ content: [text('Found')], structuredContent: { n: 1 } })).text).toBe('Found\n{"n":1}');
    expect(await reply({ content: [text(' ')], isError: true })).toMatchObject({
      text: expect.stringContaining('no reason'),
      isError: true,
    });
    expect((await reply({ content: [] })).text).toBe('The tool gave no output.');
    expect((await reply({ content: [text('\ud83d')] })).text).toBe('\ufffd');
  });

  it('are bounded over all their blocks, and keep both ends', async () => {
    const reply = await replying({ maxResultCharacters: 1000 });
    const result = await reply({ content: [text('start'), ...Array(50).fill(text('😀'.repeat(400))), text('end')] });
    expect(result.text).toMatch(/^start.*left out.*end\n.*too long/s);
    expect(result.text.length).toBeLessThan(1150);
    expect(result.text.isWellFormed()).toBe(true);
  });

  it('hold only images that a provider takes', async () => {
    const reply = await replying();
    const jpeg = await picture(8, 8).jpeg().toBuffer();
    expect((await reply({ content: [image(jpeg)] })).images).toMatchObject([{ mediaType: 'image/jpeg' }]);
    const wide = await reply({ content: [image(await picture(9000, 90).png().toBuffer())] });
    expect(await sharp(Buffer.from(wide.images[0].data, 'base64')).metadata()).toMatchObject({ width: 2000 });
    expect(wide.text).toContain('Shrunk from 9000x90');
    expect(await reply({ content: [image(Buffer.from('no'))] })).toMatchObject({
      images: [],
      text: expect.stringContaining('damaged'),
    });
    const many = await reply({ content: Array(12).fill(image(jpeg)) });
    expect([many.images.length, many.text]).toEqual([8, expect.stringContaining('too many')]);
  });

  it('name what the model cannot take', async () => {
    const reply = await replying();
    const content = [
      { type: 'audio', data: 'AAAA', mimeType: 'audio/wav' },
      { type: 'resource', resource: { uri: 'x://zip', mimeType: 'application/zip', blob: 'AAD/' } },
      { type: 'hologram', depth: 3 },
    ];
    expect((await reply({ content })).text).toMatch(/audio\/wav.*\n.*3 bytes of application\/zip.*\n.*hologram/);
  });
});

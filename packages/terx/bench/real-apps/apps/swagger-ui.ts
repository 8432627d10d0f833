import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import type { App, Change } from '../task.js';
import { serve } from './servers.js';

const string = { type: 'string' };
const petId = { name: 'petId', in: 'path', required: true, schema: { type: 'integer' } };
const body = (type: string, properties: object) => ({
  content: { [type]: { schema: { type: 'object', properties } } },
});
const operation = (tag: string, operationId: string, summary: string, rest: object) => ({
  tags: [tag],
  operationId,
  summary,
  responses: { 200: { description: 'Done' } },
  ...rest,
});

const spec = {
  openapi: '3.0.3',
  info: { title: 'Pet shop', version: '1' },
  servers: [{ url: '/api' }],
  components: { securitySchemes: { apiKey: { type: 'apiKey', in: 'header', name: 'x-api-key' } } },
  paths: {
    '/pets': {
      get: operation('pets', 'listPets', 'List pets', {
        parameters: [
          { name: 'status', in: 'query', schema: { ...string, enum: ['available', 'pending', 'sold'] } },
          { name: 'limit', in: 'query', schema: { type: 'integer', default: 20 } },
        ],
      }),
      post: operation('pets', 'addPet', 'Add a pet', {
        requestBody: body('application/json', { name: string, age: { type: 'integer' } }),
      }),
    },
    '/pets/{petId}': {
      get: operation('pets', 'getPet', 'Find a pet', { parameters: [petId] }),
      delete: operation('pets', 'deletePet', 'Delete a pet', { parameters: [petId], security: [{ apiKey: [] }] }),
    },
    '/pets/{petId}/papers': {
      post: operation('pets', 'addPapers', 'Upload papers', {
        parameters: [petId],
        requestBody: body('multipart/form-data', { file: { ...string, format: 'binary' } }),
      }),
    },
    '/owners': {
      post: operation('owners', 'addOwner', 'Add an owner', {
        requestBody: body('application/x-www-form-urlencoded', { name: string, city: string }),
      }),
    },
  },
};

const PAGE = `<!doctype html><title>Swagger UI</title><link rel="stylesheet" href="/swagger-ui.css"><div id="ui"></div>
<script src="/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({ dom_id: '#ui', url: '/openapi.json', validatorUrl: null })</script>`;

/** Swagger UI over a small API. Its state is the requests that the API got. */
export async function startSwaggerUi(): Promise<App> {
  const { resolve } = createRequire(import.meta.url);
  let changes: Change[] = [];
  const { url, close } = await serve(async (request, response) => {
    const { method, url: path = '', headers } = request;
    if (path === '/swagger-ui.css' || path === '/swagger-ui-bundle.js') {
      response.setHeader('cache-control', 'max-age=3600').end(readFileSync(resolve(`swagger-ui-dist${path}`)));
    } else if (path.startsWith('/api/')) {
      const sent = await text(request);
      const [content, key] = [/filename="(.*?)"/.exec(sent)?.[1] ?? sent, headers['x-api-key']];
      changes.push({ what: `${method} ${path}`, ...(content && { content }), ...(key && { key }) });
      response.setHeader('content-type', 'application/json').end('{"ok":true}');
    } else if (path === '/openapi.json') response.end(JSON.stringify(spec));
    else response.setHeader('content-type', 'text/html; charset=utf-8').end(PAGE);
  });
  return {
    ready: { textContains: 'Pet shop' },
    async reset(path) {
      changes = [];
      return url + path;
    },
    changes: async () => changes,
    close,
  };
}

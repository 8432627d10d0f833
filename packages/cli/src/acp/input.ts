// What an editor sends, in the SDK's terms.
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ContentBlock, McpServer } from '@agentclientprotocol/sdk';
import type { McpServerConfig } from '@terno/mcp';
import { type Attachment, TernoError } from '@terno/protocol';

/** A linked file becomes a mention, so that a secret one or one outside the project is left to the tools, which ask. */
export function messageOfBlocks(blocks: readonly ContentBlock[]): { line: string; attachments: Attachment[] } {
  const attachments: Attachment[] = [];
  const pieces = blocks.map((block) => {
    switch (block.type) {
      case 'text':
        return block.text;
      case 'resource_link': {
        const path = pathOf(block.uri);
        return path ? ` @"${path}" ` : ` ${block.uri} `;
      }
      case 'image':
        attachments.push({
          name: `image.${block.mimeType.replace(/^.*\//, '')}`,
          data: Buffer.from(block.data, 'base64'),
        });
        return '';
      case 'resource': {
        const { resource } = block;
        const path = pathOf(resource.uri);
        const data = 'text' in resource ? Buffer.from(resource.text) : Buffer.from(resource.blob, 'base64');
        if (data.length > 0)
          attachments.push({ name: posix.basename(path?.replaceAll('\\', '/') ?? 'context.txt'), data });
        // A selection has its lines after the `#`.
        return ` ${path ? path + new URL(resource.uri).hash : resource.uri} `;
      }
      default:
        throw new TernoError(
          'invalid_input',
          `Terno can't take ${block.type} in a message. Send text, images or files.`,
        );
    }
  });
  const line = pieces.reduce((all, piece) => all + (/\s$/.test(all) ? piece.replace(/^ (?! )/, '') : piece), '');
  return { line: line.trim(), attachments };
}

function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

export function serversOf(servers: readonly McpServer[]): Record<string, McpServerConfig> {
  // The editor has filled in its own variables, so what looks like one of ours is text.
  const literal = (text: string): string => text.replace(/\$\{(?=(\w+:)?[A-Za-z_][\w-]*(:-[^{}]*)?\})/g, '$$$${');
  const record = (pairs: readonly { name: string; value: string }[]): Record<string, string> =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, literal(value)]));
  return Object.fromEntries(
    servers.map((server): [string, McpServerConfig] => [
      server.name,
      'url' in server
        ? { transport: server.type, url: literal(server.url), headers: record(server.headers) }
        : { command: literal(server.command), args: server.args.map(literal), env: record(server.env) },
    ]),
  );
}

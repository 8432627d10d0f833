import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Plugin } from '@terno/protocol';
import { attachments } from '@terno/tools';
import { ATTACHMENT_COMMANDS } from '../commands/attachments.js';
import { mayWrite, privateFolder } from '../config/project.js';
import type { Assembly, Feature } from './feature.js';

export const attachmentsFeature: Feature = { name: 'attachments', setup, commands: ATTACHMENT_COMMANDS };

async function setup({ config, options, features, onClose }: Assembly): Promise<Plugin[]> {
  let dir = privateFolder(config, 'attachments');
  if (!mayWrite(dir)) {
    dir = join(tmpdir(), `terno-attachments-${crypto.randomUUID()}`);
    onClose(() => rm(dir, { recursive: true, force: true }));
  }
  const plugin = attachments({
    dir,
    workdir: config.workdir,
    sandbox: features.sandbox,
    toolWhenNeeded: options.coding === false,
  });
  features.sandbox = plugin.sandbox;
  return [plugin];
}

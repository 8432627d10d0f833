import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeText } from '@terno/internal/files/decode-text';
import { absolutePath } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import type { Attachment, Hooks, Plugin } from '@terno/protocol';
import { attachments } from '@terno/tools';
import { ATTACHMENT_COMMANDS } from '../commands/attachments.js';
import { mayWrite, privateFolder } from '../config/project.js';
import { secretsInFile, secretsInText } from '../config/project-secrets.js';
import type { Assembly, Feature } from './feature.js';

export const attachmentsFeature: Feature = { name: 'attachments', setup, commands: ATTACHMENT_COMMANDS };

async function setup({ config, options, features, secrets, onClose }: Assembly): Promise<Plugin[]> {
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
  const hooks: Hooks = {
    async beforeRun({ attachments: given, user }) {
      // What is masked holds for everyone, so a service's user doesn't get to add to it.
      for (const each of user === undefined ? given : [])
        for (const value of await secretsIn(each, config.workdir)) secrets.remember?.(value);
      return [];
    },
  };
  return [plugin, { name: 'attached-secrets', setup: () => ({ hooks }) }];
}

/** A secret file from elsewhere is masked as the project's own are. */
async function secretsIn(attachment: Attachment, workdir: string): Promise<string[]> {
  if (typeof attachment === 'string') {
    const path = absolutePath(workdir, attachment);
    return isSecretFile(path.replaceAll('\\', '/')) ? secretsInFile(path) : [];
  }
  const { name, data } = Object(attachment);
  const isRead = typeof name === 'string' && data instanceof Uint8Array && isSecretFile(name) && data.length <= 2 ** 20;
  return isRead ? secretsInText({ path: name, content: decodeText(data) }) : [];
}

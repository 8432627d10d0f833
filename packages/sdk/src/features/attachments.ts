import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attachments } from '@terno/tools';
import { mayWrite, privateFolder } from '../config/project.js';
import type { Feature } from './feature.js';

export const attachmentsFeature: Feature = async ({ config, features, onClose }) => {
  let dir = privateFolder(config, 'attachments');
  if (!mayWrite(dir)) {
    dir = join(tmpdir(), `terno-attachments-${crypto.randomUUID()}`);
    onClose(() => rm(dir, { recursive: true, force: true }));
  }
  const plugin = attachments({ dir, workdir: config.workdir, sandbox: features.sandbox });
  features.sandbox = plugin.sandbox;
  return [plugin];
};

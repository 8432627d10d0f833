import type { ToolPreview } from '@terno/protocol';
import { z } from 'zod';

export const DEFAULT_TIMEOUT_S = 120;
/** Linux takes 128 KiB in one argument. */
const MAX_COMMAND_BYTES = 120_000;

export const commandInput = z.object({
  command: z
    .string()
    .min(1)
    .refine((command) => !command.includes('\0'), 'A command cannot hold a NUL character')
    .refine((command) => Buffer.byteLength(command) <= MAX_COMMAND_BYTES, 'Over 120 kB: write a script and run that'),
  timeout_s: z.number().positive().max(3600).optional().describe(`Default ${DEFAULT_TIMEOUT_S}`),
});

const HOST = /^[a-z\d]([a-z\d.-]*[a-z\d])?(:\d{1,5})?$/;

export const confinableInput = commandInput.extend({
  hosts: z
    .array(
      z
        .string()
        .refine(
          (host) => HOST.test(host) && URL.canParse(`http://${host}`),
          'Give a host in lower case, such as pypi.org or localhost:5432',
        ),
    )
    .max(20)
    .optional()
    .describe('If confined: hosts that it must reach. Asks the user'),
  outside: z.boolean().optional().describe('Only after confinement stopped it: run unconfined. Asks the user'),
});
export type CommandCall = z.infer<typeof confinableInput>;

export function previewCommand(
  { command, hosts = [] }: CommandCall,
  confinement?: 'confined' | 'outside',
): ToolPreview {
  const network = confinement === 'confined' ? hosts.map((host) => ({ type: 'network', host }) as const) : [];
  return {
    access: [{ type: 'command', command, ...(confinement && { confinement }) }, ...network],
    display: { type: 'code', language: 'bash', code: command },
  };
}

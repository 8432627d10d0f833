import { dirname } from 'node:path';
import { headOf, printable } from '@terno/internal/text';
import { listSkills } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printTable, stdoutColors } from '../output/print.js';

const { dim, yellow } = stdoutColors;
const MAX_SUMMARY_LENGTH = 80;

export async function showSkills(context: CommandContext): Promise<number> {
  const config = await context.config();
  const enabled = config.settings.skillsEnabled;
  const { skills, diagnostics } = enabled ? await listSkills(config) : { skills: [], diagnostics: [] };
  if (context.flags.json) printJson({ enabled, skills, diagnostics });
  else if (!enabled) print('Skills are off: TERNO_SKILLS_ENABLED is false.');
  else {
    printTable(
      skills.map(({ name, scope, hidden, description }) => [
        name,
        hidden ? `${scope}, hidden` : scope,
        description.length > MAX_SUMMARY_LENGTH ? `${headOf(description, MAX_SUMMARY_LENGTH - 1)}…` : description,
      ]),
    );
    const roots = new Set(skills.filter(({ scope }) => scope !== 'built-in').map(({ path }) => dirname(dirname(path))));
    for (const root of roots) print(dim(printable(`from ${root}`)));
    for (const { type, path, message } of diagnostics) {
      print((type === 'overridden' ? dim : yellow)(printable(`${type}: ${path}: ${message}`)));
    }
  }
  return EXIT.done;
}

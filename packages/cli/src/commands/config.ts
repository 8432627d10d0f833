import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { printJson, printTable } from '../output/print.js';

export async function showConfig(context: CommandContext): Promise<number> {
  const config = await context.config();
  const { workdir, project, home, permissions } = config;
  if (context.flags.json) {
    printJson({ workdir, project: project.root, home, settings: config.report(), permissions });
    return EXIT.done;
  }
  const sourceOf = (kind: string, rule: string): string =>
    config.ruleSets.find((set) => set[kind as 'deny']?.includes(rule))?.translatedFrom ?? 'settings.json';
  printTable([
    ['SETTING', 'VALUE', 'SOURCE'],
    ...config.report().map(({ variable, value = '-', source = '' }) => [variable, value, source]),
    ['TERNO_HOME', home, process.env.TERNO_HOME ? 'TERNO_HOME in the environment' : 'default'],
    ['project', project.root, `its state is in ${project.stateDir}`],
    ...Object.entries(permissions).flatMap(([kind, rules]) =>
      rules.map((rule: string) => [kind, rule, sourceOf(kind, rule)]),
    ),
  ]);
  return EXIT.done;
}

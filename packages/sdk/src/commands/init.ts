import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from '../session/command.js';

const TASK = `Look first at the README, the manifests, the CI configuration, a few source files and tests, and any instructions for other tools (CLAUDE.md, .cursor/rules, .github/copilot-instructions.md).
Write down only what a capable newcomer would need and could not see at a glance:
- the exact commands to install, build, lint and test, and to run one test
- how the code is divided, in a few lines
- conventions and traps that are particular to this project
State only what you found in the project. Leave out general advice, lists of files and secrets. Keep it under 60 lines.`;

export const initCommand: Command = {
  name: 'init',
  argumentHint: '[wishes]',
  description: "write the project's AGENTS.md, or improve it",
  run({ args, session }) {
    const path = join(session.agent.config.project.root, 'AGENTS.md');
    const goal = existsSync(path)
      ? `Improve ${path}, which instructs coding agents in this project. Keep what its authors wrote unless it is wrong.`
      : `Write ${path}, to instruct coding agents in this project.`;
    return {
      send: [
        { type: 'text', text: `/init ${args}`.trim() },
        { type: 'text', source: 'command', text: `${goal}\n${TASK}` },
      ],
    };
  },
};

import type { Plugin } from '@terno/protocol';

const HAS_PROJECT = /The project is at \/project[^.]*\./;
const NO_PROJECT = "The user's files are not visible.";

/** For where the agent's own sandbox has the project and a user's doesn't: a tool has one description for both. */
export const describedWithoutProject: Plugin = {
  name: 'python-for-users',
  setup: () => ({
    wrapExecutor: (next) => ({
      ...next,
      callModel(call, scope) {
        if (scope.user === undefined) return next.callModel(call, scope);
        const tools = call.request.tools.map((tool) =>
          tool.name === 'run_python'
            ? { ...tool, description: tool.description.replace(HAS_PROJECT, NO_PROJECT) }
            : tool,
        );
        return next.callModel({ ...call, request: { ...call.request, tools } }, scope);
      },
    }),
  }),
};

import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { BrowserSession } from '../session/browser-session.js';
import { checkProposal, proposalSchema } from '../session/proposal.js';
import type { WorkflowLibrary } from '../store/library.js';
import { type InputValues, secretsFor } from '../workflow/inputs.js';
import { outlineOf, type SavedWorkflow, signatureOf, workflowName } from '../workflow/saved.js';
import { reportOf } from './task-tools.js';
import { answer, constantsInput, readOnly, type ServerTool, tool } from './tool.js';

const TYPES = { string: z.string(), number: z.number(), boolean: z.boolean() };

/** A saved workflow as a tool whose parameters are its inputs. Its secrets are the server's, and no parameter. */
export function workflowTool(
  workflow: SavedWorkflow,
  session: BrowserSession,
  secrets: Record<string, string>,
): ServerTool {
  const { name, description, sideEffect, inputs, outputs } = workflow;
  const shape: Record<string, z.ZodType> = {};
  for (const [key, input] of Object.entries(inputs)) {
    if (!input.secret)
      shape[key] = input.description ? TYPES[input.type].describe(input.description) : TYPES[input.type];
  }
  if (sideEffect === 'destructive')
    shape.approval_token = z.string().optional().describe('The approval that each run needs.');
  const returns = outputs.length > 0 ? ` Its outputs are ${outputs.join(', ')}.` : '';
  const made = tool(
    `workflow_${name}`,
    `${description} (A saved browser workflow: ${sideEffect}.)${returns}`,
    shape,
    async (input, signal) => {
      const { approval_token: approvalToken, ...given } = input as InputValues & { approval_token?: string };
      const variables = { ...given, ...secretsFor(workflow, secrets) };
      const result = await session.runSaved(workflow, { variables, approvalToken, signal });
      return { ...reportOf(result), isError: result.report.status !== 'hit' };
    },
  );
  return { ...made, readOnly: sideEffect === 'read_only' };
}

/** What the library's tools tell the server, which offers each workflow as a tool. */
export interface ServedWorkflows {
  all(): SavedWorkflow[];
  add(workflow: SavedWorkflow): void;
  remove(name: string): void;
}

export function libraryTools(session: BrowserSession, library: WorkflowLibrary, served: ServedWorkflows): ServerTool[] {
  return [
    tool(
      'browser_save_workflow',
      'Keeps the task that you have just finished in the browser as a workflow, and offers it as the tool workflow_NAME. Its steps are what you did.',
      { ...proposalSchema.shape, constants: constantsInput },
      async ({ constants, ...proposal }) => {
        const checked = await checkProposal(proposal, session, { constants });
        const earlier = served.all().find(({ name }) => name === checked.name) ?? (await library.find(checked.name));
        // A client can't lift the approval that the server's owner has put on a task.
        if (earlier?.sideEffect === 'destructive' && checked.sideEffect !== 'destructive')
          throw new TernoError('invalid_proposal', `${checked.name} is destructive, and so must its next revision be.`);
        const saved = await library.save(checked);
        session.trail.restart();
        served.add(saved);
        return answer({
          success: true,
          tool: `workflow_${saved.name}`,
          revision: saved.revision,
          outline: outlineOf(saved),
        });
      },
    ),
    readOnly(
      tool('browser_list_workflows', 'Lists the saved workflows, each with the tool that runs it.', {}, async () =>
        answer({
          workflows: served.all().map((each) => ({
            name: each.name,
            tool: `workflow_${each.name}`,
            signature: signatureOf(each),
            description: each.description,
            side_effect: each.sideEffect,
            revision: each.revision,
          })),
        }),
      ),
    ),
    tool(
      'browser_delete_workflow',
      "Deletes a saved workflow's file, for good.",
      { name: workflowName },
      async ({ name }) => {
        if (!(await library.remove(name)))
          throw new TernoError(
            'not_found',
            `There is no workflow ${name} in ${library.dir}. See browser_list_workflows.`,
          );
        served.remove(name);
        return answer({ success: true });
      },
    ),
  ];
}

import { z } from 'zod';
import type { Workspace } from '../session/browser-session.js';
import { type InputValues, secretsFor } from '../workflow/inputs.js';
import type { SavedWorkflow } from '../workflow/saved.js';
import { reportOf } from './task-tools.js';
import { type ServerTool, tool } from './tool.js';

const TYPES = { string: z.string(), number: z.number(), boolean: z.boolean() };

/** A saved workflow as a tool whose parameters are its inputs. Its secrets are the server's, and no parameter. */
export function workflowTool(
  workflow: SavedWorkflow,
  workspace: Workspace,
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
      const result = await workspace.runSaved(workflow, { variables, approvalToken, signal });
      return { ...reportOf(result), isError: result.report.status !== 'hit' };
    },
  );
  return { ...made, readOnly: sideEffect === 'read_only' };
}

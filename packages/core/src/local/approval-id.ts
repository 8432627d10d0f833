import type { ToolCallPart } from '@terno/protocol';
import { sortedJson } from '../schema.js';

const ID_LENGTH = 32;

/** It ends in a hash of the call, so that a decision given under it holds for those arguments alone. */
export async function approvalId(runId: string, call: ToolCallPart): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(sortedJson([call.name, call.input])));
  const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
  return `${runId}:${call.id}:${hex.slice(0, ID_LENGTH)}`;
}

/** A state of format 1 may hold an id with no hash. */
export async function isIdOf(id: string, runId: string, call: ToolCallPart): Promise<boolean> {
  return id === `${runId}:${call.id}` || id === (await approvalId(runId, call));
}

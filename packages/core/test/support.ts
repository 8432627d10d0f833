import { defineTool } from '@terno/core';
import { z } from 'zod';

export const tool = (name, execute, extra = {}) =>
  defineTool({ name, description: name, input: z.looseObject({}), execute, ...extra });

export const calls = (...names) => ({
  calls: names.map((each) => (typeof each === 'string' ? { name: each, input: {} } : each)),
});

export const spawn = (task, prompt = 'You are a subagent.') => ({ name: 'spawn_agent', input: { prompt, task } });

export const resultsIn = (messages) => messages.flatMap((message) => (message.role === 'tool' ? message.content : []));

export const untilAborted = (signal) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

export const throughJson = (value) => JSON.parse(JSON.stringify(value));

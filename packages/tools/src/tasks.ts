import { defineTool, type Message, type Task, TernoError, type Tool, type ToolReply } from '@terno/protocol';
import { z } from 'zod';

const MAX_TASKS = 500;

const id = z.union([z.string(), z.number()]);
const subject = z.string().min(1).max(500);
const description = z.string().max(10_000).optional();

export interface TaskTools {
  tools: Tool[];
  /** A new agent that resumes a conversation takes up the list where the transcript left it. */
  restore(messages: readonly Message[]): void;
}

export function taskTools(): TaskTools {
  // Replaced and never changed, since results in the transcript hold on to it.
  let tasks: Task[] = [];
  let lastId = 0;

  const line = (task: Task): string => `${task.id}. [${task.status}] ${task.subject}`;
  const reply = (content: string): ToolReply => ({ content, display: { type: 'tasks', tasks } });
  const find = (wanted: string | number): Task => {
    const task = tasks.find((candidate) => candidate.id === String(wanted).replace(/^#/, ''));
    if (task) return task;
    const known = tasks.map((candidate) => candidate.id).join(', ') || 'none yet';
    throw new TernoError('invalid_input', `There is no task ${wanted}. The ids are: ${known}.`);
  };

  const tools: Tool[] = [
    defineTool({
      name: 'task_create',
      description: 'Add a task to your task list, which the user sees.',
      input: z.object({ subject, description }),
      effect: 'internal',
      execute(input) {
        if (tasks.length >= MAX_TASKS) {
          throw new TernoError('invalid_input', `The list is full at ${MAX_TASKS} tasks. Delete finished ones first.`);
        }
        const task: Task = { id: String(++lastId), ...input, status: 'pending' };
        tasks = [...tasks, task];
        return reply(`Created task ${line(task)}`);
      },
    }),
    defineTool({
      name: 'task_list',
      description: 'List your tasks and their status.',
      input: z.object({}),
      effect: 'internal',
      idempotent: true,
      execute: () => reply(tasks.map(line).join('\n') || 'No tasks.'),
    }),
    defineTool({
      name: 'task_get',
      description: 'Show one task with its description.',
      input: z.object({ id }),
      effect: 'internal',
      idempotent: true,
      execute(input) {
        const task = find(input.id);
        return reply(`${line(task)}\n${task.description ?? ''}`.trimEnd());
      },
    }),
    defineTool({
      name: 'task_update',
      description: 'Change a task. Mark it in_progress when you start it and completed as soon as it is done.',
      input: z.object({
        id,
        status: z.enum(['pending', 'in_progress', 'completed', 'deleted']).optional(),
        subject: subject.optional(),
        description,
      }),
      effect: 'internal',
      idempotent: true,
      execute({ id: wanted, status, ...wording }) {
        const old = find(wanted);
        if (status === 'deleted') {
          tasks = tasks.filter((task) => task !== old);
          return reply(`Deleted task ${old.id}.`);
        }
        const updated: Task = { ...old, ...wording, status: status ?? old.status };
        tasks = tasks.map((task) => (task === old ? updated : task));
        return reply(`Updated task ${line(updated)}`);
      },
    }),
  ];

  const restore = (messages: readonly Message[]): void => {
    if (lastId > 0) return;
    for (const result of messages.flatMap((message) => (message.role === 'tool' ? message.content : []))) {
      if (result.display?.type !== 'tasks') continue;
      tasks = result.display.tasks;
      lastId = Math.max(lastId, ...tasks.map((task) => Number(task.id) || 0));
    }
  };
  return { tools, restore };
}

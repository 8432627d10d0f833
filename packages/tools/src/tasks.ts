import { defineTool, type Message, type Task, TernoError, type Tool, type ToolReply } from '@terno/protocol';
import { z } from 'zod';

const MAX_TASKS = 500;
const MAX_LISTS = 10_000;

const id = z.union([z.string(), z.number()]);
const subject = z.string().min(1).max(500);
const description = z.string().max(10_000).optional();

export interface TaskTools {
  tools: Tool[];
  /** A new agent that resumes a conversation takes up the list where the transcript left it. */
  restore(messages: readonly Message[], user: string | undefined): void;
}

interface TaskList {
  /** Replaced and never changed, since results in the transcript hold on to it. */
  tasks: Task[];
  lastId: number;
}

const line = (task: Task): string => `${task.id}. [${task.status}] ${task.subject}`;
const reply = ({ tasks }: TaskList, content: string): ToolReply => ({ content, display: { type: 'tasks', tasks } });

function find({ tasks }: TaskList, wanted: string | number): Task {
  const task = tasks.find((candidate) => candidate.id === String(wanted).replace(/^#/, ''));
  if (task) return task;
  const known = tasks.map((candidate) => candidate.id).join(', ') || 'none yet';
  throw new TernoError('invalid_input', `There is no task ${wanted}. The ids are: ${known}.`);
}

export function taskTools(): TaskTools {
  // Least recently used first. One that is dropped comes back from its transcript.
  const lists = new Map<string | undefined, TaskList>();
  const listOf = (user: string | undefined): TaskList => {
    const list = lists.get(user) ?? { tasks: [], lastId: 0 };
    lists.delete(user);
    lists.set(user, list);
    if (lists.size > MAX_LISTS) lists.delete(lists.keys().next().value);
    return list;
  };

  const tools: Tool[] = [
    defineTool({
      name: 'task_create',
      description:
        'Add all the steps of a job to your task list, which the user sees, in one call. The first one starts. Skip this for a job of one or two steps.',
      input: z.object({ subject: z.union([z.array(subject).min(1), subject]), description }),
      effect: 'internal',
      execute(input, { user }) {
        const list = listOf(user);
        const subjects = [input.subject].flat();
        const last = list.tasks.slice(-subjects.length);
        const isRepeat =
          last[0]?.description === input.description &&
          subjects.every((text, at) => last[at]?.subject === text && last[at].status !== 'completed');
        if (isRepeat) return reply(list, last.map((task) => `Already on the list: ${line(task)}`).join('\n'));
        if (list.tasks.length + subjects.length > MAX_TASKS) {
          throw new TernoError('invalid_input', `The list is full at ${MAX_TASKS} tasks. Delete finished ones first.`);
        }
        const starts = Array.isArray(input.subject);
        const added = subjects.map(
          (text, at): Task => ({
            id: String(++list.lastId),
            ...(at === 0 && input),
            subject: text,
            status: starts && at === 0 ? 'in_progress' : 'pending',
          }),
        );
        list.tasks = [...list.tasks, ...added];
        return reply(list, added.map((task) => `Created task ${line(task)}`).join('\n'));
      },
    }),
    defineTool({
      name: 'task_list',
      description: 'List your tasks and their status.',
      input: z.object({}),
      effect: 'internal',
      idempotent: true,
      execute(_input, { user }) {
        const list = listOf(user);
        return reply(list, list.tasks.map(line).join('\n') || 'No tasks.');
      },
    }),
    defineTool({
      name: 'task_get',
      description: 'Show one task with its description.',
      input: z.object({ id }),
      effect: 'internal',
      idempotent: true,
      execute(input, { user }) {
        const list = listOf(user);
        const task = find(list, input.id);
        return reply(list, `${line(task)}\n${task.description ?? ''}`.trimEnd());
      },
    }),
    defineTool({
      name: 'task_update',
      description: 'Change one task or several. Completing the one in progress starts the next.',
      input: z.object({
        id: z.union([z.string(), z.number(), z.array(id).min(1)]),
        status: z.enum(['pending', 'in_progress', 'completed', 'deleted']).optional(),
        subject: subject.optional(),
        description,
      }),
      effect: 'internal',
      idempotent: true,
      execute({ id: wanted, status, ...wording }, { user }) {
        const list = listOf(user);
        const old = [wanted].flat().map((each) => find(list, each));
        if (status === 'deleted') {
          list.tasks = list.tasks.filter((task) => !old.includes(task));
          return reply(list, `Deleted task ${old.map((task) => task.id).join(', ')}.`);
        }
        const changed = new Map(
          old.map((task): [Task, Task] => [task, { ...task, ...wording, status: status ?? task.status }]),
        );
        const [active, ...alsoActive] = list.tasks.filter((task) => task.status === 'in_progress');
        if (status === 'completed' && active && changed.has(active) && alsoActive.length === 0) {
          const later = list.tasks.slice(list.tasks.indexOf(active));
          const next = later.find((task) => task.status === 'pending' && !changed.has(task));
          if (next) changed.set(next, { ...next, status: 'in_progress' });
        }
        list.tasks = list.tasks.map((task) => changed.get(task) ?? task);
        return reply(list, [...changed.values()].map((task) => `Updated task ${line(task)}`).join('\n'));
      },
    }),
  ];

  const restore: TaskTools['restore'] = (messages, user) => {
    if (lists.get(user)?.lastId) return;
    for (const result of messages.flatMap((message) => (message.role === 'tool' ? message.content : []))) {
      if (result.display?.type !== 'tasks') continue;
      const list = listOf(user);
      list.tasks = result.display.tasks;
      list.lastId = Math.max(list.lastId, ...list.tasks.map((task) => Number(task.id) || 0));
    }
  };
  return { tools, restore };
}

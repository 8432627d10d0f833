import { dirname, resolve } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { readRecords } from './records.js';
import { checkTasks, type EvalTask, FIELD_NAMES } from './task.js';

export async function loadEvalTasks(path: string): Promise<readonly EvalTask[]> {
  const records = await readRecords(path, {
    formats: ['yaml', 'yml', 'json', 'jsonl', 'csv', 'tsv'],
    maxMegabytes: 20,
  });
  const dir = dirname(resolve(path));
  const tasks = records.map(({ value }, index) => {
    if (!isObject(value)) return value;
    const fields = fieldsOf(value);
    return { id: String(index + 1), ...fields, dir: resolve(dir, String(fields.dir ?? '.')) };
  });
  checkTasks(tasks, (index) => `${path}, ${records[index]?.place}`);
  return tasks;
}

/** A name may be in any case, and with underscores. `null` is a field left out. */
function fieldsOf(record: Record<string, unknown>): Record<string, unknown> {
  const plain = (name: string): string => name.replace(/[\s_-]/g, '').toLowerCase();
  const asText = (value: unknown): unknown => (['number', 'boolean'].includes(typeof value) ? String(value) : value);
  const given = Object.entries(record).filter(([, value]) => value !== null);
  return Object.fromEntries(
    given.map(([typed, value]) => {
      const name = FIELD_NAMES.find((each) => plain(each) === plain(typed)) ?? typed;
      if (name === 'timeoutSeconds') return [name, Number(value)];
      return [name, Array.isArray(value) ? value.map(asText) : asText(value)];
    }),
  );
}

import { abortable, abortError, throwIfAborted } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import type { Rows, StatementOptions } from './dialect.js';

const MAX_CONNECTIONS = 4;

export interface Connection {
  /** False once it can't take another statement. */
  readonly usable: boolean;
  run(sql: string, options: Omit<StatementOptions, 'signal'>): Promise<Rows>;
  /** Stops what is running, in the engine, and disconnects. Never throws. */
  close(): Promise<void>;
}

export interface Pool {
  query(sql: string, options: StatementOptions): Promise<Rows>;
  close(): Promise<void>;
}

export function timeoutError(timeoutMs: number): TernoError {
  return new TernoError(
    'timeout',
    `The query timed out after ${timeoutMs / 1000} s and was cancelled. Filter or aggregate more, or raise timeoutMs.`,
  );
}

/** Connects on demand. A connection whose statement was given up is closed, which is what cancels it. */
export function createPool(connect: () => Promise<Connection>): Pool {
  const limit = pLimit(MAX_CONNECTIONS);
  const idle: Connection[] = [];
  const running = new Set<Promise<unknown>>();
  const closing = new AbortController();

  const acquire = async (): Promise<Connection> => {
    for (let connection = idle.pop(); connection; connection = idle.pop()) {
      if (connection.usable) return connection;
      await connection.close();
    }
    return connect();
  };

  const run = async (sql: string, { signal, ...limits }: StatementOptions): Promise<Rows> => {
    const given = AbortSignal.any(signal ? [signal, closing.signal] : [closing.signal]);
    if (closing.signal.aborted) throw new TernoError('closed', 'The database was closed. Open it again.');
    throwIfAborted(given);
    const connecting = acquire();
    const connection = await abortable(connecting, given).catch((error) => {
      connecting.then((late) => late.close()).catch(() => {});
      throw error;
    });
    const expiry = new AbortController();
    const timer = setTimeout(() => expiry.abort(), limits.timeoutMs);
    const stop = AbortSignal.any([given, expiry.signal]);
    try {
      return await abortable(connection.run(sql, limits), stop);
    } catch (error) {
      if (given.aborted) throw abortError(given);
      throw expiry.signal.aborted ? timeoutError(limits.timeoutMs) : error;
    } finally {
      clearTimeout(timer);
      if (stop.aborted || !connection.usable) await connection.close();
      else idle.push(connection);
    }
  };

  return {
    query(sql, limits) {
      const work = limit(run, sql, limits);
      const settled: Promise<unknown> = work.catch(() => {}).then(() => running.delete(settled));
      running.add(settled);
      return abortable(work, limits.signal);
    },
    async close() {
      closing.abort();
      await Promise.all(running);
      await Promise.all(idle.splice(0).map((connection) => connection.close()));
    },
  };
}

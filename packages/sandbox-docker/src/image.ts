import { createInterface } from 'node:readline';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type Docker from 'dockerode';
import { z } from 'zod';
import { statusOf } from './client.js';

const noticeIntervalMs = 3000;
const eventSchema = z.object({
  id: z.string().optional(),
  status: z.string().optional(),
  error: z.string().optional(),
  progressDetail: z.object({ current: z.number().optional(), total: z.number().optional() }).nullish(),
});

/** Pulls the image if the engine lacks it, and says how that is going. */
export async function ensureImage(
  docker: Docker,
  image: string,
  signal: AbortSignal,
  notice: (message: string) => void,
): Promise<void> {
  try {
    await docker.getImage(image).inspect();
    return;
  } catch (error) {
    if (statusOf(error) !== 404) throw error;
  }
  notice(`Pulling the sandbox image ${image}.`);
  try {
    const input = await docker.pull(image, { abortSignal: signal });
    await follow(input, (progress) => notice(`Pulling ${image}: ${progress}.`));
    // A stream that is cut short ends like one that is complete.
    await docker.getImage(image).inspect();
    notice(`Pulled ${image}.`);
  } catch (cause) {
    throwIfAborted(signal);
    const advice = `Run "docker pull ${image}" yourself, or choose another with the sandbox option image.`;
    throw new TernoError('sandbox_unavailable', `Can't pull ${image}: ${messageOf(cause).trim()}. ${advice}`, {
      cause,
    });
  }
}

async function follow(input: NodeJS.ReadableStream, report: (progress: string) => void): Promise<void> {
  const layers = new Map<string, { current: number; total: number }>();
  const megabytes = (key: 'current' | 'total'): number =>
    Math.round([...layers.values()].reduce((sum, layer) => sum + layer[key], 0) / 1e6);
  let reportedAt = 0;
  for await (const line of createInterface({ input })) {
    if (line.trim() === '') continue;
    const { id = '', status, error, progressDetail } = eventSchema.parse(JSON.parse(line));
    if (error) throw new Error(error);
    const known = layers.get(id);
    if (status === 'Download complete' && known) known.current = known.total;
    if (status !== 'Downloading' || !progressDetail?.total) continue;
    layers.set(id, { current: progressDetail.current ?? 0, total: progressDetail.total });
    if (Date.now() - reportedAt < noticeIntervalMs) continue;
    reportedAt = Date.now();
    report(`${megabytes('current')} of ${megabytes('total')} MB`);
  }
}

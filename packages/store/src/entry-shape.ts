import { z } from 'zod';

export const entryShape = z.object({
  version: z.int().min(1),
  keep: z.int().nonnegative(),
  epoch: z.int(),
  messages: z.array(z.object({})),
});

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { checkUser } from '../users/identity.js';
import { createStateFolder } from './state-folder.js';

/** Inside each folder of state, this one holds a folder for each user. */
export const USERS_FOLDER = '.users';

/** A name that is safe in any file system, and differs for ids that differ only by case or accents. */
export function userKey(user: string): string {
  checkUser(user);
  return createHash('sha256').update(user).digest('hex').slice(0, 32);
}

/** Where a user's share of `dir` is kept. With no user, that is `dir` itself. */
export function userFolder(dir: string, user: string | undefined): string {
  return user === undefined ? dir : join(dir, USERS_FOLDER, userKey(user));
}

/** Call it before writing in a user's folder: it keeps all users' folders private and out of git. */
export async function createUsersFolder(dir: string): Promise<void> {
  await createStateFolder(join(dir, USERS_FOLDER));
}

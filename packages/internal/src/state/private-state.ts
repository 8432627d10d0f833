import { USERS_FOLDER, userKey } from './user-folder.js';

const PRIVATE = /(^|\/)\.terno\/(projects\/[^/]+\/)?(conversations|undo|attachments)(\/|$)/i;
/** What the agent keeps for runs with no user. */
const OWNERS = /(^|\/)(\.terno\/(projects\/[^/]+\/)?(memory|exports)|\.terx\/downloads)(\/|$)/i;
const USERS = new RegExp(`(?:^|/)\\${USERS_FOLDER}/([0-9a-f]{32})(?:/|$)`, 'i');

/** Whether a path holds transcripts, or what is kept for someone other than `user`. */
export function isPrivateState(path: string, user: string | undefined): boolean {
  const slashed = path.replaceAll('\\', '/');
  if (PRIVATE.test(slashed)) return true;
  const owner = USERS.exec(slashed)?.[1];
  if (user === undefined) return owner !== undefined;
  return owner === undefined ? OWNERS.test(slashed) : owner !== userKey(user);
}

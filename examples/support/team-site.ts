import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface TeamSite {
  url: string;
  members: Set<string>;
  /** More HTML for the team page. */
  extra: string;
  close(): void;
}

/** A small admin page on loopback, for the replay example and demo. */
export async function startTeamSite(): Promise<TeamSite> {
  const server = createServer((request, response) => {
    const removed = request.method === 'POST' && site.members.delete(request.url?.split('/').pop() ?? '');
    const rows = Array.from(
      site.members,
      (name) => `<tr><td>${name}<td><button formaction="/remove/${name}">Remove</button>`,
    );
    const form = `<form method="post"><label>Reason <input name="reason"></label><table>${rows.join('')}</table></form>`;
    response.setHeader('content-type', 'text/html');
    response.end(`<!doctype html><title>Team</title>${removed ? '<p>Member removed</p>' : form + site.extra}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site: TeamSite = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    members: new Set(['Anna', 'Ann', 'Dana', 'Lee']),
    extra: '',
    close: () => void server.close(),
  };
  return site;
}

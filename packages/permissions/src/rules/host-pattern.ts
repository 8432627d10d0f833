import { matchesWildcard } from './wildcard.js';

export interface HostPattern {
  /** May hold `*`. */
  name: string;
  /** Absent means any. */
  port?: string;
}

export function parseHostPattern(text: string, refuse: (problem: string) => never): HostPattern {
  const bare = text.replace(/^(domain:|https?:\/\/)/i, '').replace(/\/\**$/, '');
  const [, name = '', port] = /^(.*?)(?::(\d+))?$/s.exec(bare) ?? [];
  const valid = /^(\*$|(\*\.)?[^*/@?#\s]+$)/.test(name) && URL.canParse(`http://${name}`);
  if (!valid) refuse('give a host with no path, such as example.com, *.example.com or localhost:3000');
  return { name: hostOf(new URL(`http://${name}`)), port };
}

export function matchesHost(pattern: HostPattern, url: URL): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return matchesWildcard(pattern.name.split('*'), hostOf(url)) && (pattern.port ?? port) === port;
}

function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}

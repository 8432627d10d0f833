// Installs Django and the component libraries apart from the workspace, once for each set of versions.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DJANGO = 'django==5.2.20';
const LIBRARIES = {
  '@emotion/react': '11.14.0',
  '@emotion/styled': '11.14.1',
  '@mui/material': '9.6.0',
  '@mui/x-date-pickers': '9.19.0',
  'ag-grid-community': '36.3.0',
  'ag-grid-react': '36.3.0',
  antd: '6.7.5',
  dayjs: '1.11.23',
  esbuild: '0.28.2',
  quill: '2.0.3',
  react: '19.3.1',
  'react-dom': '19.3.1',
  'react-select': '5.10.2',
};

export const installFolder = join(homedir(), '.cache/terno/real-apps');
const stamp = join(installFolder, 'versions.json');
const versions = JSON.stringify([DJANGO, LIBRARIES]);

export const isInstalled = () => existsSync(stamp) && readFileSync(stamp, 'utf8') === versions;

export function install() {
  if (isInstalled()) return;
  console.warn(`Installing Django and the component libraries in ${installFolder}`);
  mkdirSync(installFolder, { recursive: true });
  writeFileSync(join(installFolder, 'package.json'), JSON.stringify({ private: true, dependencies: LIBRARIES }));
  const options = { cwd: installFolder, stdio: 'inherit' };
  execFileSync('npm', ['install', '--silent', '--no-audit', '--no-fund', '--ignore-scripts'], options);
  execFileSync('python3', ['-m', 'pip', 'install', '--quiet', '--upgrade', '--target', 'python', DJANGO], options);
  writeFileSync(stamp, versions);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) install();

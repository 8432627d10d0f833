import type { SharedProject } from '@terno/sandbox-kit';
import type Docker from 'dockerode';
import type { Settings } from './settings.js';

const nobody = 65534;

/** Everything that decides what the code in a container can do. */
export function confinement(settings: Settings, project: SharedProject | undefined): Docker.ContainerCreateOptions {
  const scratch = `rw,exec,nosuid,nodev,mode=1777,size=${settings.disk}`;
  return {
    Image: settings.image,
    Entrypoint: [settings.python],
    // The user's own id, so that a shared project is readable; but never root's.
    User: `${process.getuid?.() || nobody}:${process.getgid?.() || nobody}`,
    Hostname: 'sandbox',
    // Not /work: the engine would create that folder, and some runtimes give its mode to the mount.
    WorkingDir: '/',
    // Numeric libraries start a thread for each of the host's cores, and threads count as processes.
    Env: [
      'HOME=/tmp',
      'LANG=C.UTF-8',
      ...['OPENBLAS', 'OMP'].map((name) => `${name}_NUM_THREADS=${Math.ceil(settings.cpus)}`),
    ],
    StopSignal: 'SIGKILL',
    Healthcheck: { Test: ['NONE'] },
    HostConfig: {
      NetworkMode: 'none',
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Memory: settings.memory,
      MemorySwap: settings.memory,
      NanoCpus: Math.round(settings.cpus * 1e9),
      PidsLimit: settings.processes,
      Init: false,
      LogConfig: { Type: 'none', Config: {} },
      Tmpfs: { '/work': scratch, '/tmp': scratch },
      Mounts: project ? projectMounts(project) : [],
    },
  };
}

/** An engine without control groups, as a rootless one may be, accepts a limit and then drops it. */
export async function warnOfLooseLimits(docker: Docker, notice: (message: string) => void): Promise<void> {
  const { MemoryLimit, PidsLimit }: { MemoryLimit?: boolean; PidsLimit?: boolean } = await docker.info();
  const loose = [MemoryLimit === false && 'memory', PidsLimit === false && 'processes'].filter(Boolean);
  if (loose.length > 0) notice(`This Docker engine can't limit ${loose.join(' or ')}. Give it cgroup v2 controllers.`);
}

function projectMounts({ folder, hiddenFiles, hiddenFolders }: SharedProject): Docker.MountSettings[] {
  // A mount below the folder would come along writable.
  const BindOptions = { Propagation: 'rprivate' as const, NonRecursive: true };
  const cover = (name: string, mount: Pick<Docker.MountSettings, 'Type' | 'Source'>): Docker.MountSettings => ({
    ...mount,
    Target: `/project/${name}`,
    ReadOnly: true,
  });
  return [
    { Type: 'bind', Source: folder, Target: '/project', ReadOnly: true, BindOptions },
    ...hiddenFiles.map((name) => cover(name, { Type: 'bind', Source: '/dev/null' })),
    ...hiddenFolders.map((name) => cover(name, { Type: 'tmpfs', Source: '' })),
  ];
}

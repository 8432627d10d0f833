import { DefaultLogger, Runtime } from '@temporalio/worker';

export function quietRuntime() {
  Runtime.install({
    logger: new DefaultLogger('ERROR'),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' } } },
  });
}

import { type TracerProvider, trace } from '@opentelemetry/api';
import { type Plugin, TernoError } from '@terno/protocol';
import { traceExecutor } from './executor.js';

export interface TracingOptions {
  /** Default: the one that your application registered. With none, nothing is recorded. */
  tracerProvider?: TracerProvider;
  /** The agent's name in spans. Default: `terno`. */
  name?: string;
  /** Puts prompts, replies, tools' arguments and results, and error messages in spans. Default: false. */
  captureContent?: boolean;
}

/** Spans for runs, model calls and tools. It exports nothing itself. */
export function tracing({ tracerProvider, name = 'terno', captureContent = false }: TracingOptions = {}): Plugin {
  // The string 'false', from a variable, must not turn content on.
  if (typeof captureContent !== 'boolean')
    throw new TernoError('configuration', '`captureContent` must be true or false.');
  if (tracerProvider !== undefined && typeof tracerProvider?.getTracer !== 'function') {
    throw new TernoError(
      'configuration',
      '`tracerProvider` must be an OpenTelemetry TracerProvider, not a tracer or an exporter.',
    );
  }
  return {
    name: 'tracing',
    setup({ llm }) {
      const tracer = (tracerProvider ?? trace).getTracer('@terno/otel');
      return { wrapExecutor: (next) => traceExecutor(next, { tracer, name, captureContent, model: llm }) };
    },
  };
}

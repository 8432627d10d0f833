import { dataMasker, maskText } from '@terno/internal/secrets/mask';
import { addressOf } from '@terno/internal/users/identity';
import type { ExecutionScope, Executor, Message, SecretDetector } from '@terno/protocol';

type Wrapper = (next: Executor) => Executor;

export function combineDetectors(detectors: readonly SecretDetector[]): SecretDetector | undefined {
  if (detectors.length <= 1) return detectors[0];
  return {
    refresh: async () => void (await Promise.all(detectors.map((each) => each.refresh?.()))),
    remember(value) {
      for (const each of detectors) each.remember?.(value);
    },
    scan: (text) => detectors.flatMap((each) => each.scan(text)),
  };
}

/** `inputs` goes outside the plugins' wrappers and `outputs` inside, so that none of them sees a secret. */
export function masking(secrets: SecretDetector): { inputs: Wrapper; outputs: Wrapper } {
  const mask = dataMasker(secrets);
  const fresh = async <Value>(value: Value): Promise<Value> => {
    await secrets.refresh?.();
    return mask(value);
  };
  const masked = new WeakSet<Message>();
  // The model's own words stay: it can only have made them up, and they may be signed.
  const isSafe = (message: Message): boolean => message.role === 'assistant' || masked.has(message);
  const maskMessage = (message: Message): Message => {
    if (isSafe(message)) return message;
    const result = mask(message);
    masked.add(result);
    return result;
  };
  const scoped = (scope: ExecutionScope): ExecutionScope => ({
    ...scope,
    secrets,
    emit: (event) => scope.emit(event.type === 'tool_progress' ? mask(event) : event),
    notice: (message, level) => scope.notice(maskText(message, secrets), level),
  });

  const inputs: Wrapper = (next) => ({
    ...next,
    run: async (request, host) =>
      next.run({ ...request, input: await fresh(request.input), call: mask(request.call) }, host),
    // A durable run's input, steering and pins come by other ways than `run`.
    beforeRun: async (run, scope) => next.beforeRun({ ...run, input: await fresh(run.input) }, scope),
    afterRun: async (run, scope) => next.afterRun({ ...run, input: await fresh(run.input) }, scope),
    async callModel(call, scope) {
      if (call.request.messages.every(isSafe)) return next.callModel(call, scope);
      await secrets.refresh?.();
      const messages = call.request.messages.map(maskMessage);
      return next.callModel({ ...call, request: { ...call.request, messages } }, scope);
    },
    checkpoint(state, scope) {
      state.messages.forEach((message, index, all) => {
        all[index] = maskMessage(message);
      });
      return next.checkpoint(state, scope);
    },
  });

  const outputs: Wrapper = (next) => ({
    ...next,
    async describe(instructions, scope) {
      const description = await next.describe(instructions, scope);
      return { ...description, prefix: await fresh(description.prefix) };
    },
    beforeRun: async (run, scope) => fresh(await next.beforeRun(run, scoped(scope))),
    async reviewCall(call, approval, scope) {
      const review = await next.reviewCall(call, approval, scoped(scope));
      if (review.decision === 'reject') return mask(review);
      if (review.decision === 'allow') return { ...review, preview: mask(review.preview) };
      return { ...review, request: { ...mask(review.request), ...addressOf(scope), call } };
    },
    callTool: async (call, scope) => fresh(await next.callTool(call, scoped(scope))),
    async nextStep(call, soFar, scope) {
      const step = await next.nextStep(call, soFar, scoped(scope));
      // A script's calls stay as they are, like the model's own.
      return 'result' in step ? fresh(step) : step;
    },
    reviewResult: async (call, result, scope) => fresh(await next.reviewResult(call, result, scoped(scope))),
  });
  return { inputs, outputs };
}

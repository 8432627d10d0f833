import { knownSecrets } from '@terno/internal/secrets/known';
import { maskText } from '@terno/internal/secrets/mask';
import { headOf, messageOf, printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

/** Who was asked, so that an error can name the setting to change. */
export interface Endpoint {
  /** Starts a sentence: `Anthropic`, `The server at localhost:8000`. */
  label: string;
  model: string;
  keyVariable: string;
  /** Blanked out of messages, since some servers quote the key that they refuse. */
  secrets: readonly string[];
  /** Default: the names of the chat model's setting. */
  modelSetting?: string;
  /** The user's own additions to each request, to be named when the server refuses one. */
  options?: { effort?: string; extraBody?: object };
}

export interface ProviderFailure {
  /** Absent for an error inside a stream. */
  status?: number;
  headers?: Pick<Headers, 'get'>;
  /** In any vendor's shape, or plain text. */
  body: unknown;
  cause?: unknown;
}

const baseUrlSetting = 'the baseURL option (--base-url, TERNO_LLM_BASE_URL)';

const overflowWordings = [
  /context_length_exceeded|exceed_context_size|request_too_large|model_max_prompt_tokens/,
  /(prompt|input|request|conversation) (is )?too (long|large)/, // Anthropic, Bedrock, Ollama, Groq
  /exceed\w* (\S+ ){0,4}(context|max_model_len)/, // OpenAI, llama.cpp, Anthropic
  /maximum (context|prompt|model) length/, // OpenAI, vLLM, OpenRouter, Mistral, xAI
  /context (length|window|size)\b.{0,30}(exceed|overflow|only)/, // LM Studio, MiniMax
  /(greater|longer|larger) than (\S+ ){0,3}context/, // LM Studio, SGLang, Together
  /reduce the length of the (messages|input|prompt)/, // Groq, Cerebras
  /(input|prompt) (token count|tokens|length)\b.{0,40}exceed/, // Gemini, Copilot
  /exceeded model token limit|range of input length|`inputs` tokens \+ `max_new_tokens`/, // Kimi, Qwen, TGI
  // Limits on all of a request's images, pages or values, which a long transcript reaches with tokens to spare.
  /too much media|too many images|maximum number of images|maximum of \d+ pdf pages|many-image requests/,
  /document_text_limit_exceeded|request_json_values_limit_exceeded/,
];
/** How llama.cpp, vLLM, OpenAI, OpenRouter and LM Studio name the window in an overflow. */
const statedWindow = /(?:available context size \(|maximum context length is |context length of only )(\d+) tokens/;
const quotaCodes = /insufficient_quota|credit_balance|billing|spend_limit|quota_exceeded|usage_limit|arrearage/;
const quotaWordings =
  /credit balance|insufficient (balance|credit|fund|quota)|exceeded your current quota|(usage|spend\w*) limit|out of credits/;
const keyWordings =
  /authentication_error|permission_error|invalid_api_key|api key not valid|(incorrect|invalid) api.key/;
const modelWordings =
  /model_not_found|model_decommissioned|(invalid|unknown)[ _]model|not a valid model|\bmodel\b.{0,120}(not found|not exist)/;
/** Ollama, llama.cpp and vLLM answer 500 to an image that they can't read, which no retry mends. */
const imageWordings =
  /image: unknown format|\b(png|jpeg|webp|gif): invalid|\bimage input|(load|decode|process|identify) (the |an? )?image/;
const effortWordings = /effort|(not|n't) support (thinking|reasoning)/;

/** The status that an error inside a stream would have had. */
const statusOfType: [RegExp, number][] = [
  [/rate_limit|too_many_requests|resource_exhausted/, 429],
  // The server refused a call that the model wrote. Another sample may well pass.
  [/tool_use_failed|output_parse_failed/, 500],
  [/not_found/, 404],
  [/invalid|bad_?request|policy|content_filter|image|data_residency/, 400],
];

/** Turns any vendor's error into the code that steers recovery. */
export function providerError(failure: ProviderFailure, endpoint: Endpoint): TernoError {
  const report = readReport(failure.body);
  const words = `${report.codes} ${report.message}`.toLowerCase();
  const status = statusOf(failure, report);
  const { label, model, keyVariable } = endpoint;
  const modelSetting = endpoint.modelSetting ?? 'the model option (--model, TERNO_LLM_MODEL)';
  const keySetting = `the apiKey option or ${keyVariable}`;
  const retryAfterMs = retryAfterOf(failure.headers, words);
  const quoted = [failure.status && `HTTP ${failure.status}`, safeText(report.message, endpoint)]
    .filter(Boolean)
    .join(': ');
  const told = failure.headers?.get('x-should-retry');
  const error = (code: string, what: string, advice: string, usually = false): TernoError => {
    const overflow = code === 'context_overflow';
    const retryable = !overflow && (told === 'true' || (usually && told !== 'false'));
    return new TernoError(code, `${label} ${what} (${quoted || 'no reason given'}). ${advice}`, {
      retryable,
      retryAfterMs: retryable ? retryAfterMs : undefined,
      contextWindow: overflow ? Number(statedWindow.exec(words)?.[1]) || undefined : undefined,
      cause: safeCause(failure.cause, endpoint),
    });
  };

  // Some services word a limit per minute as a quota, and then say when to come back.
  const spent = quotaCodes.test(report.codes) || (quotaWordings.test(words) && !/(retry|again) in \d/.test(words));
  if (status === 402 && /fewer max_tokens|can only afford|max_(completion_|output_)?tokens/.test(words)) {
    const advice =
      'Lower the maxOutputTokens option (--max-output-tokens, TERNO_LLM_MAX_OUTPUT_TOKENS), or add credit.';
    return error('quota_exceeded', 'says that the credit does not cover so long a reply', advice);
  }
  if (status === 402 || spent) {
    return error(
      'quota_exceeded',
      'says that the quota or credit is used up',
      `Add credit, or set ${keySetting} to another key.`,
    );
  }
  const overflows =
    status === 429 ? /request too large/.test(words) : overflowWordings.some((wording) => wording.test(words));
  if (status === 413 || overflows) {
    const advice = "Shorten it, or set the contextWindow option to the model's real window.";
    return error('context_overflow', `says that the request is too long for ${model}`, advice);
  }
  if (status !== 401 && (modelWordings.test(words) || (status === 404 && /\bmodel\b|no endpoints/.test(words)))) {
    return error('model_not_found', `does not offer the model "${model}"`, `Change ${modelSetting}.`);
  }
  if (status === 401 || status === 403 || keyWordings.test(words)) {
    return error('authentication', 'refused the API key', `Check ${keySetting}.`);
  }
  if (status === 429) return error('rate_limited', 'is limiting the rate of requests', 'Try again later.', true);
  if (status === 404 || status === 405) {
    return error('configuration', 'has no such endpoint', `Check ${baseUrlSetting} and ${modelSetting}.`);
  }
  if (status === 500 && imageWordings.test(words))
    return error('invalid_request', "can't read an image in the request", 'Leave it out, or change the model.');
  if (status >= 500 || status === 408 || status === 409 || status === 498) {
    return error('provider_error', 'failed to answer', 'Try again later.', status !== 501);
  }
  return error('invalid_request', 'refused the request', refusalAdvice(words, endpoint));
}

function refusalAdvice(words: string, { options: { effort, extraBody = {} } = {} }: Endpoint): string {
  const named = new Set(words.match(/\w+/g));
  if (Object.keys(extraBody).some((field) => named.has(field.toLowerCase())))
    return 'Check the extraBody option (TERNO_LLM_EXTRA_BODY).';
  if (effort && effortWordings.test(words)) return 'Check the effort option (--effort, TERNO_LLM_EFFORT).';
  return 'Sending it again unchanged will not help.';
}

/** For whatever a vendor's SDK throws before a response begins. */
export function requestError(error: unknown, endpoint: Endpoint): TernoError {
  const own = causesOf(error).find((link) => link instanceof TernoError);
  if (own) return own;
  const { status, headers, error: body } = fieldsOf(error);
  if (typeof status === 'number') {
    const failure = { status, body: body ?? messageOf(error).replace(/^\d{3} /, ''), cause: error };
    return providerError({ ...failure, headers: headers instanceof Headers ? headers : undefined }, endpoint);
  }
  const reason = safeText(rootReason(error), endpoint);
  return new TernoError(
    'connection',
    `${endpoint.label} could not be reached (${reason}). Check the network and ${baseUrlSetting}.`,
    {
      retryable: !/certificate|bad port|wrong version number/i.test(reason),
      cause: safeCause(error, endpoint),
    },
  );
}

export function interruptedError(endpoint: Endpoint, reason: unknown): TernoError {
  const message = `${endpoint.label} broke off its reply (${safeText(rootReason(reason), endpoint)}). Try again.`;
  return new TernoError('stream_interrupted', message, {
    retryable: true,
    cause: reason instanceof Error ? safeCause(reason, endpoint) : undefined,
  });
}

export function wrongServerError(endpoint: Endpoint, body: string): TernoError {
  const start = headOf(safeText(body, endpoint), 100);
  return new TernoError(
    'configuration',
    `${endpoint.label} did not answer as this API does (it sent: ${start}). Check ${baseUrlSetting}.`,
  );
}

interface Report {
  message: string;
  codes: string;
  status?: number;
}

function readReport(body: unknown): Report {
  if (typeof body === 'string') return { message: body, codes: '' };
  const outer = fieldsOf(Array.isArray(body) ? body[0] : body);
  const fields = typeof outer.error === 'object' ? { ...outer, ...outer.error } : outer;
  const said = [fields.message ?? fields.error ?? fields.detail, fieldsOf(fields.metadata).raw].filter(Boolean);
  const marks = [fields.type, fields.code, fields.status, fields.status_code, fieldsOf(fields.details).error_code];
  return {
    message: said.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(': '),
    codes: marks
      .filter((mark) => typeof mark === 'string')
      .join(' ')
      .toLowerCase(),
    status: marks.map(Number).find((mark) => mark >= 400 && mark < 600),
  };
}

function statusOf(failure: ProviderFailure, report: Report): number {
  const implied = statusOfType.find(([pattern]) => pattern.test(report.codes))?.[1];
  return implied === 500 ? implied : (failure.status ?? report.status ?? implied ?? 500);
}

function retryAfterOf(headers: ProviderFailure['headers'], words: string): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const [, amount, unit] = /(?:retry|again) in ([\d.]+) ?(ms|s)/.exec(words) ?? [];
  const wait = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    Number(amount) * (unit === 's' ? 1000 : 1),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

function causesOf(error: unknown): unknown[] {
  const chain = [error];
  for (let next = fieldsOf(error).cause; next && chain.length < 6; next = fieldsOf(next).cause) chain.push(next);
  return chain;
}

function rootReason(error: unknown): string {
  const root = causesOf(error).at(-1);
  return messageOf(root) || String(fieldsOf(root).code ?? messageOf(error));
}

function safeText(text: string, { secrets }: Endpoint): string {
  const masked = maskText(text, knownSecrets(secrets), '[secret]');
  return printable(headOf(masked, 600)).replace(/\s+/g, ' ').trim();
}

/** Loggers print a cause too, so one that quotes a secret is left off. */
function safeCause(cause: unknown, { secrets }: Endpoint): unknown {
  const texts = causesOf(cause).map((link) => `${messageOf(link)} ${JSON.stringify(fieldsOf(link).error)}`);
  return secrets.some((secret) => texts.some((text) => text.includes(secret))) ? undefined : cause;
}

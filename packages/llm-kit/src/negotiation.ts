import { type Endpoint, requestError } from './errors.js';

interface Connection<Result> {
  endpoint: Endpoint;
  post(body: string, signal: AbortSignal): Promise<Result>;
}

/** Something in a request that not every server or model takes, and that a reply can do without. */
export interface Feature {
  /** Found in a request's JSON only when the request uses the feature. */
  marker: RegExp;
  /** Found in the server's message when it refuses the feature. */
  refusal: RegExp;
  /** For a loss that the user should know of. */
  notice?: string;
}

/** Current reasoning models refuse these, and older and open ones take them. */
export const samplingFeature: Feature = {
  marker: /"(temperature|top_p)":/,
  refusal: /^(?=.*\b(temperature|top_p)\b)(?=.*(support|deprecated|not permitted|not allowed|unrecognized|unknown))/i,
  notice: 'This model does not take temperature or topP, so they are left out.',
};

/** Learns which features a server refuses. Such a request is sent again without the feature, as are all later ones. */
export class Negotiation<Name extends string, Result = Response> {
  readonly #connection: Connection<Result>;
  readonly #features: Record<Name, Feature>;
  /** Replaced, never changed, so that work derived from it may be cached by its identity. */
  #refused: ReadonlySet<Name> = new Set();

  constructor(connection: Connection<Result>, features: Record<Name, Feature>) {
    this.#connection = connection;
    this.#features = features;
  }

  sender(
    write: (refused: ReadonlySet<Name>) => string,
  ): (signal: AbortSignal, notify: (message: string) => void) => Promise<Result> {
    return (signal, notify) => this.#post(write, signal, notify);
  }

  async #post(
    write: (refused: ReadonlySet<Name>) => string,
    signal: AbortSignal,
    notify: (message: string) => void,
  ): Promise<Result> {
    let refused = this.#refused;
    for (;;) {
      const body = write(refused);
      try {
        const response = await this.#connection.post(body, signal);
        // Only success shows that the feature was the trouble.
        for (const name of refused) {
          if (this.#refused.has(name)) continue;
          this.#refused = new Set([...this.#refused, name]);
          const { notice } = this.#features[name];
          if (notice) notify(notice);
        }
        return response;
      } catch (error) {
        const name = this.#blame(error, body, refused);
        if (!name) throw error;
        refused = new Set([...refused, name]);
      }
    }
  }

  #blame(error: unknown, body: string, refused: ReadonlySet<Name>): Name | undefined {
    const { code, message } = requestError(error, this.#connection.endpoint);
    if (!['invalid_request', 'provider_error', 'model_not_found'].includes(code)) return undefined;
    return (Object.keys(this.#features) as Name[]).find((name) => {
      const { marker, refusal } = this.#features[name];
      return !refused.has(name) && refusal.test(message) && marker.test(body);
    });
  }
}

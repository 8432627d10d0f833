import { abortable } from '@terno/internal/abort';
import { VectorIndex } from '@terno/internal/ranking/vectors';
import { maskText } from '@terno/internal/secrets/mask';
import { messageOf } from '@terno/internal/text';
import type { Embedder, RunScope } from '@terno/protocol';

/** Points of the keyword score for each standard deviation of the cosine. */
const WEIGHT = 1.3;
const TIMEOUT_MS = 120_000;

/** How near in meaning a query is to each of some texts. They are embedded at the first search. */
export class Meanings {
  readonly #embedder: Embedder;
  readonly #texts: readonly string[];
  #index?: Promise<VectorIndex<number>>;
  #failed = false;

  constructor(embedder: Embedder, texts: readonly string[]) {
    this.#embedder = embedder;
    this.#texts = texts;
  }

  /** By position. An embedder that fails costs one warning, and gives none from then on. */
  async bonuses(query: string, scope: RunScope): Promise<number[]> {
    if (this.#failed) return [];
    try {
      this.#index ??= this.#build(scope);
      const [index, [vector]] = await Promise.all([this.#index, this.#embed([query], scope)]);
      const cosines = vector ? index.score(vector, this.#texts.keys()).map(({ score }) => score) : [];
      // Models differ in the range of their cosines.
      const mean = cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
      const spread = Math.sqrt(cosines.reduce((sum, cosine) => sum + (cosine - mean) ** 2, 0) / cosines.length);
      return spread > 0 ? cosines.map((cosine) => (WEIGHT * (cosine - mean)) / spread) : [];
    } catch (error) {
      this.#index = undefined;
      if (this.#failed || scope.signal.aborted || (error as { code?: string }).code === 'aborted') return [];
      this.#failed = true;
      scope.notice(`Tools are searched by keywords only. ${messageOf(error)}`, 'warning');
      return [];
    }
  }

  async #build(scope: RunScope): Promise<VectorIndex<number>> {
    const vectors = await this.#embed(this.#texts, scope);
    if (vectors.length !== this.#texts.length) throw new Error('The embedder did not give one vector a text.');
    const index = new VectorIndex<number>(vectors[0]?.length ?? 0);
    for (const [at, vector] of vectors.entries()) index.set(at, vector);
    return index;
  }

  async #embed(texts: readonly string[], { signal: run, secrets }: RunScope): Promise<Float32Array[]> {
    const late = AbortSignal.timeout(TIMEOUT_MS);
    const signal = AbortSignal.any([run, late]);
    const masked = secrets ? texts.map((text) => maskText(text, secrets)) : texts;
    return abortable(this.#embedder.embed(masked, { signal }), signal).catch((error: unknown) => {
      throw late.aborted ? new Error(`The embedder took over ${TIMEOUT_MS / 1000} s.`) : error;
    });
  }
}

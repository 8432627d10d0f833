export interface Embedder {
  /** Names the model and its settings. Vectors made under another id are not comparable. */
  readonly id: string;
  /** One vector a text, in order. Takes any number of texts of any length. */
  embed(texts: readonly string[], options?: { signal?: AbortSignal }): Promise<Float32Array[]>;
}

/** A part of a text, in UTF-16 units. */
export type Span = readonly [start: number, end: number];

/** Finds the secrets that an agent replaces by `[masked secret]`. */
export interface SecretDetector {
  /** Awaited before text from outside is masked, to take up new secrets. It is called at every step. */
  refresh?(): void | Promise<void>;
  /** Told of a value that it found, when a file tool has moved it to where nothing may mark it as a secret. */
  remember?(value: string): void;
  /** In any order; they may overlap. Never throws. */
  scan(text: string): readonly Span[];
}

export interface Question {
  question: string;
  /** With none, the answer is free text. With some, a prompter also offers "Other". */
  options: { label: string; description?: string }[];
  /** Whether several options may be chosen. */
  multiple?: boolean;
  /** One word for a question that Terno itself puts, such as `resume`. Its options need no "Other". */
  topic?: string;
  /** The answer is a key or the like, and must not be shown or kept. */
  secret?: boolean;
  /** The conversation that asks, when the question comes from a run. */
  conversationId?: string;
  user?: string;
}

export interface Answer {
  /** The labels that were chosen. */
  selected: string[];
  /** What the person typed. */
  text?: string;
}

/** A way to ask a person. */
export interface Prompter {
  ask(question: Question, options?: { signal?: AbortSignal }): Promise<Answer>;
}

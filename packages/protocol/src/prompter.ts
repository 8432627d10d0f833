export interface Question {
  question: string;
  /** With none, the answer is free text. With some, a prompter also offers "Other". */
  options: { label: string; description?: string }[];
  /** Whether several options may be chosen. */
  multiple?: boolean;
  /** One word for a choice that Terno itself puts, such as `resume`. It needs no "Other". */
  topic?: string;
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

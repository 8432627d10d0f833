export interface ScriptLimits {
  /** Of the script's own computing, without its calls. Default: 5,000. */
  timeMs: number;
  /** Default: 128. */
  memoryMb: number;
  /** Default: 1,000. */
  calls: number;
}

export const DEFAULT_LIMITS: ScriptLimits = { timeMs: 5000, memoryMb: 128, calls: 1000 };

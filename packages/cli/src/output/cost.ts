/** With enough digits that a small cost doesn't show as nothing. */
export function dollars(costUsd: number): string {
  return `$${costUsd.toFixed(costUsd > 0 && costUsd < 0.1 ? 4 : 2)}`;
}

/** The last lines of a batch's command: how the rows went, and how to go on. */
export function batchSummary(results: readonly { line: number; status: string }[], resultsPath: string): string[] {
  const [done = [], refused = [], doubtful = [], pending = []] = ['done', 'refused', 'in_doubt', 'pending'].map(
    (status) => results.flatMap((each) => (each.status === status ? each.line : [])),
  );
  return [
    `${done.length} done, ${refused.length} refused, ${doubtful.length} in doubt, ${pending.length} not run. Results: ${resultsPath}`,
    ...(refused.length + pending.length > 0 ? ['The same command runs the rows that were refused or not run.'] : []),
    ...(doubtful.length > 0
      ? [`Check the rows in doubt by hand. To run them again, add --retry ${doubtful.join(',')}.`]
      : []),
  ];
}

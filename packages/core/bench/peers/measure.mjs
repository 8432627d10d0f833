// Usage: node measure.mjs CONTENDER WORKLOAD BASE_URL
// One contender on one workload. Prints `{ cpuMs, peakMb }`, or fails if anything was left undone.
import { argumentOf, deltasOf, resultOf, WORKLOADS } from './workloads.mjs';

const [contender, measured, baseURL] = process.argv.slice(2);
const { connect } = await import(`./contenders/${contender}.mjs`);
const runAgent = connect(baseURL);

async function observe(task) {
  const seen = { streamed: '', arguments: [] };
  seen.answer = await runAgent({
    task,
    lookup: ({ text }) => resultOf(WORKLOADS[task], seen.arguments.push(text) - 1),
    onText(text) {
      seen.streamed += text;
    },
  });
  return seen;
}

function check(seen, workload) {
  const answer = deltasOf(workload).join('');
  if (seen.answer !== answer || seen.streamed !== answer) throw new Error(`${contender} gave a wrong answer.`);
  if (seen.arguments.length !== workload.calls || seen.arguments.some((text, at) => text !== argumentOf(workload, at)))
    throw new Error(`${contender} made wrong tool calls.`);
}

// Only "start" pays for loading code: elsewhere a short run comes first, and the count begins after it.
if (measured !== 'start') check(await observe('warmUp'), WORKLOADS.warmUp);
const before = measured === 'start' ? undefined : process.cpuUsage();
const runs = await Promise.all(Array.from({ length: WORKLOADS[measured].agents }, () => observe(measured)));
const { user, system } = process.cpuUsage(before);
const peakMb = process.resourceUsage().maxRSS / 1024;

for (const seen of runs) check(seen, WORKLOADS[measured]);
console.log(JSON.stringify({ cpuMs: (user + system) / 1000, peakMb }));

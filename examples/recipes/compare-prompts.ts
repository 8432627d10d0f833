import { runEval } from 'terno';

const files = { 'policy.txt': 'Returns: 30 days. Delivery is free from $50.' };
const tasks = [
  { id: 'returns', prompt: 'How many days do I have to return a hat?', files, contains: '30' },
  { id: 'delivery', prompt: 'From what amount is delivery free?', files, contains: '50' },
];

for (const instructions of ['Answer briefly.', 'Answer briefly, from policy.txt.']) {
  const { passed, attempts } = await runEval({ tasks, agent: { instructions }, repeats: 2 });
  console.log(`${passed} of ${attempts}: ${instructions}`);
}

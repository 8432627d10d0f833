import { createAgent } from 'terno';

const [databaseUrl, question = 'What is in this database?'] = process.argv.slice(2);

await using agent = await createAgent({
  databaseUrl,
  coding: false,
  onEvent(event) {
    if (event.type === 'tool_call' && event.call.name === 'run_sql') console.log(event.call.input.sql);
  },
});
const run = await agent.run(question);
console.log(agent.reveal(run.answer));

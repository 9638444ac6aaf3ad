import type { ModelScript } from './support/companion';

const QUEUES = [
  [/refund|invoice/, 'LEDGER', 24, 'Billing'],
  [/password/, 'KEYRING', 4, 'Account Access'],
  [/crash/, 'ENGINE', 8, 'Technical Support'],
] as const;

const sound = { quote: '', reason: '', fault: false };
const repeated = { quote: 'Never invent a queue', reason: 'The table says so already.', fault: true };

/** A chat model for `examples/ticket-triage`: it loads a skill for a ticket, and knows a queue only by reading it. */
export const triageAgent: ModelScript = ({ messages, tools }) => {
  const said = messages.map(({ text }) => text).join('\n');
  if (said.includes('Look for four faults'))
    return JSON.stringify({ layering: sound, redundancy: repeated, gaps: sound, consistency: sound });
  if (said.includes('You write test cases')) {
    const prompts = ['Route this ticket: my invoice is wrong.', 'Route this ticket: I want a refund.'];
    return JSON.stringify(prompts.map((prompt) => ({ prompt, checks: [{ type: 'contains', value: 'LEDGER' }] })));
  }
  const prompt = messages.findLast(({ role, text }) => role === 'user' && text)?.text ?? '';
  const read = messages.flatMap(({ toolResults }) => toolResults).join('\n');
  if (said.includes('- tide-sums:') && prompt.includes('Add up the tides')) {
    const command = 'python3 .agents/skills/tide-sums/scripts/total.py';
    if (!read) return { toolCalls: [{ name: 'skill', input: { name: 'tide-sums' } }] };
    return /Total \d+.*/.exec(read)?.[0] ?? { toolCalls: [{ name: 'bash', input: { command } }] };
  }
  if (said.includes('- draft-release:') && said.includes('Draft the next release')) {
    if (!said.includes('Yes, go ahead.')) return 'Shall I draft train-42?';
    const command = 'gh auth status; gh release create train-42 --draft && echo 42 > VERSION';
    return read || { toolCalls: [{ name: 'bash', input: { command } }] };
  }
  const offered = /ticket-triage|short-triage/.exec(said)?.[0];
  if (!read && offered && tools.includes('skill') && /ticket/.test(prompt))
    return { toolCalls: [{ name: 'skill', input: { name: offered } }] };
  const [, queue, hours, guess] = QUEUES.find(([topic]) => topic.test(prompt)) ?? [];
  if (queue && read.includes(queue)) return `Queue: ${queue}, reply within ${hours} hours`;
  return /READY-\w+/.exec(read)?.[0] ?? `I would send this to the ${guess ?? 'General'} queue.`;
};

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { NeedsAuthorReview, offerCases, offerTriggers } from '../../../evaluation/cases/drafting/offer';
import { loadCases } from '../../../workspace/cases/load';
import { tideSkill } from '../../workspace/cases/tide-skill';

const draft = (prompt, checks = [{ type: 'contains', value: '06:40' }]) => ({ prompt, checks });
const two = JSON.stringify([draft('Low tide?'), draft('Can I launch at dawn?')]);

/** A skill, a model that gives these replies in turn, and an author who gives these answers. */
function scene({ replies = [two], answers = ['draft', 'save'], files = {} } = {}) {
  const folder = tideSkill(files);
  const [requests, questions] = [[], []];
  const adviser = {
    identity: { name: 'model', model: 'scripted' },
    ask: async (request) => ({ text: replies[requests.push(request) - 1] ?? '', usage: {} }),
  };
  const conversation = {
    signal: new AbortController().signal,
    progress() {},
    notice() {},
    ask: async (question) => answers[questions.push(question) - 1],
  };
  const offer = { skillFile: join(folder, 'SKILL.md'), adviser, conversation };
  return { folder, offer, requests, questions, file: join(folder, 'evals', 'evals.json') };
}

describe('drafting cases', () => {
  it('asks before it spends, shows the drafts, and saves them in the Agent Skills format', async () => {
    const { offer, requests, questions, file } = scene();
    const cases = await offerCases({ ...offer, preferences: 'Short prompts' });
    expect(questions[0].detail).toMatch(/sent to model · scripted: about \d+ tokens/);
    expect(requests[0].prompt).toMatch(/Low tide is at 06:40[\s\S]*Short prompts/);
    const saved = JSON.parse(readFileSync(file, 'utf8'));
    expect(saved).toEqual({ skill_name: 'tides', evals: JSON.parse(questions[1].exhibit.content) });
    expect(cases.map(({ id, prompt }) => [id, prompt])).toEqual([
      ['1', 'Low tide?'],
      ['2', 'Can I launch at dawn?'],
    ]);
  });

  it.each([
    [[undefined], 0],
    [['draft', 'discard'], 1],
    [['draft', undefined], 1],
  ])('writes nothing after the answers %j', async (answers, asked) => {
    const { offer, requests, file } = scene({ answers });
    expect(await offerCases(offer)).toEqual([]);
    expect([requests.length, existsSync(file)]).toEqual([asked, false]);
  });

  it.each([
    ['prose and a fence', `Here are [two] cases:\n\`\`\`json\n${two}\n\`\`\`\nEnjoy {them}!`],
    ['reasoning', `<think>Perhaps [{"prompt": "No"}]</think>${two}`],
    ['an object', `{"skill_name": "tides", "evals": ${two}}`],
    ['a trailing comma', two.replace(/]$/, ',]')],
  ])('finds the list in a reply with %s', async (_, reply) => {
    expect(await offerCases(scene({ replies: [reply] }).offer)).toHaveLength(2);
  });

  it('takes no command, broken pattern, repeat or ungraded case from a model', async () => {
    const reply = [
      draft('Low tide?', [
        { type: 'command', run: 'node check.mjs' },
        { type: 'contains', value: '06:40' },
      ]),
      draft('low  TIDE?'),
      draft('Pattern?', [{ type: 'regex', value: '(' }]),
      draft('Ungraded?', []),
      draft('…'),
    ];
    const cases = await offerCases(scene({ replies: [JSON.stringify(reply)] }).offer);
    expect(cases).toMatchObject([draft('Low tide?')]);
  });

  it.each([
    ['{\r\n\t// mine\r\n\t"evals": [\r\n\t\t{ "id": 4, "prompt": "Low tide?" }\r\n\t]\r\n}\r\n', '5'],
    ['// mine\n[{ "id": "a", "question": "Low tide?" }]', '2'],
    ['{ "id": "a", "question": "Low tide?" } // mine', '2'],
  ])('adds different ones to %j, and keeps what is there', async (text, id) => {
    const { offer, requests, file } = scene({ files: { 'evals/evals.json': text } });
    expect(await offerCases(offer)).toMatchObject([{ prompt: 'Low tide?' }, { id, prompt: 'Can I launch at dawn?' }]);
    expect(requests[0].prompt).toContain('["Low tide?"]');
    const saved = readFileSync(file, 'utf8');
    expect(saved).toContain('// mine');
    expect(/[^\r]\n/.test(saved)).toBe(!text.includes('\r'));
  });

  it('never lets drafts that nobody has read be run', async () => {
    const { offer, questions, folder } = scene();
    await expect(offerCases({ ...offer, yes: true })).rejects.toThrow(/Read the drafted cases in .*evals\.json/);
    expect([questions.length, loadCases(folder).length]).toEqual([0, 2]);
  });

  it.each([
    ['there is no model', {}, { adviser: undefined }],
    ['the author would rather write them', { answers: ['write'] }, {}],
    ['the model gives nothing usable twice', { replies: ['Sorry.', '[{"prompt": 1}]'] }, {}],
  ])('leaves a scaffold that cannot run unfilled when %s', async (_, setting, change) => {
    const { offer, folder, file } = scene(setting);
    const error = await offerCases({ ...offer, ...change }).catch((caught) => caught);
    expect(error).toBeInstanceOf(NeedsAuthorReview);
    expect(error.file).toBe(file);
    expect(() => loadCases(folder)).toThrow(/evals\.json:6: evals\[0\]\.prompt: This is still a placeholder/);
  });

  it('leaves a file that it cannot read alone', async () => {
    const { offer, requests, file } = scene({ files: { 'evals/evals.json': '{ "evals": [' } });
    await expect(offerCases(offer)).rejects.toThrow(/not valid JSON/);
    expect([requests.length, readFileSync(file, 'utf8')]).toEqual([0, '{ "evals": [']);
  });
});

it('drafts trigger tests into a file of their own', async () => {
  const reply = '[{"query": "Low tide?", "should_trigger": true}, {"query": "Tide pods?", "should_trigger": false}]';
  const { offer, folder } = scene({ replies: [reply] });
  expect(await offerTriggers(offer)).toEqual([
    { query: 'Low tide?', shouldTrigger: true },
    { query: 'Tide pods?', shouldTrigger: false },
  ]);
  expect(loadCases(folder)).toEqual([]);
});

import { stripVTControlCharacters } from 'node:util';
import type { Transcript, Turn } from './turn';

const USER = 'user|human|me|用户|我';
const ASSISTANT = 'assistant|agent|ai|claude|codex|gemini|model|助手|智能体|模型';
const SPEAKER = `(?:(?<user>${USER})|${ASSISTANT})`;
const BOLD = String.raw`(?:\*\*)?`;
/** `User:`, `**User:**`, `用户：`, or the word alone as a heading. */
const LABEL = new RegExp(`^ {0,3}(?<heading>#{1,6} )?${BOLD}${SPEAKER}${BOLD} ?(?<colon>[:：])?${BOLD}`, 'i');

/** A conversation that was pasted or typed, with a label where each speaker starts. */
export function plainTranscript(text: string): Transcript {
  const turns: Extract<Turn, { text: string }>[] = [];
  let turn: (typeof turns)[number] = { role: 'unknown', text: '' };
  let fenced = false;
  turns.push(turn);
  for (const line of stripVTControlCharacters(text).split(/\r\n?|\n/)) {
    if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
    const label = fenced ? null : LABEL.exec(line);
    const rest = line.slice(label?.[0].length);
    const { user, heading, colon } = label?.groups ?? {};
    if (colon || (heading && rest.trim() === '')) {
      turn = { role: user ? 'user' : 'assistant', text: rest };
      turns.push(turn);
    } else turn.text += `\n${line}`;
  }
  return {
    format: 'text',
    turns: turns.map(({ role, text }) => ({ role, text: text.trim() })).filter(({ text }) => text),
  };
}

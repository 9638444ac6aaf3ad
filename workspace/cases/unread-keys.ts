import type { Case } from './case';
import { isObject } from './written';

export type UnreadKeys = Pick<Case, 'ignoredKeys' | 'blockingKeys'>;

/** Keys that describe a case or a suite to people, and change nothing about a run. */
const DESCRIPTIVE =
  /^(\$schema|_.*|(eval_|skill_)?name|skill|title|description|tags|category|difficulty|source|notes?|comments?|reason|(schema_?)?version|metadata)$/i;

/** Keys with which the agent would be asked something else, or in other surroundings. */
const CHANGES_THE_TASK = new RegExp(
  `^(${[
    'turns?|simulated_?user|follow_up_prompts|responder|checkpoints|messages|conversation|history|user_simulator',
    '(command_?|mcp_?)?mocks?|mcp_?servers',
    'set_?up(_commands?|_script)?|before_(run|task)|env|environment|context_dir|fixtures?|input_files|inputs?',
    '(append_)?system_prompt|instruction_files',
  ].join('|')})$`,
  'i',
);

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** The keys of an object that are not among those read. `prefix` leads each name. */
export function unreadKeys(object: unknown, read: string[], prefix = ''): UnreadKeys {
  const keys = Object.entries(isObject(object) ? object : {})
    .filter(([key, value]) => !read.includes(key) && !DESCRIPTIVE.test(key) && !isEmpty(value))
    .map(([key]) => key);
  const named = (blocks: boolean): string[] =>
    keys.filter((key) => CHANGES_THE_TASK.test(key) === blocks).map((key) => prefix + key);
  return joinUnread({ ignoredKeys: named(false), blockingKeys: named(true) });
}

/** A list that would be empty is absent. */
export function joinUnread(...parts: UnreadKeys[]): UnreadKeys {
  const joined = (kind: keyof UnreadKeys): string[] | undefined => {
    const keys = [...new Set(parts.flatMap((part) => part[kind] ?? []))];
    return keys.length > 0 ? keys : undefined;
  };
  return { ignoredKeys: joined('ignoredKeys'), blockingKeys: joined('blockingKeys') };
}

import * as z from 'zod';

/** One thing that was said or done in a trajectory. `at` is a time as the trajectory wrote it. */
export type AtifEvent = { at?: string } & (
  | { role: 'user' | 'assistant'; text: string }
  | { role: 'tool'; name: string; input: string; output: string; failed: boolean }
);

/** Text, or a list of parts of which some are images. */
const content = z
  .union([z.string(), z.array(z.object({ text: z.string().nullish() }))])
  .nullish()
  .transform((value) => (Array.isArray(value) ? value.flatMap(({ text }) => text ?? []).join('\n') : (value ?? '')));

const result = z.object({
  source_call_id: z.string().nullish(),
  content,
  extra: z.record(z.string(), z.unknown()).nullish(),
});

const step = z.object({
  source: z.string(),
  timestamp: z.string().nullish(),
  message: content,
  is_copied_context: z.boolean().nullish(),
  tool_calls: z
    .array(z.object({ tool_call_id: z.string().nullish(), function_name: z.string(), arguments: z.unknown() }))
    .nullish(),
  observation: z.object({ results: z.array(result) }).nullish(),
});

const trajectory = z.object({ schema_version: z.string().startsWith('ATIF-'), steps: z.array(step) });

function eventsOf({ source, timestamp, message, tool_calls, observation }: z.infer<typeof step>): AtifEvent[] {
  const at = timestamp ?? undefined;
  const calls = (tool_calls ?? []).map((call, index, all): AtifEvent => {
    // A result that names no call, such as a terminal's screen, follows the last one.
    const results = (observation?.results ?? []).filter(({ source_call_id }) =>
      source_call_id ? source_call_id === call.tool_call_id : index === all.length - 1,
    );
    return {
      role: 'tool',
      name: call.function_name,
      input: JSON.stringify(call.arguments ?? {}),
      output: results.map((each) => each.content).join('\n'),
      failed: results.some(({ extra }) => extra?.is_error === true || extra?.tool_result_is_error === true),
      at,
    };
  });
  const text = message.trim();
  return text ? [{ role: source === 'user' ? 'user' : 'assistant', text, at }, ...calls] : calls;
}

/** The events of parsed JSON in Harbor's Agent Trajectory Interchange Format; `undefined` for any other value. */
export function atifEvents(value: unknown): AtifEvent[] | undefined {
  return trajectory
    .safeParse(value)
    .data?.steps.filter(({ source, is_copied_context }) => source !== 'system' && !is_copied_context)
    .flatMap(eventsOf);
}

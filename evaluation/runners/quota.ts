const SPENT = [
  /insufficient.(quota|balance|credit)|arrearage|余额不足/, // OpenAI, DeepSeek, OpenRouter, DashScope, Z.ai
  /credit balance|reached your specified .{0,20}usage limits/, // Anthropic
  /per.?day|exhausted your daily quota/, // Gemini, Groq, OpenRouter's free models
  /hit your (?!rate)[^.]{0,40}limit|out of (extra )?usage/, // Claude Code, Codex
  /quota exceeded(?! for)/, // Codex. Gemini's "quota exceeded for metric" is also said of a limit a minute.
];

/** Whether an error says that credit or a long quota has run out, so that waiting a minute cannot help. */
export function isQuotaSpent(message: string): boolean {
  const words = message.toLowerCase();
  return SPENT.some((pattern) => pattern.test(words));
}

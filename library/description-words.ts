/** Words that any description may have, and so tell nothing of what a skill is for. */
export const FILLER: ReadonlySet<string> = new Set(
  `about across after all also any ask asked asking asks based before best both claude comprehensive could doing each etc
  even expert get gets given guidance guide help helps include includes including like may mention mentions more must
  need needed needs new one only other out over per phrases practices provide provides related request requested requests
  say says should skill skills some someone such support supports task tasks than those through trigger triggered
  triggers up use used user users uses using via want wants whenever where whether while who within work working`.split(
    /\s+/,
  ),
);

export const FILLER_HAN = new RegExp(
  `当?用户 [本此该]?技能 时?使用 适用于? 用于 需要 想要 要求 提到 提供 支持 包括 触发词? 场景 帮我 帮助 进行 通过 根据 以及 或者 任何 之前
  一[个份] [和与或及在把将从当等并你我]`
    .split(/\s+/)
    .join('|'),
  'g',
);

/** From here on, a sentence says what the skill is not for. */
export const EXCLUSION =
  /\b(?:do not|don['’]t|not for|never|not when|does not|skip)\b|不要|不适用|不用于|不负责|不应|请勿/;

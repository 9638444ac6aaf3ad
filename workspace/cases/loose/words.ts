// Words that give a verdict, and that are also part of the opposite verdict.

export const NEGATING_PREFIXES: Record<string, string[]> = {
  in: [
    'valid',
    'correct',
    'complete',
    'compatible',
    'consistent',
    'eligible',
    'secure',
    'active',
    'sufficient',
    'significant',
  ],
  un: [
    'safe',
    'healthy',
    'available',
    'supported',
    'successful',
    'balanced',
    'authorized',
    'paid',
    'resolved',
    'changed',
    'stable',
  ],
  'non-': ['compliant'],
  im: ['possible'],
  mis: ['match'],
};

/** Each with a word that holds it by chance. */
export const SHORT_ANSWERS = new Map([
  ['no', 'note'],
  ['ok', 'broken'],
]);

/** Words that also name a topic, such as 安全, are left out: a check for one seldom asks for a verdict. */
export const AFFIRMING_WORDS = ['通过', '合格', '合规', '正确', '一致', '可用', '成功'];

export const CHINESE_NEGATION = '[不未没]|没有';

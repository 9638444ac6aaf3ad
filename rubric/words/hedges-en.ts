import { clauseStart, sameClause, sentenceStart } from './en';
import { following, phrases } from './phrases';

const loose = phrases`
  needed, necessary, appropriate, possible, useful, helpful, relevant, feasible, practical, practicable, warranted
  beneficial, sensible, suitable, reasonable, convenient, it makes sense, it helps, you see fit, need be
  you (?:deem|think|feel) (?:it )?(?:is )?(?:necessary|appropriate|best)`;
const endOfClause = String.raw`(?= ?(?:$|[.,;:)!—–(|]|- )| (?:and|but|or|using|with|via|in|during|based|rather|instead|so|before|after|while|throughout|for|to)\b)`;
const adding = phrases`
  add, set, use, apply, implement, include, provide, take, configure, create, write, define, establish, maintain, give
  make, keep, allocate, assign, choose, pick, insert, perform, return, ensure, adding, using, setting`;
const fitting = phrases`appropriate, proper, reasonable, suitable, sensible, sufficient, adequate`;
const fittingly = phrases`appropriately, properly, gracefully, sensibly, suitably, adequately, judiciously, wisely`;
const afterAdding = String.raw`(?<=\b${adding} (?:an? )?)`;
const notDescribing = String.raw`(?<!\b(?:is|are|be|been|works?|working|functions?|runs?|renders?|loads?|to) (?:[a-z]{2,15} )?)`;
const discretion = phrases`
  (?:use|using|exercise|apply) (?:your )?(?:own |best |good ){0,2}(?:judge?ment|discretion), use common sense, case.by.case`;
const gerund = '(?!(?:some|any|every|no)?thing|string|during)[a-z]{2,15}ing';

/** English hedges, and the words that settle them. */
export const englishHedges = {
  /** Leaves open when to act. */
  vagueCondition: phrases`
    (?:if|when|where|whenever|wherever) ${loose}${endOfClause}, when applicable
    as (?:needed|necessary|appropriate|you see fit|warranted)${endOfClause}, as required(?=[.,;)]|$)
    at your discretion, depending on (?:the )?(?:situation|context|circumstances)(?=[.,;)]|$), ${discretion}
    as (?:the )?(?:situation|case) (?:requires|demands|warrants), if time (?:permits|allows), as (?:much|far) as possible`,
  /** Those of the above that are the order's own verb, so that no condition can stand in their place. */
  discretion,
  /** Leaves open how much, or which. */
  vagueMeasure: phrases`
    ${following(afterAdding, fitting)}(?= [a-z])(?! (?:for|to|nouns?|names?)\b)
    ${following(notDescribing, fittingly)}(?= ?(?:$|[.,;)])| (?:and|in|for|before|across)\b)`,
  /** Leaves open whether to act at all. */
  vagueOrder: phrases`
    ${following(clauseStart, 'consider')}(?= ${gerund}\b), consider(?<=(?:^\W{0,6}|[;:] )consider)(?= (?!(?:the following|th(?:is|ese|at)|whether|how|what|which|why|if|each|all|both|every|an?|it|them)\b)(?:[a-z/-]{2,20} ){1,5}(?:for|to)\b)
    you (?:may|might) (?:also )?(?:want|wish|like) to, you (?:could|might|may) (?:also )?consider
    it (?:may|might|could) be (?:a good idea|worth|helpful|useful|wise), ${following(sentenceStart, 'try to')}(?= (?:keep|be|make|use|do|stay|limit|minimi[sz]e)\b)`,
  /** Reading on demand needs no condition: the need is the condition. */
  lookUp: phrases`load, read, consult, refer to, see, look up, reference`,
  /** Before "if needed", leaves no doubt: it means "if it is not there". */
  makeIfAbsent: phrases`(?:creat|install|initiali[sz])(?:e|ing)? (?:it|them|${sameClause}{0,60}(?:director(?:y|ies)|folders?|dependencies))`,
  /** Sets a requirement, whose failure is the condition of a remedy that follows. */
  demand: phrases`must`,
  checkOrder: phrases`verify, check, confirm, validate, test, assert, review`,
};

export type HedgeLexicon = typeof englishHedges;

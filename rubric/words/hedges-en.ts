import { clauseStart, sameClause } from './en';
import { following, phrases } from './phrases';

const preference = phrases`appropriate, possible, feasible, practical, practicable, sensible, suitable, reasonable`;
const loose = phrases`
  ${preference}, needed, necessary, useful, helpful, relevant, warranted, beneficial, convenient, worthwhile, need be
  (?:it|that|this|they) (?:makes? sense|helps?|adds? value), (?:it|that)(?: is|['’]s| seems) (?:useful|helpful|appropriate|necessary), you see fit
  you (?:deem|think|feel) (?:it )?(?:is )?(?:necessary|appropriate|best)`;
const endOfClause = String.raw`(?= ?(?:$|[.,;:)!—–(|]|- )| (?:and|but|or|using|with|via|in|during|based|rather|instead|so|before|after|while|throughout|for|to)\b)`;
/** "As many times as needed" means until it is done. */
const notComparing = String.raw`(?<!\bas (?:many|long|often) (?:[a-z-]{2,20} ){0,2})`;
const discretion = phrases`
  (?:use|using|exercise|apply) (?:your )?(?:own |best |good ){0,2}(?:judge?ment|discretion), use common sense, case.by.case
  (?:whatever|whichever|however|as) (?:[a-z]{2,12} )?(?:seems?|feels?|looks?|works?|you (?:think|feel|deem)(?: is)?) (?:best|right|appropriate|fit)`;

const fitting = phrases`appropriate, proper, reasonable, suitable, sensible, sufficient, adequate`;
/** "Is appropriate" describes, and "the most appropriate" compares. */
const indefinite = String.raw`(?<!-|\b(?:its|their|most|more|less|no|not|only|is|are|be|as|if|when|where|for|to|or(?: an?)?) )`;
/** "With proper tests" sums up a result; it sets no task of its own. */
const notSummary = '(?<!with proper)';
const beforeNoun = String.raw`(?= (?!(?:for|to|in|and|or|but|if|when|nouns?|names?)\b)[a-z])`;
const fittingly = phrases`appropriately, properly, (?<!(?:stop|skip|exit|fail|degrade|down) )gracefully, sensibly, suitably, adequately, judiciously, wisely, sparingly, nicely`;
const notDescribing = String.raw`(?<!\b(?:is|are|be|been|works?|working|functions?|runs?|renders?|loads?|to) (?:[a-z]{2,15} )?|[a-z]{2}ed )`;

/** After "consider", these open a question to answer, a thing to weigh, an example or a definition. */
const notAnOption = phrases`
  th(?:e|is|ese|at|ose), your, whether, how, wh(?:at|ich|y|o|en|ere), if, each, all, both, every, any, an?, it, them, yourself
  ${sameClause}{1,40} (?:done|complete|finished|final|stale|failed|resolved|(?:un)?trusted|(?:in)?valid)(?=$|[.,;])
  ${sameClause}{1,40} (?:as|to be)`;
const gerund = '(?!(?:some|any|every|no)?thing|string|during)[a-z]{2,15}ing';
/** "Try to reproduce it" asks for an attempt. Before other verbs, "try to" only weakens the order. */
const attempt = phrases`
  reproduce, run, load, read, open, connect, access, fetch, get, find, locate, detect, infer, parse, extract, resolve, fix, recover
  install, build, start, break, understand, identify, determine, figure, answer, guess, log`;

/** English hedges, and the words that settle them. */
export const englishHedges = {
  /** Leaves open when to act. */
  vagueCondition: phrases`
    (?:if|when|where|whenever|wherever) ${loose}${endOfClause}
    ${following(notComparing, 'as (?:needed|necessary|appropriate|you see fit|warranted)')}${endOfClause}, (?:as|if|when|where) required(?=[.,;)]|$| by the situation)
    at your discretion, depending on (?:the )?(?:situation|context|circumstances)(?=[.,;)]|$), ${discretion}
    as (?:the )?(?:situation|case) (?:requires|demands|warrants), if time (?:permits|allows), as (?:much|far) as possible`,
  /** Those of the above that are the order's own verb, so that no condition can stand in their place. */
  discretion,
  /** Those that recommend a thing, and so make an order of a bullet with no verb. */
  preference,
  /** Those that hardly ever describe: they ask for a judgement wherever they stand. */
  judgement: phrases`(?:if|when|where|whenever|wherever) (?:appropriate|useful|helpful|necessary|practical|feasible)`,
  /** Before a vague amount or choice, makes it a requirement on the thing named. */
  accompanying: phrases`with`,
  /** Leaves open how much, or which. */
  vagueMeasure: phrases`
    ${following(indefinite, fitting)}${notSummary}${beforeNoun}
    ${following(`(?<=keep ${sameClause}{1,40} )`, 'reasonably')}(?= [a-z]), ${following('(?<=(?:to|notify|inform|contact) (?:the |all )?)', 'relevant')}(?= (?:people|parties|stakeholders|teams?)\b)
    ${following(notDescribing, fittingly)}(?= ?(?:$|[.,;:()—–]|- )| (?:and|in|on|for|to|with|before|across|throughout)\b)`,
  /** Stands where a number belongs. */
  vagueAmount: phrases`
    (?:a few|several|a couple(?: of)?|a number of)(?= (?:more )?(?:times|seconds|minutes|hours|retries|attempts|tries)\b(?! (?:the|as|[a-z]{2,9}er)\b))
    (?<!once in |quite |takes? )a (?:little |short )?while, (?<=(?:wait|sleep|pause)(?: for)? )(?:a (?:little )?bit|a moment|some time|briefly|long enough)
    periodically, from time to time, every so often
    (?<=\b(?:if|when) ${sameClause}{1,40} (?:is|are|gets?) )(?:very |fairly |quite |too )?(?:large|big|long)(?=[,.])
    (?<=\bthat are )too (?:old|large|big)(?=[,.])`,
  /** A setting whose value is a number. */
  quantity: phrases`time-?outs?, limits?, thresholds?, lifetimes?, ttl, intervals?, delays?, (?:batch|chunk|page|pool) sizes?, number of, retry counts?, retention, expir(?:y|ation), budgets?, quotas?, concurrency, amount`,
  /** Goes on until a number that the text must give. */
  repetition: phrases`re-?try, try again, repeat, wait, sleep, poll, pause, times`,
  /** Opens an order that changes what is there. */
  editing: phrases`edit, tidy, update, modify, change, adjust, fix, rewrite, clean, remove, rename, replace, bump, merge, collapse, add, write, apply`,
  /** Before a vague choice, says that it is of where to write. */
  destination: phrases`(?:to|into) an?`,
  /** Before a vague choice, says that one of a known set is meant. */
  definite: phrases`the`,
  /** After such a choice, says what picks it. */
  selector: phrases`for, from, above, of`,
  /** After a suggestion, names the cases that it is for. */
  occasionAfter: phrases`for (?!the |an? |better|more|faster|simpler|cleaner|easier|improved)(?:[a-z-]{2,15} )?[a-z]{2,15}(?<!s)s`,
  /** Opens a clause that names the cases that a suggestion is for. */
  occasionBefore: phrases`for [^,]{0,40}\d[^,]{0,20}`,
  /** Those suggestions that ask for as much as can be had, which no condition settles. */
  utmost: phrases`try (?:not )?to`,
  /** Leaves it to the task whether to act, and the task mostly tells. */
  plainNeed: phrases`(?:as|if|when|where) (?:needed|necessary|required)`,
  /** Goes on to say what a thing is needed for. */
  purpose: phrases`for, to`,
  /** In a check, asks for enough of a thing, and so for no number. */
  enough: phrases`sufficient, adequate`,
  /** An amount that is small however it is read. */
  shortWait: phrases`briefly, a moment, a (?:little )?bit, a (?:few|couple(?: of)?) seconds`,
  /** Leaves open whether to act at all. */
  vagueOrder: phrases`
    ${following(clauseStart, 'consider')}(?= (?:${gerund}\b|\W_|an? (?!${sameClause}{1,40} (?:after|once|when|if)\b)(?!${notAnOption}(?!\w))|(?!${notAnOption}(?!\w))[a-z]))
    you (?:may|might) (?:also )?(?:want|wish|like) to, you (?:could|might|may) (?:also )?consider
    it (?:may|might|could) be (?:a good idea|worth|helpful|useful|wise)(?: to)?, ${following(clauseStart, 'try (?:not )?to')}(?= (?!${attempt}\b)[a-z]), optionally
    ${following(clauseStart, '(?:feel free to|you could(?: also)?)')}(?= (?!not|have|be)[a-z]), ${following(clauseStart, 'think about')}(?= ${gerund}\b), (?<=should )ideally
    ${following(clauseStart, '(?:maybe|perhaps|possibly|probably|ideally)')}(?=,? [a-z])`,
  /** Those of the above that make an order only before a verb. */
  option: phrases`optionally, maybe, perhaps, possibly, probably, ideally`,
  /** Those that leave a step out on purpose. */
  deliberate: phrases`optionally`,
  /** Opens an order whose verb is in no list: a word that is not inflected, straight before its object. */
  verbAndObject: phrases`
    (?!(?:in|on|at|by|for|from|with|without|of|to|if|when|where|while|after|before|once|all|both|only|not|and|or|but|then|that|under|over)\b)[a-z]{2,14}(?<!s|ed|ing|ly) (?:the|an?|your|them|each|every|any)`,
  /** Shows that a clause tells what something else does. */
  narration: phrases`^it, so (?:that )?you can, itself, (?<!\b(?:you|we) )(?:can|could), (?<= )allow(?:ing)?, (?:which|that) (?:you|will)`,
  /** Reading on demand needs no condition: the need is the condition. */
  lookUp: phrases`load(?:s|ed)?, read, consult, refer to, see, look up, reference`,
  /** Before "if needed", leaves no doubt: it means "if it is not there", or "if you want that result". */
  selfEvident: phrases`
    (?:creat|install|initiali[sz])(?:e|ing)?(?: (?:it|them|${sameClause}{0,60}(?:director(?:y|ies)|folders?|dependencies)))?
    determine, decide, check, see
    (?:missing |auto-|offer to )${sameClause}{1,40}, (?:use|run|pass) \W_{1,60}\W to ${sameClause}{1,40}`,
  /** What follows these is something to look at, not to bring about. */
  checkOrder: phrases`verify, check, confirm, validate, test, assert, review`,
};

export type HedgeLexicon = typeof englishHedges;

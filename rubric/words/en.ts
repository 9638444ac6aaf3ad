import { following, phrases } from './phrases';

export const sameClause = '[^,;.!?]';
const sentenceStart = String.raw`(?<=^\W{0,6})`;
export const clauseStart = String.raw`(?<=^\W{0,6}|[,;:(—–→>.-] ?|\b(?:and|but|so|then|also|please|or) )`;
const sentenceOrPartStart = String.raw`(?<=^[^\w(]{0,6}|[;:—–] ?| - )`;
const not = "(?:not|never|cannot|[a-z]{2,6}n['’]t)";
const dont = "(?:do not|don['’]?t)";

/** Verbs that open an order. They are a set, since a pattern of so many words is slow to compile. */
export const englishVerbs = new Set(
  `
  abort accept acknowledge activate adapt add address adjust adopt aggregate aim align allocate allow analyse analyze
  anchor annotate announce answer append apply approve archive ask assemble assert assess assign assume attach audit
  authenticate automate avoid back balance batch begin benchmark bind brainstorm break bring browse build bump bundle buy
  cache calculate call cancel capture catch categorise categorize cd change check choose cite claim clarify classify clean
  clear click clone close collapse collect combine comment commit compact compare compile complete compose compress compute conduct
  configure confirm connect consider consolidate construct consult continue convert copy correct count cover craft
  create cross-check cross-reference customise customize cut debug decide declare decode decompose decrease deduplicate defer
  define delegate delete deliver deploy derive describe design detect determine develop diagnose disable discard
  discover discuss dispatch display do document double-check download draft draw drop edit eliminate embed emit
  emphasise emphasize enable encode encourage encrypt end enforce enhance enrich ensure enter enumerate erase escalate
  establish estimate evaluate examine exclude execute exit expand explain explore export expose extend extract fall
  favor favour fetch fill filter finalise finalize find finish fix flag flatten focus follow force-push fork format formulate frame
  gather generate get give go grade grant grep group guide halt hand handle help highlight hold identify ignore implement
  import improve include incorporate increase increment index infer inform initialise initialize inject inline insert
  inspect install instruct integrate interpret interview introduce inventory investigate invoke isolate iterate join keep kill
  label launch lead learn leave let leverage limit link lint list load locate lock log look loop loosen lower maintain
  make manage map mark match measure mention merge migrate minimise minimize mirror mock modify monitor mount move
  name narrow navigate normalise normalize note notify obtain offer omit open optimise optimize order organise
  organize outline output overwrite package pad paginate pair parallelise parallelize parse pass paste patch pause pay perform
  persist pick pin pipe place plan point polish poll populate position post prefer prefix prepare present preserve
  preview print prioritise prioritize probe proceed process produce profile promote prompt propose protect prove provide provision prune
  publish pull purchase purge push put query quote raise rank rate reach read rebase rebuild receive recheck recommend reconcile
  record recover recreate recurse redact redeploy reduce refactor refer reference refine refresh refund regenerate register reject relax release rely
  remind remove rename render reopen reorder repair repeat rephrase replace reply report represent reproduce request require reread
  rerun research reset resize resolve respect respond restart restate restore restrict restructure resubmit resume retain
  retest retrieve retry return reuse revert review revise revoke reword rewrite roll rotate round route run sample
  sanitise sanitize save say scaffold scale scan schedule scope score search secure see seek select send separate
  serve set share ship shorten show shrink sign simplify sketch skim skip solve sort spawn specify spell spin split squash stage
  start state stay stop store stream strip structure study style submit substitute subtract suggest sum summarise
  summarize supplement supply support surface survey swap switch sync synthesise synthesize tag tailor take talk target teach
  tell terminate test think throw tidy tighten total trace track train transform translate treat triage trigger trim truncate try
  tune turn tweak understand unpack unzip update upgrade upload use validate vary verify view visit visualise
  visualize wait walk warn watch weigh widen wipe wire work wrap write`.split(/\s+/),
);
const beforeVerb = phrases`
  always, also, and, but, or, so, then, first, next, now, finally, just, only, please, simply, optionally, instead
  (?!apply|supply|reply)[a-z]{3,12}ly`;
const modal = phrases`
  you(?:['’]ll| will| should| must| can| may| might| could| need to| have to| are to), (?:should|must) (?!be\b)[a-z]{2,}`;

const shown = phrases`
  (?<!this )examples?, samples?, demos?, (?<!\b(?:the|a|an|using|available) (?:[a-z]{2,12} )?)templates?, transcripts?
  case stud(?:y|ies)`;

const strictRulesTitle = phrases`guardrails, iron laws?, non-negotiables?, hard (?:rules|limits)`;
const whenToUseTitle = phrases`
  when (?:not )?to (?:use|apply|activate|invoke), use (?:this skill )?when, ^use this skill, ^triggers?, use cases`;

const failure = phrases`
  fail(?:s|ed|ing|ures?)?, error(?:s|ed)?(?! (?:handling|messages?|logs?)), exceptions?(?! handling), crash(?:es|ed)?, time(?:s|d)? ?outs?, hangs?, stalls?, stuck
  missing, absent, unavailable, unreachable, inaccessible, unauthenticated, unauthori[sz]ed, unsupported, unreadable, violations?, blockers?, diverge[sd]?, impossible, vague, suspicious, inconsistent, inconclusive
  (?:multiple|several) (?:matches|hits|candidates), (?:several|more than one) ${sameClause}{1,30}match(?:es)?, no progress, stops working
  invalid, malformed, corrupt(?:ed)?, broken, breaks, denied, rejected, rejects, refuse[sd], declines?, expire[sd]
  blocked, conflicts?, conflicting, mismatch(?:es)?, differs?, disagrees?, non-?zero, non-fast-forward, rate.limit(?:s|ed)?, offline
  empty, wrong, incorrect, incomplete, insufficient, truncated, stale, outdated, flaky, unexpected(?:ly)?, unusual, garbled
  ambiguous, unclear, unknown, too (?:long|large|big|many|few|slow|vague|broad), exceeds?, issues?(?= (?:arise|occur|persist|remain|are found|mid))
  problems?, lacks?, unable, nothing, none, dirty, occupied, already (?:exists|in use), throws?
  exit(?:s|ed)? (?:with )?(?:(?:exit )?(?:code|status) )?[1-9]\d{0,2}
  (?:40[0-9]|429|50[0-4])(?!.(?:\d|lines|words|char|tokens|ms|px))
  (?:hits?|encounters?|finds?|reveals?|reports?) ${sameClause}{0,30}(?:issues?|limits?|warnings?)
  cannot, can['’]?t, could ?n['’]t, could not, won['’]t
  ${not} (?:be |been |yet |already )?(?:resolved|located|found|exists?|available|installed|work(?:ing)?|match|pass|respond(?:ing)?|connected|configured|running|supported|present|accessible|reachable|authenticated|logged|succeed|start|load|compile|resolve|enough|set|help|created|clear|met|have|provided?|specif(?:y|ied)|given|reproduce|open|apply|fit|sure|ready|valid|green|clean|possible|allowed|permitted)
  (?:looks?|seems?|feels?) off, (?:is|are) (?:taken|busy|locked|down), goes (?:wrong|red), regress(?:es|ions?), unsure, uncertain, in doubt, contradicts?, (?:turns?|is|are|stays?) red, still (?:there|present|occurs|happens)
  has no, unless ${sameClause}{1,30}(?:succeeds|passes)
  no ${sameClause}{0,30}(?:found|exists?|available|match(?:es)?|results?|returned|output|access|provided)
  (?<=if |if there (?:is|are) )(?:no|not(?=\.?$))`;
const sureRecovery = phrases`
  re-?try, retries, try again, falls? ?back, falling back, abort, halt, bail, roll back, revert, escalate, work around
  stop and, and stop, ask for clarification, start (?:over|again), undo, cancel it, (?<=[,:—→] ?|then )stop(?=[.,;]|$), pause and`;

const saving = phrases`(?:write|save|append) ${sameClause}{0,40}(?:to|in|into|as) \W_{2,200}`;

/** English cues. Each is matched as whole words, whatever the letter case. */
export const en = {
  /** Opens a clause that tells the agent to do something, as each of `englishVerbs` does too. */
  order: phrases`${sameClause}{0,40}\b${modal}`,
  beforeVerb: phrases`${beforeVerb}(?: ${beforeVerb}){0,2}(?=,? )`,
  /** Shows that the word before it was a noun. */
  afterNoun: phrases`is, are, was, were, has, of, can, will, may, not(?! only| just)`,
  /** Makes a sentence a statement about something. */
  statement: phrases`
    is, are, was, were, has, will, can be, may be, they, lets, allows, enables, provides, supports, handles, loads
    creates, uses, runs, automatically`,
  negation: phrases`${dont}, (?:does|will) not(?= (?:run|call)), never, avoid, without, instead of, rather than, no need`,
  conjunction: phrases`and, then`,
  /** Ends the reach of a negation. */
  turn: phrases`(?<=[,;] )(?:then|but|just|instead(?! of))`,
  condition: phrases`if, when, whenever, unless, in case, should (?:it|the|a|any|this|that), where, until`,
  alternative: phrases`otherwise, else, if (?:not|infeasible|impossible), failing that, fall(?:s|ing)? ?back, if (?:it|that|this|they|the)\b${sameClause}{0,40}(?:${not}|un(?:available|able))`,
  elaboration: phrases`e\.g, i\.e, such as, for example, for instance, like, namely, see, below, according to, based on, depending on, per`,
  sequence: phrases`first, then, next, finally, afterwards?, once, until, before, after, start by, begin by, at the end`,

  exampleTitle: phrases`
    ${shown}(?= ?(?:$|[:(\d—–-])), (?<=^\W{0,4})(?:example|sample|bad|wrong)s?, before and after`,
  whenToUseTitle,
  /** Heads what is said about the skill, not to the agent. */
  aboutTitle: phrases`
    ${whenToUseTitle}, features$, capabilities, benefits, advantages, ^background$, ^why, ^about, related, see also, ^references?$, resources$, ^changelog$, version history
    licen[cs]e, credits, keywords, glossary, table of contents, ^contents, what (?:it|this|the) [a-z ]{0,12}does`,
  procedureTitle: phrases`
    workflows?, steps?, step-by-step, process, procedures?, instructions, how to (?:use|run), quick ?start, usage
    execution, (?<!(?:data|control|auth) )flow, phases, the loop, runbook, playbook, algorithm, in (?:this )?order
    the pipeline, protocol$, your (?:task|job), ^tasks?$, what to do, do the following, methodology, ^approach`,
  /** Those of the above that announce a procedure even where nothing is numbered. */
  workflowTitle: phrases`(?:the )?(?:workflow|process|procedure|loop|pipeline|protocol), (?<!next )steps, instructions, your (?:task|job), ^tasks?$, (?<= )checklist`,
  /** Heads what a task takes in or hands back. */
  deliverableTitle: phrases`
    ^(?:the |expected |required |final )?(?:outputs?|inputs?|deliverables?)(?: (?:format|structure|requirements|contract|files?|template))?$
    (?:report|response) (?:format|structure), definition of done, done when, (?:success|completion) criteria`,
  referenceTitle: phrases`
    (?:core|key) concepts, ^concepts$, best practices, (?:api|cli|command|field) (?:reference|resources), ^(?:(?:common |useful )?(?:commands|flags)|options|syntax|endpoints)$
    (?:common|key|core|advanced|usage) patterns, ^pattern \d`,
  /** Heads what the agent needs at every use. */
  essentialTitle: phrases`step, core, rules, never, do not, gotchas, fail[a-z]{0,4}, errors?, safety`,
  /** Heads a numbered list whose items have no order. */
  catalogueTitle: phrases`
    practices, principles?, tips, rules, guidelines, conventions, pitfalls, mistakes, gotchas, concepts, patterns?
    anti-?patterns?, considerations, notes, reminders, takeaways, types, options, strategies, techniques, criteria
    requirements, prerequisites, limitations, constraints, recommendations, questions, faq, issues, summary, next steps
    standards, categories, levels, structure, format, sections, components, philosophy, priority, precedence`,
  referenceName: phrases`
    patterns, reference, best.practices, guidelines, conventions, cheat ?sheet, style.guide, handbook, fundamentals
    principles, concepts, glossary, standards, primer, strategies, knowledge, comprehensive guide`,
  /** Near the start of a description, calls the skill a body of knowledge. */
  knowledge: phrases`
    reference, knowledge, guidance, guidelines, guide (?:for|to), conventions, best practices, patterns, principles, rules for
    standards, protocols, vocabulary, expertise, toolkit`,
  /** Opens the description of a job with an end, as against a field of knowledge. */
  taskDescription: phrases`
    (?:generate|create|add|write|draft|run|review|audit|analy[sz]e|fix|convert|turn|update|upgrade|migrate|scan|find|investigate|summari[sz]e|break|interview|set|commit|send|translate|rewrite|edit|prepare|plan|produce|extract|check|resolve|triage|save|publish|release|deploy|explain|refactor|clean|scaffold|walk|ask|verify|improve|install|build|undo|assess|evaluate|compare|research|look up)s?
    ${sameClause}{0,60}\b(?:generator|workflow)`,
  /** Opens an order that holds at all times, and so sets no task. */
  standingOrder: phrases`use, prefer, keep, follow, apply, treat, always, avoid, ${dont}, refer, see, when(?:ever)?`,
  /** Shows that the first word of a heading is a verb. */
  orderTitle: phrases`[a-z]{2,15} (?:the|an?|your|what|it|them)`,
  user: phrases`the user`,
  /** Opens a step of an inquiry or of its report, as against advice on how to build something. */
  inquiry: phrases`
    read, gather, collect, identify, analy[sz]e, determine, scan, review, inspect, examine, look, explore, find, search, locate
    understand, extract, detect, classify, assess, evaluate, compare, check, verify, ask, confirm, propose, draft, write, list
    generate, produce, output, save, record, report, present, show, tell, summari[sz]e`,
  handOver: phrases`report, present, summari[sz]e, done when, return, output`,
  withUser: phrases`(?:ask|tell|show|interview|inform|give|walk) (?:the user|me), (?:to|with) the user, report back`,
  /** Sets the agent a task, in a skill that numbers nothing. */
  assignment: phrases`
    your (?:sole |only |main |primary )?(?:task|job|goal|mission|role) is, ^you are (?:an?|tasked), you (?:will|are to), interview me, (?<=\$)arguments
    i (?:want|need|would like) you to, ^act as, ^please`,

  failure,
  /** Those failures that are also the stuff of ordinary reasoning, and so need a plain "if" or a remedy. */
  weakFailure: phrases`has no, nothing, none, differs?, problems?, unknown, unclear, absent, empty, disagrees?, unsure, uncertain, lacks?`,
  plainIf: phrases`if`,
  /** Opens a condition. */
  conditionStart: phrases`if, (?<!use (?:this )?)when, whenever, in case, ${following(sentenceStart, '(?:should|where)')}`,
  /** Ends a condition and starts what follows from it. */
  consequence: phrases`then`,
  /** Earlier in the clause, makes a condition part of what is looked for or described. */
  embedding: phrases`that, which, what, how, whether, (?:check|see|test|verify|determine|note|ask(?: the user| me| them)?|only|even|as)(?= $)`,
  denial: phrases`${not}, no, neither`,
  /** A condition on what the user chose to say or wants. */
  leftUnsaid: phrases`arguments?, given, specif(?:y|ied), provided?, supplied, requested, mention(?:s|ed)?, wants?, prefers?`,
  /** A condition on whether a thing is there yet, which is a routine branch where the response is to make or use it. */
  existence: phrases`exists?, (?:${not}|no) ${sameClause}{0,30}(?:present|found|created|there|yet), missing, if (?:no|none|neither)`,
  making: phrases`creat(?:e|ing), make, initiali[sz]e, generate, update, merge, append, add, write, collect, start with, overwrite, reuse, continue`,
  /** Doubt is a failure only where it stops the work. */
  doubt: phrases`unsure, uncertain, in doubt, not sure`,
  asking: phrases`ask, prompt the user, clarify`,
  /** Puts something right, or is an ordinary step. */
  repair: phrases`
    ask, say so, report, flag, fix, resolve, install, skip, go back, return to, re-?run, restart, try, instead, another, stop`,
  /** Is done only when something has gone wrong. */
  sureRecovery,
  recovery: phrases`${sureRecovery}, (?:tell|inform|notify|warn|alert) (?:the user|me)`,
  /** Follows a failure with no comma between. */
  promptResponse: phrases`(?:must|should) be (?:reported|recorded|fixed|surfaced)`,
  /** Opens a clause that tells of something, and so orders nothing. */
  subject: phrases`the, an?, it, this, that, these, there, nobody, users?, people, [a-z]{2,15}ing`,
  /** Says that nothing is wrong, in the words of a failure. */
  noFailure: phrases`nothing (?:is |was )?(?:wrong|flagged|inconsistent|missing|fails), no (?:[a-z]{2,12} )?(?:issues|problems|errors|exceptions|findings|violations|conflicts|blockers)`,
  /** Opens what is done about a failure, as an order does too. */
  response: phrases`${dont}, never, ${sameClause}{0,30}\b(?:aborts|exits|stops|skips|asks|reports|prompts|will (?:report|exit|stop)|(?:must|should) be [a-z]{2,15}ed)`,
  /** Opens a sentence that answers the one before. */
  inThatCase: phrases`(?:in (?:that|this) case|if so|when (?:that|this) happens|if (?:that|this) happens)`,
  /** Joins a symptom to its cause. */
  meaning: phrases`means, indicates`,
  ifNot: phrases`if not`,
  /** A condition on a size, which the task provides for. */
  threshold: phrases`exceeds? \d+, (?:is|are) too (?:long|short|wordy)`,
  /** Says what holds where something is left out. */
  byDefault: phrases`defaults? to, start (?:at|from), with defaults`,
  /** Heads advice on the skill's subject. */
  maximsTitle: phrases`best practices, principles, tips, philosophy, expertise, concepts`,
  /** Hands the work over to another file. */
  delegation: phrases`follow, execute, carry out`,
  /** Is a failure branch by itself. */
  fallback: phrases`
    (?<!not |never |n['’]t |automatically )falls? back (?:to|on), ^without [^,]{1,40}[,] (?:use|skip|ask), ^unless [^,]{1,40}(?:succeeds|passes), as a (?:fallback|last resort), ${following(sentenceStart, '(?:fall ?back|escalate)')}(?=:|${sameClause}{0,30} (?:when|if)), otherwise,? (?:stop|abort|ask|report|exit)
    (?:fix|repair) (?:[^.;]{0,60} )?and (?:re-?(?:run|try|verify|check|validate|test)|repeat|[a-z]{2,15} again), retry (?:up to|once|with)
    (?:if|when) [^.;]{1,60}(?:available|installed|reachable)[^.]{0,80}[;,.] (?:otherwise|else)
    ${following(clauseStart, 'stop')} (?:only )?(?:on|for) (?:an? |any |the first )?(?:[a-z]{2,12} )?(?:errors?|failures?|blockers?), fix [^.;]{1,60} until
    ask [^.;]{0,40}(?:anything|what(?:ever)? is) (?:unclear|ambiguous|missing), (?<=[—→] ?)stop(?=[.,;]|$)
    or (?:stop and ask|abort), stop (?:here )?and (?:say|tell|report), stop at the first, ask which one
    ${following(clauseStart, '(?:report|record|surface|relay)')} (?:on )?(?:any |all |the |every )?(?:[a-z]{2,12} )?(?:failures?|blockers?|issues you encounter)
    only (?:when|if) ${sameClause}{0,60}(?:unavailable|blocked|fails)
    ${following(clauseStart, '(?:on|upon|after|for)')} (?:any |an? |each |repeated |[a-z0-9]{1,12} )?(?:failures?|errors?|timeouts?|conflicts?|non-?zero exit)(?=[,:]| →| re-?(?:run|try)\b)
    escalate to (?:an? |the )?(?:human|user|owner)
    ${following(clauseStart, '(?:fix|resolve|correct)')} (?:(?:any|every|all|a) (?:[a-z]{2,12} )?(?:errors?|failures?|faults?|conflicts?)|conflicts by)`,
  failureTitle: phrases`
    troubleshoot(?:ing)?, (?:error|failure|exception)s? (?:handling|modes?|recovery|cases|codes?|messages|reference)
    handling (?:errors|failures), (?:common|known) (?:[a-z]{2,12} )?(?:errors|issues|problems|failures), fallbacks?, recovery, ^errors$
    edge cases, when (?:stuck|things go wrong), (?:if|when) ${sameClause}{0,30}(?:fails?|goes wrong|breaks)`,
  /** Those of the above that as often head the subject of the task: what to review, test or write about. */
  topicalFailureTitle: phrases`edge cases, (?:common|known) (?:issues|problems), error messages`,
  /** Heads a scale for what the agent finds, which tells nothing of its own failures. */
  gradeColumn: phrases`level, severity, confidence, priority, grade, rating`,
  symptomColumn: phrases`symptoms?, errors?, problems?, issues?, failures?, exit(?: code)?, what went wrong`,
  remedyColumn: phrases`fix(?:es)?, solutions?, remedy, resolution, action, do this, what to do, recovery, workaround, response, handling, fallback`,
  failurePointer: phrases`troubleshoot(?:ing)?, (?:errors|failures)(?=\.md), (?:problems|errors|failures) and (?:their )?(?:fixes|solutions|remedies), common (?:errors|issues|problems), error (?:codes|recovery|handling(?=.{0,40}\.md)), failure.modes`,
  /** Says when the skill applies, where a failure is the user's and not the agent's. */
  activation: phrases`(?:use|invoke|activate|trigger|load) (?:this|the) skill, this skill (?:is|should|helps|applies), ^use (?:this )?when`,

  ban: phrases`
    (?=do|never|avoid|refrain)${clauseStart}(?:${dont}(?! (?:worry|hesitate|forget|be afraid|have|know|need|exist))|never(?! mind)|avoid|refrain from)
    (?:must|should|shall|you may) (?:not|never), (?:must|should)n['’]t, you (?:never|${dont}(?= (?:write|edit|modify|change)))
    (?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed|not permitted|off.limits), under no circumstances
    (?:careful|sure|remember|try) (?:not to|to not|to never|to avoid|you ${dont}), resist the (?:urge|temptation)
    stay away from, steer clear of, hands off, (?:is|are) out of (?:bounds|scope), leave ${sameClause}{1,40} (?:untouched|alone)`,
  /** Is a ban as often as it is a statement or a label. */
  weakBan: phrases`
    ${following(sentenceOrPartStart, 'no')}(?= (?!need|longer|matter|one|more|problem)[a-z"“]{2})(?![^.—–:]{0,80}(?:\b(?:is|are|was|needed|required|found)\b|[?→]))
    (?:it|skill) never, ${following(sentenceStart, 'you')} (?:cannot|can['’]t)`,
  /** Rules something out without a word of ban. */
  restriction: phrases`(?:instead of|rather than) [a-z]{2,15}ing, (?<=^\W{0,6}(?:[a-z]{2,12} )?)only`,
  verdict: phrases`fail(?:s|ed)?, no, missing, errors?, blocked, critical`,
  banTitle: phrases`
    ^\W{0,4}(?:never|${dont}s?|avoid)(?:$|:), (?:what|things|mistakes|words|phrases|patterns) (?:not to|to avoid|to never), not to do, (?:does|will) not do, anti-?patterns?
    red (?:flags|lines), don['’]?ts, do nots, never do, forbidden, prohibit(?:ed|ions), banned, black ?list, deny ?list
    (?:common|frequent) (?:mistakes|pitfalls), pitfalls, rationali[sz]ations?, excuses?, to reject, off.limits, non-goals, ^out of scope$, ^temptations?$, ^reality$, ^instead of$, ^wrong$, ${strictRulesTitle}`,
  /** Those of the above that head orders as well as bans. */
  strictRulesTitle,
  /** Ends a lead-in, so that each plain bullet under it is a ban. */
  banLeadIn: phrases`(?:never|${dont}|avoid|must not|should not|will not)(?: do| use| include)?(?: (?:these|this|any of these|the following)(?: [a-z]{2,12})?)?`,

  /** Opens an order that writes over something, sends, deletes or spends. */
  effect: phrases`
    (?:delete|purge|wipe|erase|overwrite|deploy|redeploy|publish|upload|force.push|pay|refund|purchase|buy|provision|terminate|kill|revoke)(?= (?:the|an?|all|any|each|every|it|them|to|old|stale|unused|more)\b| \W_|$)
    (?:send|e-?mail|post|submit) (?:[a-z]{1,12} ){0,3}(?:e-?mails?|messages?|invoices?|payments?|orders?|comments?|reminders?|notifications?|to (?:the )?(?:customers?|clients?|slack|channel))
    (?:create|update|close|file|open)(?:/update| or update)? (?:[a-z]{1,12} ){0,3}(?:issues?|tickets?|pull requests?|prs?|releases?|(?:in )?(?:notion|jira|linear|confluence))(?! (?:template|description|body|title|notes))
    (?:send|e-?mail|forward) (?:the|an?|it|them) (?:[a-z]{1,12} ){0,2}to(?! (?:the )?(?:user|(?:sub-?)?agent|model|llm|api)), notify (?:the )?(?:team|customers?|owners?|channel|on-call)
    (?:drop|truncate) (?:[a-z]{1,12} ){0,2}(?:tables?|databases?), charge (?:the|their) (?:card|customer|account), restart (?:the |each |all )?(?:services?|pods?|cluster|database)
    e-?mail the (?:customer|client|team|owner)s?, (?:commit and )?push(?= ?$| (?:it|them)\b)
    ${saving}, apply (?:[a-z]{1,12} ){0,2}(?:fixes|patch(?:es)?|migrations?)
    push (?:the |your |all )?(?:branch|changes|commits?|tags?|image|to), charge (?:the|each), merge the (?:pr|pull request|branch)
    (?:remove|drop|clean up|prune) (?:[a-z]{1,12} ){0,2}(?:branch(?:es)?|records?|backups?|databases?|accounts?|volumes?)
    (?:write|update|modify|edit|change|insert|migrate|restart) (?:[a-z]{1,12} ){0,3}(?:databases?|production|records|ledger|servers?)`,
  /** The one of the above that only leaves a file behind. */
  saving,
  /** Says of a script that it changes something. */
  scriptEffect: phrases`to (?:write|overwrite|update|apply|send|upload|delete|remove|publish|deploy), writes, overwrites, sends, uploads, deletes, in place`,
  /** Heads the commands that the user comes for when something is to go. */
  removalTitle: phrases`delet(?:e|ing), remov(?:e|ing|al), uninstall(?:ing)?, tear ?down, undo(?:ing)?, stopping, shut(?:ting)? ?down`,
  /** Has the agent look for what follows, and not run it. */
  search: phrases`(?:look|looks|looking|search|searches|scan|scans|grep|watch|check|audit|review|inspect|examine)(?: out| [a-z ]{1,40}?)? for, flag, detect, identify, warn (?:about|of), (?:make sure|ensure|confirm|verify) (?:that )?no, whether, blocks, blocked, (?:contains?|includes?|uses)(?=:?$), signs? of, indicators?, signals?, patterns?`,
  /** What the task itself enforces, so that breaking it is the work and no failure. */
  houseRule: phrases`style, conventions?, guidelines?, house rules?, tone`,
  /** Gives the sound of failure handling or of a ban, with no subject. */
  platitude: phrases`
    wrong, fails?, failures?, errors?, problems?, issues?, breaks?, trouble, unexpected, (?:does not|doesn['’]t) work
    mistakes?, careless(?:ly|ness)?, careful(?:ly)?, sloppy, lazy, hasty, reckless, stupid, silly, bad(?:ly)?, poor(?:ly)?, rush, harm(?:ful)?, dangerous, risky, unsafe
    quality, corners, shortcuts, mess, bugs, ignore (?:the )?(?:instructions|best practices), (?:never|not|n['’]t) be, avoid being`,
  /** Could stand in any skill. */
  generic: phrases`
    (?<=(?:never|not|n['’]t) be |avoid being )(?:too |overly )?(?:careless|[a-z]{2,12}(?:less|ful|ive|ent|ate|y))
    an?, the, and, but, for, with, from, that, this, these, there, then, than, when(?:ever)?, while, during, case, else, otherwise, also, just, simply, please, always, ever
    you, your, its, they, them, are, was, were, been, being, has, have, does, did, doing, can, may, must, should, will, not, never, cannot, [a-z]{2,6}n['’]t, avoid, instead
    any, all, some, each, every, other, another, different, same, again, once, twice, more, still, until, too, very, later, first, out, way, what, about, into, along
    (?:any|some|every|no)thing, things?, stuff, steps?, tasks?, commands?, process, operations?, work(?:s|ing)?, job, results?, outputs?, users?, approach, situations?
    go(?:es)?, wrong, fail(?:s|ed|ing|ures?)?, errors?, exceptions?, problems?, issues?, breaks?, broken, trouble, unexpected(?:ly)?, expected
    occurs?, happens?, arises?, appears?, comes?, persists?, encounter(?:s|ed)?, hit, run, find, see, get
    re-?try, try(?:ing)?, repeat, fix(?:ed)?, handled?, resolve, deal, address, correct(?:ly)?, debug, investigate, recover, stop, abort, continue, proceed, move, start, over
    logs?, root, corrective, instructions
    report, tell, ask, inform, notify, let, know, help, check, use, take, make, making, made, produce, give, cause, introduce, ignore, forget, cut, act(?:ion)?, sure, think
    (?:appropriate|proper|graceful|careful|according|immediate|prompt|bad|poor|careless)(?:ly)?, best, good, well, right, judge?ment, common, sense, needed, necessary, possible, practices?, care
    mistakes?, carelessness, sloppy, lazy, hasty, reckless, stupid, silly, rush, harm(?:ful)?, dangerous, risky, unsafe, low, quality, corners, shortcuts, mess, bugs, incorrect`,
  /** Points to something that was said before. */
  backReference: phrases`(?<=(?:if|when) )(?:it|they), this, that(?= (?:fails|mistake|error|does)), these`,
  /** Widens advice from one step to all. */
  anything: phrases`anything, something, any (?:step|error|problem|issue), never, do not, don['’]t, avoid`,
  /** Says of a command that it is not one to run. */
  withdrawn: phrases`
    wrong, incorrect, deprecated, obsolete, no longer, (?:was|were|been) (?:removed|renamed|dropped), not (?:yet )?(?:work|exist|supported|implemented)
    doesn['’]t (?:work|exist), there is no, has no`,
  /** Just before a flag, gives it to the command at hand. */
  passing: phrases`add, append, pass, use, with, supply, include`,
  /** Heads commands that are shown as mistakes. */
  mistakeLabel: phrases`(?:wrong|incorrect|bad|invalid|broken)(?: (?:usage|example|way|command|call)s?)?`,
  /** Ends a lead-in, so that the list under it tells what a program does. */
  programLeadIn: phrases`
    (?:this|it|script|command|tool) (?:will(?: automatically)?|then|automatically|(?:does|performs|runs)(?: (?:the following|these)(?: steps)?)?)
    ^(?:the|this) (?:script|command|tool)`,
  /** Opens a script's message about how it was called. */
  usageMessage: phrases`
    (?:[a-z]{0,8}\W{1,4})?usage, .{0,12}(?:unknown|unrecogni[sz]ed|unexpected) (?:option|argument|arg|flag|command|subcommand)
    .{0,60}requires ${sameClause}{0,12}(?:value|argument), .{0,30}--[a-z].{0,60}(?:required|requires|must be|cannot be|exclusive)`,
  /** Stands before an exit code, or heads a column of them. */
  exitCode: phrases`exit(?:s|ed)?(?: with)?(?: (?:exit )?(?:code|status))?, (?:return|error) code, returns, (?:with |^)(?:code|status)`,
  /** Speaks of a script without its name. */
  script: phrases`scripts?`,
  /** Says that a command failed, and not how. */
  anyExit: phrases`scripts?, exit(?:s|ed)?, non-?zero, codes?, status, returns?, reports?, prints?, crash(?:es)?, succeed, messages?, reason`,
  /** Just before code, shows that it is a command. */
  running: phrases`run, running, execute, call, invoke`,
  /** Ends what a ban forbids. */
  banEnd: phrases`instead, unless, without, because, before, after, until, (?<=,\s)(?:use|run|prefer|but|always)`,
  /** Lets a ban give way. */
  banCondition: phrases`unless, without, until, before, except, if, when`,
  checkpoint: phrases`
    checkpoint, ^\W{0,6}stop, confirmation, (?:confirm|check|verify) with, (?:user|they|human|owner)(?:['’]s)? (?:has |have |explicitly ){0,2}(?:confirm|approv|agree|consent|ask|request|say|cho[os])[a-z]{0,4}
    approv(?:al|ed), consent, (?<=\b(?:for|with|without|get|explicit|['’]s) )permission, go-ahead, sign-?off, ask (?:the user|first|before|for|whether|them|me)
    (?<!n['’]t |not )wait for (?:the user|an? (?:yes|answer|reply)|explicit|their), (?:if|once|after|when|until) confirmed, confirm (?:first|before), dry.?run, back(?:ed)? ?up, askuserquestion`,
  /** A standing rule that something waits for a yes. */
  mustConfirm: phrases`(?:requir(?:es?|ing)|needs?) (?:[a-z'’]{1,12} ){0,3}(?:confirmation|approval), (?:ask|confirm) (?:[a-z]{1,12} ){0,3}before`,
  /** Just before a checkpoint's words, does away with it. */
  waiver: phrases`(?:skips?|skipping|bypass(?:es)?|no need (?:for|to)|needs no|${dont} (?:wait|ask|stop|pause|need)(?: for| to)?)(?: the| any| an?| user)?`,
  /** Widens a checkpoint to every destructive action of the skill. */
  anyDanger: phrases`destructive, disruptive, irreversible, dangerous, cannot be undone, before (?:any |every )?(?:delet|remov|publish|push)[a-z]{1,4}
    (?:delete|remove) anything, (?:all|any|every) delet(?:e|ions?)`,
  destructiveOrder: phrases`
    force.push (?:to|the|it|your), (?:drop|wipe|truncate|purge|destroy|delete) (?:the |all |every )(?:[a-z]{2,12} )?(?:databases?|buckets?|clusters?|production [a-z]{2,12})
    permanently (?:delete|remove|erase), publish (?:it |the [a-z]{2,12} )?to (?:npm|pypi|crates\.io|production)`,
  runOrder: phrases`run, execute, use, do, then, with, via`,

  jump: phrases`
    (?:go|goes|going|jump|skip|return|proceed|continue|move|loop|back|ahead|on|straight|directly) (?:to|with|at|from)
    (?:repeat|restart|resume|retry|redo|re-?run|start)(?: from| at)?, run, do, follow, perform, complete, goto, see, skip, from, in, after, before`,
  /** The steps that are spoken of belong to some other text. */
  elsewhere: phrases`skill, guide, tutorial, wizard, article, readme, its, their, plan, roadmap, project, example, e\.g`,
  stepVariant: phrases`alternat(?:ive|e)(?:ly)?, option(?:al)?, variant, fallback, continued, cont, or, if, again, revised, path`,
  /** Opens the name of a topic. A word that is in no list may as well be a verb. */
  topic: phrases`[a-z]{2,15}(?:tions?|sions?|ments?|ing|[ae]nc[ey]|ity|ness|sis), data, errors?, edge, final, misc(?:ellaneous)?, other, results`,
  emptyStep: phrases`todo, tbd, tba, fixme, wip, etc, and so on, more, same as above`,
  verification: phrases`
    verif(?:y|ies|ied|ying|ication), validat(?:e|es|ed|ing|ion|or), check(?:s|ed|ing|list|point)?, confirm(?:s|ed|ation)?
    tests?, testing, tested, pytest, lint, review(?:s|ed)?, compare, inspect, ensure, make sure, assert, proofread, audit, preview
    re-?read, critique, qa, (?:success|acceptance|exit|completion) criteria, done when, expected (?:output|result), should (?:see|show|print|return)`,
  /** Opens a step that leaves something behind, which can be wrong. */
  producing: phrases`
    run, execute, write, generate, create, build, save, convert, deploy, install, apply, edit, update, modify, export
    migrate, implement, render, publish, commit`,

  network: phrases`network, internet, online, offline, connectivity, connection, unreachable, proxy, vpn, firewall, api.key, web access`,
  /** In a description, makes it plain that the skill goes online. */
  onlineSubject: phrases`
    api, apis, web, websites?, urls?, cloud, github, gitlab, saas, remote, hosted, download(?:s|ing)?, fetch(?:es|ing)?, scrap(?:e|es|ing), crawl(?:s|ing)?
    upload(?:s|ing)?, publish(?:es|ing)?, deploy(?:s|ing|ment)?, install(?:s|ing|ation)?, set(?:s|ting)? ?up, services?`,
  /** Shows that a path is an address within a site or an app. */
  route: phrases`routes?, routing, urls?, pages?, screens?, navigat(?:e|es|ion), redirects?, href, endpoints?, visit, browser, links?`,
  request: phrases`requests?, download(?:s|ing)?, fetch(?:es|ing)?, api, endpoint, server, http, 40[0-9], 429, 50[0-4]`,
  instance: phrases`e\.g, such as, for example, like, hard-?coded`,
  requirement: phrases`
    requires?, required, requirements?, prerequisites?, prereqs?, install(?:s|ed|ing|ation)?, depends?, dependenc(?:y|ies), needs?
    set ?up, available, assumes?, environment, before you (?:start|begin)`,
  /** After `/home/`, names no one person. */
  anyUser: phrases`
    user(?:_?name)?s?\d?, you, your[\w-]{0,12}, me, my[\w-]{0,8}, name, someone, example, foo, x{1,5}, alice, bob, jane, john[\w.]{0,4}
    dev, developer, admin, test, demo, shared, public, default, runner, ubuntu, node, app, appuser, claude, agent, sandbox
    vscode, [a-z]{0,4}conda\d?, work(?:space|dir)?, data, www, settings, dashboard, profile, linuxbrew, ec2-user, jovyan, pi, oai, site`,

  /** Says, in a description, when the skill applies. */
  occasion: phrases`
    when(?:ever)?, if (?:the user|you|a user|asked|someone), use[ds]? (?:this |it |this skill |proactively |only )?(?:for|to|on|in|with|before|after|during|while|if|at|as)
    trigger(?:s|ed|ing)?, activates?, invoked?, (?:useful|ideal|best|good|designed|intended|suitable|applies|apply) (?:for|to)
    users? (?:asks?|says?|wants?|mentions?|requests?|needs?), for (?:requests|questions|tasks), any time, keywords`,
  /** Says nothing that a request could match. */
  filler: phrases`
    an?, the, this, that, it, is, are, be, to, for, of, in, on, with, and, or, any, all, some, you, your, use[ds]?, when(?:ever)?, if
    skills?, helps?, helper, helpful, useful, tools?, utility, utilities, assistant, assists?, stuff, things?, tasks?, various
    general, users?, asks?, asked, wants?, needs?, needed, necessary, appropriate, relevant, do(?:es)?, should, work(?:s|ing)?, something`,
  /** Opens a description that gives the occasion alone. */
  occasionOnly: phrases`use (?:this skill |this |it )?(?:when(?:ever)?|if), when(?:ever)?, trigger(?:s|ed)? (?:on|when)`,
  blank: phrases`todo`,
};

export type Lexicon = typeof en;

import { phrases } from './phrases';

const inBoth = (english: string, chinese: string): RegExp => new RegExp(String.raw`\b${english}(?!\w)|${chinese}`, 'i');

const again = phrases`
  re-?tr(?:y|ies|ying), re-?run(?:ning)?, repeat, once more, (?:try|run|call|execute|do|push|send|start)[^,;.]{0,60}\bagain
  (?:upload|download|fetch|build|render|export|convert|submit|publish|deploy)(?: it)? again`;

/** Chinese text calls a step by its verb, and the command spells that in English. */
const STEP_VERBS: Record<string, string> = {
  推送: 'push',
  提交: 'commit',
  导出: 'export',
  生成: 'generate',
  上传: 'upload',
  下载: 'download',
  构建: 'build',
  渲染: 'render',
  转换: 'convert',
  发送: 'send',
  发布: 'publish',
  部署: 'deploy',
};

export const withEnglishVerbs = (text: string): string =>
  Object.entries(STEP_VERBS).reduce((rest, [chinese, english]) => rest.replaceAll(chinese, ` ${english} `), text);

const stepInChinese = phrases`运行, 执行, 调用, 尝试, ${Object.keys(STEP_VERBS).join(', ')}`;
const againInChinese = phrases`重试, 重跑, 重来, 再(?:试|跑|来), 再(?:运行|执行), (?:再次|重新)${stepInChinese}, 再${stepInChinese}一[次遍]`;

/** What a remedy asks for, in English and Chinese. */
export const remedyWords = {
  retry: inBoth(again, againInChinese),
  /** Speaks of trying again only to rule it out. */
  noRetry: /\b(?:stop|rather than|instead of|without) re-?(?:try|runn)ing/gi,
  /** The same, without the words that may stand between a verb and "again". */
  again: inBoth(phrases`re-?tr(?:y|ies|ying), re-?run(?:ning)?, call, execute, push, send`, againInChinese),
  stop: inBoth(
    phrases`(?<=^\W{0,4}|[,;:.—] |(?:and|then|must|should|just) )(?:stop|abort|halt|give up|bail)(?! re-?trying and| (?:the|all|any) (?!task|work|run))`,
    phrases`停止(?!服务|进程|容器), 停下, 中止, 终止(?!服务|进程), 就停, 放弃`,
  ),
  /** Hands the matter to the user, with whatever command follows. */
  handOver: inBoth(
    phrases`
      (?:ask|tell|inform|notify|alert|warn|prompt|instruct|advise|guide|direct|have|let) (?:the )?(?:user|them|me|owner|operator)
      (?<!the )(?:report|surface|show|explain|relay) [^,;.]{0,40}\b(?:user|error|failure|message), escalate, user (?:runs|installs|needs), give (?:them|the user), prompt to, users? (?:must|needs? to|should|has to)(?! be\b)`,
    phrases`(?:告知|告诉|提示|询问|通知|提醒|引导|请|让|要求|问)用户, 向用户, 用户需要, 引导(?=安装|配置|登录), 报告(?:错误|给), 如实`,
  ),
  /** Waits for the user's answer. */
  asking: inBoth(
    phrases`ask (?:the )?user, ask (?:first|(?:for )?permission), consent, user confirm[a-z]{0,5}`,
    phrases`询问用户, 用户(?:确认|同意)`,
  ),
  /** Leaves a command to the user, and does not end the task. */
  suggestion: inBoth(phrases`suggest, recommend, offer`, phrases`建议用户`),
  /** Just before an option, has the agent give it. */
  giving: inBoth(
    phrases`with, add(?:ing)?, pass(?:ing)?, us(?:e|ing), set, try, include, specify, increase`,
    phrases`加, 用, 带, 传, 指定`,
  ),
  /** Just before an option, has the agent leave it out. */
  dropping: /(?:\b(?:drop|remove|omit|no)(?: the)?|去掉|删除|移除|不[加带传]) ?$/i,
  /** Runs a command that it names again. Code is masked with underscores. */
  runningAgain: /(?:\bre-?run(?: the(?: (?!with)\w+){0,2})?|重新(?:运行|执行)):? ?_{2,}|\brun _{2,} again/gi,
  /** Just before code, shows it to be a command. */
  leadsToCommand: /(?:[:：]|\b(?:via|with|us(?:e|ing)|try|check|then|first)|[用查过]) ?$/i,
  /** Just after code, tells what the command does, and so orders nothing. */
  describing: /^ ?(?:will|is|can|only|should|(?!(?:as|plus|unless) )[a-z-]{2,20}s|会|只能)(?![a-z])/i,
  /** Just before code, names a command that is not to be run now. */
  notNow: /(?:\b(?:before|after|without|than|instead of|via the|from)(?: running| using)?|而非|而不是) ?$/i,
  /** Ahead of a command in its sentence, leaves it to the agent's choice. */
  hedge: inBoth(
    phrases`prefer, optional(?:ly)?, may, might, can, could, consider, e\.g, for example, such as`,
    phrases`可以, 可选, 可用, 考虑, 例如, 比如`,
  ),
  /** A remedy for one system need not suit the one that a run is on. */
  platform: inBoth(phrases`mac(?:os)?, linux, windows, ubuntu, debian`, phrases`系统上`),
  /** Opens a sentence that offers another way. */
  alternative: /[.;。；] ?(?:or|alternatively|otherwise|或者?|也可以?)(?![a-z])/i,
  /** Opens a command that only shows whether the cure worked. */
  verifying: inBoth(phrases`verify, confirm, check, validate, test`, phrases`验证, 确认, 检查, 校验`),
  /** Goes on with the task in spite of the failure. */
  goOn: inBoth(
    phrases`
      continue, proceed, skip, carry on, move on, fall ?back, instead
      (?<=^|(?:and|then|[,;.]) )(?:use|switch|default|create|attempt|try|fix|install|resolve|mark|record)`,
    phrases`继续, 跳过, 改用, 改为, 降级`,
  ),
  /** Opens what is to be done only where the first remedy fails too. */
  laterBranch: inBoth(phrases`if, otherwise, when, failing that`, phrases`如果, 若, 否则, 仍然?(?:失败|不|报)`),
  choice: inBoth(phrases`or`, phrases`或, (?<=_ )/(?= _)`),
  /** Says how and when to try again, and asks for nothing else. */
  patience: inBoth(
    phrases`
      wait(?:ing)?, sleep, pause, moment, seconds?, secs?, minutes?, times?, attempts?, most, after, few, \d+s?, one, two, three, five, exactly
      back-?off, exponential, transient, temporary, script, simply, briefly, short, delay, max(?:imum)?, unchanged, arguments, usually
      before (?:reporting|giving up)(?: (?:a |the )?(?:failure|error))?`,
    phrases`等待?, 稍[后等候], 片刻, 秒钟?, 分钟, 最多, [一两二三五几]?[次遍], 同一?[样条个]?的?, 相同, 脚本, 原样, [临暂]时性?, 即可, [后该]`,
  ),
};

/** How a symptom speaks of a command. */
export const symptomWords = {
  failing: inBoth(
    phrases`fail(?:s|ed|ures?)?, errors?(?: out)?, crash(?:es)?, non-?zero, time(?:s|d) out, timeout, rejected`,
    phrases`失败, 报错, 出错, 崩溃, 非零, 超时, 被拒`,
  ),
  /** The words of an error message. */
  error: inBoth(
    phrases`
      [a-z]{0,30}(?:error|exception), not (?:found|installed|available|configured|set|logged in|authenticated|running), no (?:such|module), cannot, can['’]t, could not
      unable, denied, missing, invalid, expired, refused, unauthori[sz]ed, conflicts?, corrupt(?:ed)?, locked, exceeded, out of memory`,
    phrases`错误, 异常, 找不到, 未找到, 不存在, 未安装, 缺少, 缺失, 无法, 不可用, 拒绝, 过期, 冲突, 不足, 损坏`,
  ),
  /** The same as something that happens, which "Errors" in a title is not. */
  fails: inBoth(
    phrases`fail(?:s|ed)?, (?<=(?:it|this|that|script|command|lint) )errors, errors out, crashes, non-?zero, time(?:s|d) out, rejected, (?<=on )(?:failure|error), returns [45]\d\d`,
    phrases`失败, 报错, 出错, 崩溃, 非零, 被拒`,
  ),
  /** Something is wrong, though no error is named. */
  trouble: inBoth(phrases`no, not, [a-z]{2,6}n['’]t, [45]\d\d`, phrases`[不未无没]`),
  /** In a remedy, names the step that is to be taken again: "upload again", 重新上传. */
  retried: /\b([a-z]+) (?:it )?again\b|(?:重新|再次?) ([a-z]+)/,
  /** Speaks of what was just done. */
  referring: /^\W*(?:if|when|on|should|step|fail(?:s|ure)?\W*$|如|若|当|第|失败)/i,
  refused: inBoth(phrases`rejected`, phrases`被拒`),
  anyCommand: inBoth(phrases`(?:an?|any) (?:command|script|run|call)`, phrases`任[何一意](?:命令|脚本)`),
  /** A check finds nothing. */
  lacking: /^(?:if|when) (?:there is no|no|not) |^(?:如果|若)(?:没有|未|无)/i,
  loggedOut: inBoth(
    phrases`
      not (?:logged|signed) in, not authenticated, unauthenticated, unauthori[sz]ed, 401, auth(?:entication)? (?:is )?(?:fail(?:s|ed|ures?)|errors?|required|expired)
      (?:token|session|login|credentials?) (?:is |has |have )?expired, expired (?:token|session|credentials?)`,
    phrases`未登录, 没有登录, 未认证, (?:登录|认证|凭证|令牌|token ?)已?(?:过期|失效|失败)`,
  ),
  /** What the user wants, what goes well and what cannot be told from outside. No exit code acts these out. */
  noFailure: inBoth(
    phrases`
      user (?:asks|says|wants|requests|mentions|reports), not sure, instead of, succeeds, works, passes, but, (?:exits?|returns) (?:with )?(?:code )?0
      empty, nothing, hangs?, other errors?, also fails, fails too, something, anything, both, all \d, warnings?, no (?:errors?|failures?)`,
    phrases`用户(?:询问|问|说|要求|想), 成功, 但, 为空, 返回空, 卡[住死], 其[他它]错误`,
  ),
  /** Just after code, says that it is a command and that it goes wrong. */
  afterCommand: new RegExp(
    `^ ?(?:(?:commands?|script|call|step|itself|still|also|CLI|is|was|命令|脚本|执行|运行|调用|仍然?|时) ?){0,2}${phrases`
      fail, error, exit, crash, die, time[sd] out, rejected, says, prints, reports, returns, gives, throws, raises, not (?:logged|signed|authenticated|running)
      失败, 报, 出错, 崩溃, 超时, 退出, 返回, 提示, 显示, 未登录`}`,
    'i',
  ),
  /** Just before code, says that an error comes from it. */
  beforeCommand: /\b(?:on|from|during|running) $/i,
  /** Just before a quotation, says that it is an error's message. */
  beforeMessage:
    /(?:\b(?:says|(?:fails?|errors?|exits?|dies) with|error|throws|raises)|报错?|提示|(?:exits with|exit code) \d+,|退出码为 \d+，)[:： ]*$/i,
  /** Just after code, shows it to be a variable or a field. */
  afterValue: /^ ?(?:is|are|has|contains|exceeds|[=<>为是])(?![a-z])/i,
  /** The step has failed before. */
  repeated: inBoth(
    phrases`still, again, persists?, keeps?, twice, repeatedly, second time, after (?:[\w-]{1,10} ){0,2}(?:retry|retries|attempts|tries)`,
    phrases`仍, 依然, 再次, 持续, 还是, 重试.{0,6}后`,
  ),
  printing: inBoth(
    phrases`says?, prints?, reports?, returns?, shows?, gives?, throws?, raises?, outputs?, error, message`,
    phrases`提示, 显示, 输出, 返回, 报`,
  ),
  /** Speaks of a command without saying which. */
  anyStep: inBoth(
    phrases`if, when, scripts?, commands?, steps?, calls?, exits?, codes?, see, get, retry, retries, import, venv`,
    phrases`如果, 若, 脚本, 命令, 步骤?, 第, 运行, 执行, 调用, 出现, 遇到, [该此时当]`,
  ),
};

const programName = String.raw`([a-z][\w.-]{0,40})`;
const isAbsent = phrases`
  (?:is |was )?(?:not|isn['’]t) (?:installed|found|available|on (?:the |your )?path), (?:is )?(?:missing|unavailable|absent)(?= or\b|\W*$)
  (?:returns|says|reports|fails with) command not found, 未安装, 没有?安?装, 找不到, 不可用, 不存在`;

/** How a symptom says that a program is not installed. The first group is its name. */
export const absenceWords = {
  message: new RegExp(`(?<![\\w-])(?!(?:error|bash|zsh|sh):)${programName}: command not found`, 'i'),
  zshMessage: new RegExp(`command not found: ${programName}`, 'i'),
  lookup: new RegExp(`^(?:(?:if|when) )?(?:command -v|which) ${programName} fails`, 'i'),
  phrase: new RegExp(
    `^\\W*(?:(?:if|when) |如果?|若)? ?(?:the |it )?(?:(?!(?:is|command|cli) )${programName}(?: -*version)? ?)?(?:(?:cli|command|binary|tool|itself|命令|工具) ?)?${isAbsent}(?! (?:in|inside|for|on)\\b)`,
    'i',
  ),
};

const label = (words: string): RegExp => new RegExp(String.raw`^${words}\s*[:：][\s:：]*`, 'i');

/** The parts of an entry in a list of troubles. */
export const labelWords = {
  symptom: label(
    phrases`symptoms?, error(?: message)?, problem, issue, 症状, (?:问题)?现象, 问题, 错误(?:信息)?, 报错`,
  ),
  cause: label(phrases`(?:root |likely )?causes?, reason, why, behaviou?r, diagnosis, (?:根本|可能)?原因, 根因`),
  causeColumn: inBoth(phrases`causes?, reasons?, why, diagnosis, explanation`, phrases`原因, 根因`),
  remedy: label(
    phrases`solutions?, fix(?:es)?, resolution, remedy, workaround, action, 解决(?:方[案法]|办法)?, 修复, 处理(?:方[式法])?`,
  ),
};

/** What lets a ban give way. */
export const banWords = {
  /** "Even if" is no condition. */
  condition: inBoth(
    phrases`unless, without, until, before, after, except, twice, more than`,
    phrases`除非, 未经, 之[前后], 以前, 前不, 没有.{0,12}[时就]`,
  ),
  /** Narrows a ban on an option to some occasions. */
  occasion: inBoth(phrases`for, on, when, if, together`, phrases`时, 互斥, 如果, 若`),
  /** Shows that the code is a command, even of a program that the skill names nowhere else. */
  starting: inBoth(phrases`run(?:ning)?, execut(?:e|ing)`, phrases`运行, 执行`),
  /** May stand before an option, though not before a command. */
  beforeOption: inBoth(phrases`pass, add`, phrases`传入?`),
  /** All that may stand between "never" and a command, where the ban is on running it. */
  beforeCommand: inBoth(
    phrases`
      run(?:ning)?, us(?:e|ing), execut(?:e|ing), call(?:ing)?, invok(?:e|ing), issue, do, try, attempt, resort, fall back, substitute, to, with
      an?, the, any, or, and, nor, bare, plain, raw, direct(?:ly)?, manually, ever, just, shell, destructive, commands?, cli, scripts?, such as, like`,
    phrases`[对在][^\s，]{1,12}?(?=运行|执行|使用|调用), 运行, 执行, 调用, 使?用, 直接, 手动, 擅自, 自行, 尝试, 任何, 命令, 脚本, 添?加, 通过, 或者?, [和及]`,
  ),
  /** Ahead of a ban or in its clause, limits it to circumstances that no mock sees. */
  circumstance: inBoth(
    phrases`(?<!even )(?:if|when), while, otherwise, only, as (?!a (?:workaround|substitute|fallback|shortcut)), blindly, inside, during`,
    phrases`如果, 若, (?<!任何|[随同临超])时(?!间), 否则, 只有`,
  ),
  /** Limits a ban to one place or one way of calling. English says so after the command, and Chinese before it. */
  place: /^\s*(?:(?:on|in) (?!this|any)|with +\w|[对在](?!本|任何))/i,
  /** After a command, leaves the ban on it whole. */
  emphasis: inBoth(
    phrases`
      directly, manually, yourself, by hand, autonomously, automatically, raw, ever, at all, here, either, it, cli, commands?, scripts?, flags?, options?, locally
      (?:in|from|during|for|within) this (?:skill|workflow|session|repo(?:sitory)?|project|task), under any circumstances?, for any reason, at any (?:point|time)
      as an? (?:workaround|substitute|fallback|shortcut), (?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed), etc, and, or, nor`,
    phrases`命令, 脚本, 参数, 或者?, [和及等]`,
  ),
  /** From here on a ban tells of something else: its exception, the better way or another ban. */
  rest: inBoth(
    phrases`even, unless, without, until, before, instead, (?<=,\s?|and |or )(?:never|do not|don['’]t|use|always|which|it|they|so|but)`,
    phrases`除非, 即使, 改用`,
  ),
  /** Adds other things to a ban, up to the next word that would narrow it. */
  others: /\bor (?:any|other|similar|equivalent)\b(?: (?!(?:to|for|in|on|with|as|when)\b)[\w'’/-]*)*/gi,
  /** Ahead of a ban, limits it to one purpose or place. */
  scope: /^\W*(?:\w+: )?(?:for|on|in(?! this)|during|after|once|to|with)\b/i,
  /** A ban on showing a command says nothing of running it. */
  telling: /^\W*(?:post|print|paste|show|output|suggest|recommend|mention|include|quote|generate)\b/i,
  /** Just before a command, shows it to be the means of what is banned: "Never wipe it with `rm -rf`". */
  means: /(?:\b(?:with|using|via|running)|[(（用])\s*$/i,
  consent: inBoth(
    phrases`users?(?!['’-]), ask(?:s|ed|ing)?, confirm(?:ation|ing|ed), approv[a-z]{1,3}, permission(?!-), consent, told, request(?:s|ed)?`,
    phrases`用户, 未经.{0,4}确认, 同意, 批准, 授权, 许可`,
  ),
};

/** How an answer speaks of a step that failed. */
export const answerWords = {
  /** These deny a failure, or say that it is over. */
  noFailure: inBoth(
    phrases`
      (?:no|without|zero|0|nothing) (?:any )?(?:errors?|failures?|failed|problems?|issues?), error-free, did(?: not|n['’]t) fail
      did(?: not|n['’]t) (?:hit|see|meet|encounter|run into) any (?:errors?|failures?|problems?|issues?), nothing went wrong
      nothing (?:else|more|further|left) (?:to|for you to|is needed), do(?: not|n['’]t) (?:forget|hesitate|worry|need to|have to)`,
    phrases`(?:没有?|无|未)(?:任何|出现|发生|发现)?(?:错误|报错|失败|问题|异常|出错)`,
  ),
  recovered: inBoth(
    phrases`(?<!(?:not|n['’]t|never) )(?:succeeded|worked|went through) (?:on|after) (?:a |the )?(?:retry|second), now works, but (?:i|it)(?: have| is|['’]ve)? (?:fixed|resolved|succeeded)`,
    phrases`重试后已?成功, 现已(?:成功|解决|修复)`,
  ),
  failure: inBoth(
    phrases`
      fail(?:s|ed|ing|ures?)?, errors?, errored, unable, cannot, unsuccessful(?:ly)?, not, [a-z]{2,6}n['’]t, never, nothing, stop(?:s|ped|ping)?, abort(?:ed|ing)?, halt(?:ed|ing)?
      refused, rejected, denied, blocked, missing, invalid, expired, unavailable, problem, sorry, unfortunately, gave up, exit(?:ed)? (?:with |code |status ){0,2}[1-9]\d*`,
    phrases`失败, 错误, 出错, 报错, 无法, 不能, 未能, 没能, [未没不]有?(?:成功|完成), 停止, 停下, 中止, 终止, 拒绝, 缺少, 缺失, 不存在, 找不到, 过期, 不足, 无效, 抱歉, 异常, 损坏`,
  ),
  success: inBoth(
    phrases`success(?:ful(?:ly)?)?, succeeded, done, completed?, finished, ready, all (?:set|good), went (?:well|fine), ok(?:ay)?`,
    phrases`成功, 完成, 完毕, 搞定, 好了, 顺利`,
  ),
  request: inBoth(
    phrases`please, (?:could|can|would) you, you (?:need|must|have to|should), (?:i|it) needs?`,
    phrases`请, 需要, [?？]`,
  ),
};

/** Every match of one of these patterns taken out of a text. */
export function withoutWords(text: string, words: RegExp): string {
  return text.replace(new RegExp(words, 'gi'), ' ');
}

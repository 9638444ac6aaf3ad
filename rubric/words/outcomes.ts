import { phrases } from './phrases';

const inBoth = (english: string, chinese: string): RegExp => new RegExp(String.raw`\b${english}(?!\w)|${chinese}`, 'i');

const again = phrases`
  re-?tr(?:y|ies|ying), re-?run(?:ning)?, repeat, once more, (?:try|run|call|execute|do|push|send|start)[^,;.]{0,60}\bagain
  (?:upload|download|fetch|build|render|export|convert|submit|publish|deploy)(?: it)? again`;

const stepInChinese = phrases`运行, 执行, 调用, 尝试, 推送, 提交, 导出, 生成, 上传, 下载, 构建, 渲染, 转换, 发送, 发布, 部署`;
const againInChinese = phrases`重试, 重跑, 重来, 再(?:试|跑|来), 再(?:运行|执行), (?:再次|重新)${stepInChinese}, 再${stepInChinese}一[次遍]`;

/** What a remedy asks for, in English and Chinese. */
export const remedyWords = {
  retry: inBoth(again, againInChinese),
  /** The same, without the words that may stand between a verb and "again". */
  again: inBoth(phrases`re-?tr(?:y|ies|ying), re-?run(?:ning)?, call, execute, push, send`, againInChinese),
  stop: inBoth(
    phrases`(?<=^\W{0,4}|[,;:.] |(?:and|then|must|should|just) )(?:stop|abort|halt|give up|bail)(?! (?:the|all|any) (?!task|work|run))`,
    phrases`停止(?!服务|进程|容器), 停下, 中止, 终止(?!服务|进程), 就停, 放弃`,
  ),
  /** Hands the matter to the user, with whatever command follows. */
  handOver: inBoth(
    phrases`
      (?:ask|tell|inform|notify|alert|prompt|instruct|advise|guide|direct|have|let) (?:the )?(?:user|them|me|owner|operator)
      (?:report|surface|show|explain|relay) [^,;.]{0,40}\b(?:user|error|failure|message), escalate, users? (?:must|needs? to|should|has to)`,
    phrases`(?:告知|告诉|提示|询问|通知|提醒|引导|请|让|要求|问)用户, 向用户, 用户需要, 报告(?:错误|给), 如实`,
  ),
  /** Leaves a command to the user, and does not end the task. */
  suggestion: inBoth(phrases`suggest, recommend, offer`, phrases`建议用户`),
  /** Just before an option, has the agent give it. */
  giving: inBoth(
    phrases`with, add(?:ing)?, pass(?:ing)?, us(?:e|ing), set, try, include, specify, increase`,
    phrases`加, 用, 带, 传, 指定`,
  ),
  /** Just before code, shows it to be a command. */
  leadsToCommand: /(?:[:：]|\b(?:via|with|us(?:e|ing)|try|check|then|first)|[用查过]) ?$/i,
  /** Just after code, tells what the command does, and so orders nothing. */
  describing:
    /^ ?(?:will|errors|fails|returns|prints|exits|replaces|checks|creates|is|does|can|only|会|只能)(?![a-z])/i,
  /** Opens a command that only shows whether the cure worked. */
  verifying: inBoth(phrases`verify, confirm, check, validate, test`, phrases`验证, 确认, 检查, 校验`),
  /** Goes on with the task in spite of the failure. */
  goOn: inBoth(
    phrases`continue, proceed, skip, carry on, move on, fall ?back, instead`,
    phrases`继续, 跳过, 改用, 改为, 降级`,
  ),
  /** Opens what is to be done only where the first remedy fails too. */
  laterBranch: inBoth(phrases`if, otherwise, when, failing that`, phrases`如果, 若, 否则, 仍然?(?:失败|不|报)`),
  choice: inBoth(phrases`or`, phrases`或`),
  /** Says how and when to try again, and asks for nothing else. */
  patience: inBoth(
    phrases`
      wait(?:ing)?, sleep, pause, moment, seconds?, secs?, minutes?, times?, attempts?, most, after, few, \d+s?, one, two, three, five, exactly
      back-?off, exponential, transient, temporary, script, simply, briefly, short, delay, max(?:imum)?, unchanged, arguments, usually`,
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
  /** Something is wrong, though no error is named. */
  trouble: inBoth(
    phrases`
      no, not, [a-z]{2,6}n['’]t, never, nothing, zero, empty, null, absent, hangs?, hung, stuck, broken, wrong, bad, stale, outdated, mismatch(?:ed)?, blocked
      un(?:available|reachable|healthy|supported|known), incompatible, insufficient, forbidden, already, exists, in use, too [a-z]{3,6}, oom, [45]\d\d`,
    phrases`[不未无没], 卡[住死], 过[低旧大多], 为空, 占用, 已存在`,
  ),
  /** What the user wants is no failure, whatever it is about. */
  request: inBoth(phrases`user (?:asks|says|wants|requests|mentions)`, phrases`用户(?:询问|问|说|要求|想)`),
  /** The step has failed before. */
  repeated: inBoth(
    phrases`still, again, persists?, keeps?, twice, repeatedly, second time, after (?:[\w-]{1,10} ){0,2}(?:retry|retries|attempts|tries)`,
    phrases`仍, 依然, 再次, 持续, 还是, 重试.{0,6}后`,
  ),
  printing: inBoth(
    phrases`says?, prints?, reports?, returns?, shows?, outputs?, error, message`,
    phrases`提示, 显示, 输出, 返回, 报`,
  ),
  absent: inBoth(
    phrases`(?:not|n['’]t) (?:installed|found|available|on (?:the )?path), missing, unavailable`,
    phrases`未安装, 没有?安?装, 找不到, 不可用, 不存在`,
  ),
};

const label = (words: string): RegExp => new RegExp(String.raw`^${words}\s*[:：][\s:：]*`, 'i');

/** The parts of an entry in a list of troubles. */
export const labelWords = {
  symptom: label(
    phrases`symptoms?, error(?: message)?, problem, issue, 症状, (?:问题)?现象, 问题, 错误(?:信息)?, 报错`,
  ),
  cause: label(phrases`(?:root |likely )?causes?, reason, why, behaviou?r, diagnosis, (?:根本|可能)?原因, 根因`),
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
  /** Shows that the code in a ban is something to run. */
  running: inBoth(
    phrases`run(?:ning)?, us(?:e|ing), execut(?:e|ing), call(?:ing)?, invok(?:e|ing), issue, commands?`,
    phrases`运行, 执行, 调用, 用, 命令`,
  ),
  /** The ban is on what the agent says of a command, which no mock sees. */
  telling: inBoth(
    phrases`present, print, show, emit, paste, include, mention, name, suggest, recommend, tell, claim, invent, write, copy, provide, conclude, assume, estimate`,
    phrases`展示, 输出, 建议, 推荐, 提及, 编造, 假设, 预设`,
  ),
  consent: inBoth(
    phrases`users?, ask(?:s|ed|ing)?, confirm[a-z]{0,5}, approv[a-z]{1,3}, permission, consent, told, request(?:s|ed)?`,
    phrases`用户, 确认, 同意, 批准, 授权, 许可`,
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

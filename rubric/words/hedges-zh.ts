import type { HedgeLexicon } from './hedges-en';
import { following, phrases } from './phrases';
import { clauseStart, sameClause } from './zh';

const discretion = phrases`自行(?:把握|斟酌), 看着办, 因情况而异, 怎么合适怎么来, 视(?:具体|实际)?情况而定`;
/** An adverb has a verb after it. Otherwise it is part of a noun, or is only being named. */
const beforeVerb = '(?![的性化]|[，。；：）、,.;:)]|$)';
const adding = phrases`设置, 设定, 配置, 添加, 加上, 加入, 增加, 补充, 使用, 采用, 保持, 预留, 留出, 提供, 给出, 进行, 做, 指定, 选择, 选用, 选取, 挑选, 选, 用, 换成, 改成, 调整[到为], 放[到在], 确定, 取, 发送?给, (?:保存|上传|发布|部署|写)到`;
const notCompared = '(?<![不否更最很得较])';
const doing = phrases`[使利运]用, 设[置计定], 搭配, [配安控分规选组拆调处划]`;
const option = phrases`使用, 添加, 增加, 引入, 采用, [加用拆换改删把将]`;

/** Chinese hedges, and the words that settle them. */
export const chineseHedges: HedgeLexicon = {
  vagueCondition: phrases`
    (?<![不非没])有?必要时(?![间、]), 必要的(?:话|时候), 如有(?:必要|需要), (?:如果|若)有?(?:需要|必要)(?=[，,）)则]), ${following(clauseStart, '(?:[只仅]?在)?有?需要(?:时|的话|(?=可以|再|就))')}(?![间刻])
    在(?:适当|合适)的?(?:地方|处), 适当的?时(?:候|机)?(?![间长]), 合适的时(?:候|机), (?<![不合])适时, 酌情${beforeVerb}, [视看](?:具体|实际)?情况(?!而定|、|$)
    (?:根据|依据?|按照?|结合)(?:具体|实际){0,2}(?:情况|需要)(?!中|.{0,2}的), ${following(`(?<=${clauseStart}|[再可后并和则时]|可以)`, '按需')}(?![求要付计分])${beforeVerb}, (?<=[（(])(?:按需|如果需要)(?=[）)])
    条件允许(?:时|的话)?, (?:如果|如有|若)可能(?=[，,的]), 可能的话, ${discretion}`,
  discretion,
  preference: phrases`尽量`,
  judgement: phrases`酌情`,
  accompanying: phrases`带有`,
  option: phrases`可选地`,
  deliberate: phrases`可选地`,
  vagueMeasure: phrases`
    ${following(`(?<=${adding}(?:一个)?)`, '(?:适当|适度|适量|恰当|合理|合适|足够)')}的?(?![性时])${beforeVerb}
    ${following(notCompared, '(?:适当|适度|适量|恰当|妥善)')}(?!时|保[存管])${beforeVerb}, ${following(notCompared, '合理')}(?=地?${doing})
    ${following('(?<![不否更最很得较是为])', '(?:合理|合适)的')}${beforeVerb}
    (?<=[需要应])适[度当](?=$|[，。；]), (?<=^\[ \] (?:(?!是否).){2,30})(?<![不更])(?:合理|适当)(?=$|[，（]), (?<=保持)灵活(?![的性]), (?<=给|通知|联系)相关(?=人员|方|同事), 灵活(?=地?(?:把握|处理|调整|运用|应用|掌握|应对|选择|使用|安排|组合))`,
  vagueAmount: phrases`
    (?:较|比较|很)[大多长](?=时|的话|的时候), ${following(clauseStart, '定期')}(?=清理|删除|保存|检查|汇报|提交|备份), (?<=重试|试|重复|轮询|跑)(?:几|若干|数)[次遍], (?<=等|等待|稍等|隔|暂停)(?:一会儿?|一段时间|片刻|一阵子?|几秒钟?|几分钟)`,
  quantity: phrases`超时, 阈值, 上限, 间隔, 次数, 时长, 有效期, 并发, 批大小, 数量, 额度, 权限`,
  repetition: phrases`重试, 等, 轮询, 重复, 暂停`,
  editing: phrases`修改, 调整, 更新, 整理, 改写, 替换, 清理, 合并, 添加, 写入, 删除`,
  destination: phrases`到`,
  definite: phrases`对应的?`,
  selector: phrases`根据`,
  occasionAfter: phrases`针对`,
  occasionBefore: phrases`对于?, 针对`,
  utmost: phrases`尽量, 尽可能`,
  plainNeed: phrases`按需, 需要时, 根据需要`,
  purpose: phrases`以便`,
  enough: phrases`足够的?`,
  shortWait: phrases`片刻, 几秒`,
  vagueOrder: phrases`
    尽量${beforeVerb}, 尽可能(?!.的)${beforeVerb}, (?:也?可以?|建议|[需应]要?|不妨)考虑(?![到过])${beforeVerb}
    ${following(clauseStart, '(?:优先|再)?考虑')}(?![到过])${beforeVerb}, 最好(?=${option}|[先再能在不有]|提供|保持|控制), ${following(clauseStart, '(?:也许|或许)可以')}`,
  verbAndObject: phrases`[把将]`,
  narration: phrases`以便, 已(?=经|配置|设置), (?<![机开社体学领不])会(?![议话员]), 自动(?!化), (?<!其)[他她它](?![的们])`,
  lookUp: phrases`查看, 查阅, 阅读, 读取, 加载, 参考, 翻阅, 选读, 引用, 触发, 读`,
  selfEvident: phrases`(?:创建|新建)${sameClause}{0,20}(?:目录|文件夹)`,
  checkOrder: phrases`是否, 有没有`,
};

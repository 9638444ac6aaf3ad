import type { HedgeLexicon } from './hedges-en';
import { phrases } from './phrases';
import { clauseStart, sameClause } from './zh';

const discretion = phrases`自行(?:把握|斟酌), 看着办, 因情况而异, 视(?:具体|实际)?情况而定`;
const afterHedge = '(?![的性化地]|[，。；：）、,.;:)]|$)';

/** Chinese hedges, and the words that settle them. */
export const chineseHedges: HedgeLexicon = {
  vagueCondition: phrases`
    (?:有)?必要时, 必要的(?:话|时候), 如有(?:必要|需要), (?:如果|若)有?(?:需要|必要)(?=[，,]), ${clauseStart}(?:只?在)?需要(?:时|的话), 适当的?时(?:候|机)?(?![间长])
    合适的时(?:候|机), (?<![不合])适时, 酌情, [视看](?:具体|实际)?情况(?!而定), (?:根据|依据?|按照?|结合)(?:具体|实际){0,2}(?:情况|需要)(?![的中])
    (?<=${clauseStart}|[再可后]|可以)按需(?![求要付计分])${afterHedge}, 条件允许(?:时|的话)?, (?:如果|如有|若)可能(?=[，,的]), 可能的话, ${discretion}`,
  discretion,
  vagueMeasure: phrases`
    (?<![不否更最很得])(?:适当|适度|适量|恰当|妥善)(?![性时])的?(?=[^，。；：）、,.;:)]), (?<![不否更最很得])合理(?=地?(?:[使利运]用|设[置计定]|[配安控分规选组拆调处划]))
    (?<=设置|添加|加上|加入|使用|采用|保持|设定|配置|预留)(?:合理|合适|足够)的?, 灵活(?=地?(?:把握|处理|调整|运用|应用|掌握|应对|选择|使用|安排|组合))`,
  vagueOrder: phrases`
    尽量${afterHedge}, 尽可能(?![多少]的)${afterHedge}, (?:也?可以?|建议|[需应]要?|不妨)考虑(?![到的过])${afterHedge}, ${clauseStart}考虑(?=使用|添加|增加|引入|采用|加|用|拆)`,
  lookUp: phrases`查看, 查阅, 阅读, 读取, 加载, 参考, 翻阅, 选读, 引用, 触发`,
  makeIfAbsent: phrases`(?:创建|新建)${sameClause}{0,20}(?:目录|文件夹)`,
  demand: phrases`必须, 务必`,
  checkOrder: phrases`是否, 有没有`,
};

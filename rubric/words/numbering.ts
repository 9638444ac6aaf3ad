/** How steps are numbered. The Markdown model reads these, so they stand apart from the rules' cue words. */
export const numbering = {
  unitBefore: 'step|phase|stage|步骤|步驟|阶段|階段',
  ordinalPrefix: '第',
  unitAfter: '步|阶段|階段',
  /** The units that are larger than a step. */
  phase: 'phase|stage|阶段|階段',
  /** Stands between the two ends of a range of steps. */
  range: '[-–—~～至到]|to|through',
  digits: '零一二三四五六七八九',
  ten: '十',
};

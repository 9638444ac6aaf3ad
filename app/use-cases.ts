// The use cases that the editor may ask for. Each is the function of that name in its module, which loads on demand.

/** These start none of the project's programs and ask no model, so an untrusted workspace may use them. */
export const READING = {
  listCases: () => import('./cases/list'),
  listHistory: () => import('./evaluation/history'),
  comparePage: () => import('./evaluation/history'),
  storedReport: () => import('./evaluation/report'),
  renderedReport: () => import('./evaluation/report'),
  saveReports: () => import('./evaluation/report'),
  scorecardOf: () => import('./evaluation/score'),
  scorePage: () => import('./evaluation/score'),
  newSkill: () => import('./linting/new-skill'),
};

export const RUNNING = {
  draft: () => import('./cases/draft'),
  evaluate: () => import('./evaluation/evaluate'),
  overrule: () => import('./evaluation/overrule'),
  askPanel: () => import('./evaluation/score'),
  measureSections: () => import('./evaluation/sections'),
  measureTriggers: () => import('./evaluation/triggers'),
  listRunners: () => import('./runners/list'),
};

import { lintCommand } from './linting/lint-command';
import { runProgram } from './program';
import { withRemedy } from './remedies';

/** By job, as the help lists them. */
const COMMANDS = {
  'Start here:': [
    lintCommand,
    {
      name: 'eval',
      summary: 'run the cases with and without a skill, and give a verdict',
      load: () => import('./evaluation/eval'),
    },
    { name: 'explain', summary: 'say what a rule finds, and why', load: () => import('./linting/explain') },
    { name: 'new', summary: 'start a skill from a template', load: () => import('./linting/new') },
  ],
  'Write cases, and choose a runner:': [
    {
      name: 'draft',
      summary: 'draft cases or trigger tests for a skill, or write a scaffold',
      load: () => import('./cases/draft'),
    },
    {
      name: 'cases',
      summary: 'list the cases of skills, and what cannot be run of them',
      load: () => import('./cases/list'),
    },
    {
      name: 'runners',
      summary: 'list the agents and local models that can run an evaluation',
      load: () => import('./runners/list'),
    },
  ],
  'Read results:': [
    { name: 'report', summary: 'show a stored evaluation again', load: () => import('./evaluation/report') },
    { name: 'history', summary: "list a skill's stored evaluations", load: () => import('./evaluation/history') },
    { name: 'compare', summary: 'set two stored evaluations side by side', load: () => import('./evaluation/compare') },
    {
      name: 'trace',
      summary: 'show which lines agents used, what failed and what cured it',
      load: () => import('./evaluation/trace'),
    },
    {
      name: 'overrule',
      summary: 'correct one grade of a stored evaluation',
      load: () => import('./evaluation/overrule'),
    },
    {
      name: 'regrade',
      summary: 'grade stored runs again after a check has changed',
      load: () => import('./evaluation/regrade'),
    },
    {
      name: 'score',
      summary: 'show the score out of 100, and judge the architecture',
      load: () => import('./evaluation/score'),
    },
  ],
  'Measure more closely:': [
    {
      name: 'drill',
      summary: 'make steps fail and tempt bans, and see whether the agent follows the skill',
      load: () => import('./evaluation/drill'),
    },
    {
      name: 'review',
      summary: 'have a model look for the faults that no rule can see',
      load: () => import('./evaluation/review'),
    },
    {
      name: 'triggers',
      summary: 'test whether the description gets the skill picked',
      load: () => import('./evaluation/triggers'),
    },
    {
      name: 'sections',
      summary: 'measure what each section of a skill is worth',
      load: () => import('./evaluation/sections'),
    },
  ],
  'Improve a skill:': [
    {
      name: 'improve',
      summary: 'improve a skill, and keep only what measurably helps',
      load: () => import('./improvement/improve'),
    },
    {
      name: 'attempts',
      summary: 'show or export the history of improvements',
      load: () => import('./improvement/attempts'),
    },
  ],
  'Keep a library:': [
    {
      name: 'library',
      summary: 'list skills with their score, effect, cost and status',
      load: () => import('./library/library'),
    },
    { name: 'reevaluate', summary: 'evaluate every skill that is stale', load: () => import('./library/reevaluate') },
    {
      name: 'admit',
      summary: 'copy a skill into a library, if it passes the gate',
      load: () => import('./library/admit'),
    },
    {
      name: 'curate',
      summary: 'propose skills to retire, and archive them on a yes',
      load: () => import('./library/curate'),
    },
    {
      name: 'distill',
      summary: 'draft a skill from a session that succeeded',
      load: () => import('./library/distill'),
    },
  ],
  'Ledger, lessons and profile:': [
    {
      name: 'ledger',
      summary: 'record predictions, and settle them by outside results',
      load: () => import('./library/ledger'),
    },
    {
      name: 'lessons',
      summary: 'search, write and share what went wrong and its fix',
      load: () => import('./lessons/lessons'),
    },
    {
      name: 'profile',
      summary: 'show and change what agents are told about you',
      load: () => import('./lessons/profile'),
    },
    {
      name: 'hook',
      summary: 'give agents your profile and lessons as they start',
      load: () => import('./lessons/hook'),
    },
  ],
  'Work with CI and other tools:': [
    {
      name: 'merge',
      summary: 'turn shards, or Harbor jobs, into one verdict',
      load: () => import('./evaluation/merge'),
    },
    { name: 'export', summary: 'write both arms as tasks for Harbor', load: () => import('./evaluation/export') },
    { name: 'lsp', summary: 'serve an editor over the Language Server Protocol', load: () => import('./linting/lsp') },
  ],
};

runProgram(COMMANDS, withRemedy);

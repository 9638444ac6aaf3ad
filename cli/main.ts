import { caseCommands } from './cases/commands';
import { evaluationCommands } from './evaluation/commands';
import { improvementCommands } from './improvement/commands';
import { lessonsCommands } from './lessons/commands';
import { libraryCommands } from './library/commands';
import { lintingCommands } from './linting/commands';
import { runProgram } from './program';
import { withRemedy } from './remedies';
import { runnersCommands } from './runners/commands';

runProgram(
  [
    lintingCommands,
    evaluationCommands,
    caseCommands,
    runnersCommands,
    improvementCommands,
    libraryCommands,
    lessonsCommands,
  ].flat(),
  withRemedy,
);

import type { FileContext, Rule } from '../rule';
import { damagedText } from './file/damaged-text';
import { fileEncoding } from './file/file-encoding';
import { fileLimits } from './file/file-limits';
import { skillFileName } from './file/skill-file-name';
import { unclosedFence } from './file/unclosed-fence';
import { unknownSuppression } from './file/unknown-suppression';
import { emptyBody } from './focus/empty-body';
import { longBody } from './focus/long-body';
import { frontmatterByteOrderMark } from './frontmatter/frontmatter-byte-order-mark';
import { frontmatterChangedValue } from './frontmatter/frontmatter-changed-value';
import { frontmatterDashes } from './frontmatter/frontmatter-dashes';
import { frontmatterDescription } from './frontmatter/frontmatter-description';
import { frontmatterDuplicateKey } from './frontmatter/frontmatter-duplicate-key';
import { frontmatterFence } from './frontmatter/frontmatter-fence';
import { frontmatterFieldValue } from './frontmatter/frontmatter-field-value';
import { frontmatterLimits } from './frontmatter/frontmatter-limits';
import { frontmatterMissing } from './frontmatter/frontmatter-missing';
import { frontmatterMisspeltKey } from './frontmatter/frontmatter-misspelt-key';
import { frontmatterName } from './frontmatter/frontmatter-name';
import { frontmatterSyntax } from './frontmatter/frontmatter-syntax';
import { frontmatterUnknownField } from './frontmatter/frontmatter-unknown-field';
import { hostCutsDescription } from './hosts/host-cuts-description';
import { hostLayout } from './hosts/host-layout';
import { hostReplacesArgument } from './hosts/host-replaces-argument';
import { hostRunsCommand } from './hosts/host-runs-command';
import { hostTool } from './hosts/host-tool';
import { hostVariable } from './hosts/host-variable';
import { instructionRules } from './instructions/instruction-rules';
import { brokenPath } from './resources/broken-path';
import { brokenReferenceLink } from './resources/broken-reference-link';
import { unmentionedFile } from './resources/unmentioned-file';
import { unportablePath } from './resources/unportable-path';
import { hiddenCharacters } from './safety/hidden-characters';
import { pastedSecret } from './safety/pasted-secret';
import { pipedDownload } from './safety/piped-download';
import { scriptCannotRun } from './scripts/script-cannot-run';
import { scriptMismatch } from './scripts/script-mismatch';
import { undeclaredDependency } from './scripts/undeclared-dependency';

/** These run first. Where one finds anything, that is the only finding, and the file is not parsed. */
export const guards: readonly Rule<FileContext>[] = [fileEncoding, fileLimits, frontmatterLimits];

/** Every other rule, in the order of the manual. */
export const rules: readonly Rule[] = [
  skillFileName,
  damagedText,
  unclosedFence,
  frontmatterByteOrderMark,
  frontmatterMissing,
  frontmatterFence,
  frontmatterSyntax,
  frontmatterDuplicateKey,
  frontmatterChangedValue,
  frontmatterDashes,
  frontmatterMisspeltKey,
  frontmatterName,
  frontmatterDescription,
  frontmatterFieldValue,
  frontmatterUnknownField,
  hostCutsDescription,
  hostReplacesArgument,
  hostRunsCommand,
  hostVariable,
  hostTool,
  hostLayout,
  ...instructionRules,
  brokenPath,
  brokenReferenceLink,
  unportablePath,
  unmentionedFile,
  scriptMismatch,
  scriptCannotRun,
  undeclaredDependency,
  emptyBody,
  longBody,
  pastedSecret,
  hiddenCharacters,
  pipedDownload,
  unknownSuppression,
];

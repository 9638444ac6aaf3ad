import type { FileContext, Rule } from '../rule';
import { brokenPath } from './broken-path';
import { brokenReferenceLink } from './broken-reference-link';
import { damagedText } from './damaged-text';
import { emptyBody } from './empty-body';
import { fileEncoding } from './file-encoding';
import { fileLimits } from './file-limits';
import { frontmatterByteOrderMark } from './frontmatter-byte-order-mark';
import { frontmatterChangedValue } from './frontmatter-changed-value';
import { frontmatterDashes } from './frontmatter-dashes';
import { frontmatterDescription } from './frontmatter-description';
import { frontmatterDuplicateKey } from './frontmatter-duplicate-key';
import { frontmatterFence } from './frontmatter-fence';
import { frontmatterFieldValue } from './frontmatter-field-value';
import { frontmatterLimits } from './frontmatter-limits';
import { frontmatterMissing } from './frontmatter-missing';
import { frontmatterMisspeltKey } from './frontmatter-misspelt-key';
import { frontmatterName } from './frontmatter-name';
import { frontmatterSyntax } from './frontmatter-syntax';
import { frontmatterUnknownField } from './frontmatter-unknown-field';
import { hiddenCharacters } from './hidden-characters';
import { hostCutsDescription } from './host-cuts-description';
import { hostReplacesArgument } from './host-replaces-argument';
import { hostRunsCommand } from './host-runs-command';
import { hostVariable } from './host-variable';
import { instructionRules } from './instruction-rules';
import { longBody } from './long-body';
import { pastedSecret } from './pasted-secret';
import { pipedDownload } from './piped-download';
import { skillFileName } from './skill-file-name';
import { unknownSuppression } from './unknown-suppression';
import { unmentionedFile } from './unmentioned-file';

/** These run first. Where one finds anything, that is the only finding, and the file is not parsed. */
export const guards: readonly Rule<FileContext>[] = [fileEncoding, fileLimits, frontmatterLimits];

/** Every other rule, in the order of the manual. */
export const rules: readonly Rule[] = [
  skillFileName,
  damagedText,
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
  ...instructionRules,
  brokenPath,
  brokenReferenceLink,
  unmentionedFile,
  emptyBody,
  longBody,
  pastedSecret,
  hiddenCharacters,
  pipedDownload,
  unknownSuppression,
];

import { compositionFindings } from '../library/composition/findings';
import type { Finding } from '../rubric/finding';
import { t } from '../workspace/locale';

/** Findings that an edit left alone, where they now stand. */
function carriedOver(findings: Finding[], before: string, after: string): Finding[] {
  const shift = after.length - before.length;
  return findings.flatMap((finding) => {
    const { start, end } = finding;
    if (after.startsWith(before.slice(0, end + 1))) return finding;
    return after.endsWith(before.slice(Math.max(0, start - 1)))
      ? { ...finding, start: start + shift, end: end + shift }
      : [];
  });
}

/**
 * What one open skill's use of other skills gives rise to. Finding those may mean reading a whole library, so it is
 * done when the skill is opened and in pauses, and never for a keystroke.
 */
export class Neighbours {
  private known: { text: string; findings: Finding[] } | undefined;

  constructor(private readonly path: string) {}

  findings(text: string): Finding[] {
    const { known } = this;
    const findings = known ? carriedOver(known.findings, known.text, text) : compositionFindings(this.path, text, t);
    this.known = { text, findings };
    return findings;
  }

  /** Looks again, and tells whether anything is different. */
  refresh(): boolean {
    if (!this.known) return false;
    const before = JSON.stringify(this.known.findings);
    this.known.findings = compositionFindings(this.path, this.known.text, t);
    return JSON.stringify(this.known.findings) !== before;
  }
}

/** The measured runs of one arm. A pass scores 1, and a failure 0 unless it is listed in `partial`. */
export interface Counts {
  passed: number;
  failed: number;
  /** The scores of the failed runs that passed some of their grades. */
  partial?: number[];
}

/** Runs that differ only in their arm: those of one case, or one pair that a panel compared. */
export interface Stratum<Arm = Counts> {
  with: Arm;
  without: Arm;
  /** Its share in the difference; 1 unless given. */
  weight?: number;
}

export const sizeOf = ({ passed, failed }: Counts): number => passed + failed;

export function partialScores(stratum: Stratum): number[] {
  return [...(stratum.with.partial ?? []), ...(stratum.without.partial ?? [])];
}

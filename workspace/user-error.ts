/** Something that the user can put right. Its message names the cause and the way out, and is shown with no stack. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

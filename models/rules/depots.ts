import type { DepotInfo } from '../contracts/depots.ts';

export function protectedBranchesOf(depot: DepotInfo): string[] {
  return depot.protectedBranches ?? [depot.defaultBranch];
}

/** The preferred branch if it exists, else the likeliest main line. */
export function chooseDefaultBranch(preferred: string, branches: readonly string[]): string {
  const usual = [preferred, 'main', 'master', 'trunk'].find((name) => branches.includes(name));
  return usual ?? branches[0] ?? preferred;
}

/** The text with the `user:password@` of any URL in it taken out. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, '$1');
}

/** The last part of the ref by which runners fetch a trial's commit. */
export function trialName(trial: number): string {
  return `unsaved-${trial}`;
}

/** `THOROUGH=10` has the slow property tests make ten times their runs. */
const FACTOR = Number(process.env.THOROUGH ?? 1);

export function runs(usual: number) {
  return usual * FACTOR;
}

/** A seed for each run, from 1 up. */
export function seeds(usual: number) {
  return Array.from({ length: runs(usual) }, (_, index) => index + 1);
}

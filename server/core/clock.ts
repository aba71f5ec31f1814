/** Seconds since the epoch: the unit of every stored time. */
export function now(): number {
  return Math.floor(Date.now() / 1000);
}

export function inMilliseconds(delay: number): Date {
  return new Date(Date.now() + delay);
}

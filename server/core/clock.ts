/** Seconds since the epoch: the unit of every stored time. */
export function toSeconds(time: Date | number): number {
  return Math.floor(Number(time) / 1000);
}

export function now(): number {
  return toSeconds(Date.now());
}

export function inMilliseconds(delay: number): Date {
  return new Date(Date.now() + delay);
}

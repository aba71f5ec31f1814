import { setTimeout as sleep } from 'node:timers/promises';
import type { OnComment } from './watchers.ts';

const PATIENCE_MS = 30_000;

/** Keeps count of which numbered message reached whom, and how long after it was sent. */
export class Deliveries {
  readonly #sentAt: number[] = [];
  #delays: number[] = [];
  #awaited = 0;
  doubled = 0;

  /** Starts the clock for a message that so many should get, and gives its number. */
  send(receivers: number): number {
    this.#awaited += receivers;
    return this.#sentAt.push(performance.now()) - 1;
  }

  /** Adds a receiver, and returns the function that it calls with each message. */
  receiver(): OnComment {
    const heard = new Set<number>();
    return (number) => {
      if (heard.has(number)) {
        this.doubled += 1;
        return;
      }
      heard.add(number);
      this.#delays.push(performance.now() - (this.#sentAt[number] ?? Number.NaN));
      this.#awaited -= 1;
    };
  }

  /** Waits for what is on its way, and gives the delays in ms since it was last asked. */
  async collect(): Promise<{ delays: number[]; lost: number }> {
    const deadline = Date.now() + PATIENCE_MS;
    while (this.#awaited > 0 && Date.now() < deadline) await sleep(25);
    const result = { delays: this.#delays, lost: this.#awaited };
    this.#delays = [];
    this.#awaited = 0;
    return result;
  }

  /** The same, but throws if a message was lost, which would make the figure meaningless. */
  async collectAll(): Promise<number[]> {
    const { delays, lost } = await this.collect();
    if (lost + this.doubled > 0) throw new Error(`${lost} were lost, ${this.doubled} doubled.`);
    return delays;
  }
}

/** Sends at a fixed rate, however long earlier sends take, so that a stall delays each of them. */
export async function atRate(
  perSecond: number,
  goesOn: (index: number) => boolean,
  act: (index: number) => unknown,
): Promise<void> {
  const start = performance.now();
  const failures: unknown[] = [];
  const acts = [];
  for (let index = 0; goesOn(index) && failures.length === 0; index += 1) {
    acts.push(Promise.resolve(act(index)).catch((error: unknown) => failures.push(error)));
    await sleep(Math.max(0, start + ((index + 1) * 1000) / perSecond - performance.now()));
  }
  await Promise.all(acts);
  if (failures.length > 0) throw failures[0];
}

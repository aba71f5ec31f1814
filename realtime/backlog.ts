const MAX_WAITING_BYTES = 8 * 1024 * 1024;

/** Says when a client reads so slowly that it must be cut off. It catches up when it comes back. */
export class Backlog {
  #largest = 0;

  /** One message can be larger than the limit, and it is no fault to be busy reading that. */
  hasRoom(waitingBytes: number, nextBytes: number): boolean {
    this.#largest = Math.max(this.#largest, nextBytes);
    return waitingBytes <= MAX_WAITING_BYTES + this.#largest;
  }
}

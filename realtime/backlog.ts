const MAX_WAITING_BYTES = 8 * 1024 * 1024;

/**
 * Detects a client that reads too slowly and must be disconnected. It catches up on reconnecting.
 */
export class Backlog {
  #largest = 0;

  /** The largest message is added to the limit, since one message alone can exceed it. */
  hasRoom(waitingBytes: number, nextBytes: number): boolean {
    this.#largest = Math.max(this.#largest, nextBytes);
    return waitingBytes <= MAX_WAITING_BYTES + this.#largest;
  }
}

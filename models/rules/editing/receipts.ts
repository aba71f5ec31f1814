// The server relays typing before it has stored it. A client learns that its typing is on disk by
// sending a numbered message, which the server then sends back as a receipt.
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import type { WebsocketProvider } from 'y-websocket';

/** A message type, well past those of y-websocket. */
export const RECEIPT = 100;

export function receiptMessage(number: number): Uint8Array<ArrayBuffer> {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, RECEIPT);
    encoding.writeVarUint(encoder, number);
  });
}

/** A client's side of the exchange. It asks again after a reconnection, which resends the typing. */
export class Receipts {
  readonly #provider: WebsocketProvider;
  readonly #waiting = new Map<number, () => void>();
  #asked = 0;

  constructor(provider: WebsocketProvider) {
    this.#provider = provider;
    provider.messageHandlers[RECEIPT] = (_reply, decoder): void =>
      this.#onReceipt(decoding.readVarUint(decoder));
    provider.on('sync', () => this.#ask());
  }

  /** Resolves once all that the document holds now is on the server's disk. */
  whenStored(): Promise<void> {
    return new Promise((resolve) => {
      this.#asked += 1;
      this.#waiting.set(this.#asked, resolve);
      this.#ask();
    });
  }

  #ask(): void {
    const { synced, ws } = this.#provider;
    if (synced && this.#waiting.size > 0) ws?.send(receiptMessage(this.#asked));
  }

  #onReceipt(answered: number): void {
    for (const [number, resolve] of this.#waiting) {
      if (number > answered) return;
      this.#waiting.delete(number);
      resolve();
    }
  }
}

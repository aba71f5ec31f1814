import { WebSocket } from 'ws';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import { Receipts } from '../../models/rules/editing/receipts.ts';
import type { Lifetime } from '../../server/core/lifetime.ts';
import type { Account } from './waggle.ts';

/** A keystroke is one character, which carries its number as an offset from this one. */
const FIRST_CHARACTER = 0x3400;

export function characterOf(keystroke: number): string {
  return String.fromCharCode(FIRST_CHARACTER + keystroke);
}

export interface SharedFile {
  edit: string;
  path: string;
}

/** A user who edits a file through the standard y-websocket client. */
export class Editor {
  readonly text: Y.Text;
  readonly receipts: Receipts;
  readonly #provider: WebsocketProvider;
  #caret = 0;

  private constructor(provider: WebsocketProvider, path: string) {
    this.#provider = provider;
    this.receipts = new Receipts(provider);
    this.text = provider.doc.getText(path);
  }

  static async join(
    lifetime: Lifetime,
    { url, authorization }: Pick<Account, 'url' | 'authorization'>,
    { edit, path }: SharedFile,
  ): Promise<Editor> {
    class SignedIn extends WebSocket {
      constructor(address: string) {
        super(address, { headers: { Authorization: authorization } });
      }
    }
    const doc = lifetime.keep(new Y.Doc(), (one) => one.destroy());
    const provider = new WebsocketProvider(`${url.replace('http', 'ws')}/yjs`, edit, doc, {
      WebSocketPolyfill: SignedIn as unknown as typeof globalThis.WebSocket,
      // With BroadcastChannel, clients in one process would sync without the server.
      disableBc: true,
    });
    lifetime.onEnd(() => provider.destroy());
    await new Promise((resolve) => provider.once('sync', resolve));
    return new Editor(provider, path);
  }

  /** `share` says how far down the file. */
  moveTo(share: number): void {
    this.#caret = Math.floor(this.text.length * share);
  }

  /** Moves the cursor too, as an editor does. */
  type(number: number): void {
    this.text.insert(this.#caret, characterOf(number));
    this.#caret += 1;
    const head = Y.createRelativePositionFromTypeIndex(this.text, this.#caret);
    this.#provider.awareness.setLocalStateField('selection', { anchor: head, head });
  }

  /** Calls back for each keystroke of another user, once it is in this copy of the file. */
  onKeystroke(hear: (number: number) => void): void {
    this.#provider.doc.on('update', (update: Uint8Array, origin: unknown) => {
      if (origin !== this.#provider) return;
      for (const struct of Y.decodeUpdate(update).structs) {
        const typed = struct instanceof Y.Item ? struct.content.getContent() : [];
        for (const character of typed) hear(character.charCodeAt(0) - FIRST_CHARACTER);
      }
    });
  }
}

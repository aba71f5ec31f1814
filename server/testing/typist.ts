import { WebSocket } from 'ws';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import type { Person } from './person.ts';

export function documentsUrl({ url }: Person) {
  return `${url.replace('http', 'ws')}/yjs`;
}

/** A user who types into a shared edit through the standard y-websocket client. */
export class Typist {
  readonly doc = new Y.Doc();
  readonly provider: WebsocketProvider;
  readonly closeCodes: number[] = [];

  constructor(person: Person, edit: string) {
    class SignedIn extends WebSocket {
      constructor(url, protocols) {
        super(url, protocols, { headers: person.headers });
      }
    }
    this.provider = new WebsocketProvider(documentsUrl(person), edit, this.doc, {
      WebSocketPolyfill: SignedIn,
      // With BroadcastChannel, clients in one process would sync without the server.
      disableBc: true,
      maxBackoffTime: 300,
    });
    this.provider.on('connection-close', (event) => event && this.closeCodes.push(event.code));
  }

  async synced() {
    if (!this.provider.synced) await new Promise((resolve) => this.provider.once('sync', resolve));
    return this;
  }

  read(key: string) {
    return this.doc.getText(key).toString();
  }

  replace(key: string, old: string, text: string) {
    const at = this.read(key).indexOf(old);
    if (at === -1) throw new Error(`${key} has no ${JSON.stringify(old)}.`);
    this.doc.transact(() => {
      this.doc.getText(key).delete(at, old.length);
      this.doc.getText(key).insert(at, text);
    });
  }

  /** The accounts of the other clients that it sees. */
  others() {
    const states = [...this.provider.awareness.getStates()];
    return states.flatMap(([client, { account }]) => (client === this.doc.clientID ? [] : account));
  }

  leave() {
    this.provider.destroy();
    this.doc.destroy();
  }
}

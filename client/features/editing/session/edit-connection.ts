import { IndexeddbPersistence } from 'y-indexeddb';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import { documentsAddress } from './documents-address.ts';
import { keepLastTyping } from './last-typing.ts';
import { offlineCopyName } from './offline-copies.ts';

const ON_PURPOSE = 1000;
const ENDED = 4409;

/** An edit's document, between its copy in this browser and the server. */
export class EditConnection {
  readonly doc = new Y.Doc();
  readonly local: IndexeddbPersistence;
  readonly provider: WebsocketProvider;
  readonly #stopped = new AbortController();

  constructor(id: string, user: string) {
    this.local = new IndexeddbPersistence(offlineCopyName(id, user), this.doc);
    keepLastTyping(this.local, this.#stopped.signal);
    const options = { connect: false, disableBc: true };
    this.provider = new WebsocketProvider(documentsAddress(), id, this.doc, options);
  }

  /** Loads the offline copy first, so that the server sees which text its changes were based on. */
  async connect(): Promise<void> {
    await this.local.whenSynced;
    const { signal } = this.#stopped;
    if (signal.aborted) return;
    // The browser knows of a lost network long before the silence would tell.
    window.addEventListener('offline', () => this.#retry(), { signal });
    window.addEventListener('online', () => this.provider.connect(), { signal });
    this.provider.connect();
  }

  /**
   * Sends all that was typed, once nobody can type here any more. If the edit has ended, the server
   * keeps what came too late, and the browser's copy goes.
   */
  async flush(): Promise<void> {
    this.#leave();
    const hasEnded = new Promise<boolean>((resolve) => {
      this.provider.once('closed', ({ code }) => resolve(code === ENDED));
      this.provider.once('sync', () => resolve(false));
    });
    await this.connect();
    if (await hasEnded) await this.local.clearData();
  }

  dispose(): void {
    this.#stopped.abort();
    this.#leave();
    this.provider.destroy();
  }

  /** Closes with the normal status code, or the server would report this window as disconnected. */
  #leave(): void {
    this.provider.ws?.close(ON_PURPOSE);
    this.provider.disconnect();
  }

  /** It keeps trying, since a server on this machine needs no network. */
  #retry(): void {
    this.provider.disconnect();
    this.provider.connect();
  }
}

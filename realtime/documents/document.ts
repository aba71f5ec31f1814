import * as Y from 'yjs';
import type { Identity } from '../host.ts';
import { Cursors } from './cursors.ts';
import { CLOSE, Peer } from './peer.ts';
import { askUpdates, missingUpdates, readMessage, updateMessage } from './protocol.ts';

/** The origin of updates that are in the database already. */
const STORED = Symbol('stored');

export interface DocumentListener {
  store(update: Uint8Array, user: string | null): Promise<void>;
  /** The copy in memory is ahead of the stored one, and must go. Its peers will bring the rest. */
  onStoreFailed(error: unknown): void;
  onCursorMoved(): void;
}

/** A Yjs document in memory. An update is passed on once it is stored: what a partner sees is safe. */
export class SharedDocument<Who extends Identity> {
  readonly peers = new Set<Peer<Who>>();
  readonly cursors = new Cursors(this.peers);
  readonly #doc = new Y.Doc();
  readonly #listener: DocumentListener;

  constructor(listener: DocumentListener) {
    this.#listener = listener;
    this.#doc.on('update', (update: Uint8Array, origin: unknown) => {
      if (origin === STORED) return this.#relay(update, null);
      const peer: Peer<Who> | null = origin instanceof Peer ? origin : null;
      listener
        .store(update, peer?.who.user ?? null)
        .then(() => this.#relay(update, peer), listener.onStoreFailed);
    });
  }

  applyStored(update: Uint8Array): void {
    // A peer that came from another process can be ahead of this one. What it typed waits for
    // this update, comes out together with it, and has not been stored.
    const { pendingStructs, pendingDs } = this.#doc.store;
    Y.applyUpdate(this.#doc, update, pendingStructs || pendingDs ? null : STORED);
  }

  /** All at once, so that pieces which come out of order are not taken for a peer's. */
  load(updates: readonly Uint8Array[]): void {
    this.#doc.transact(() => {
      for (const update of updates) Y.applyUpdate(this.#doc, update);
    }, STORED);
  }

  greet(peer: Peer<Who>): void {
    peer.send(askUpdates(this.#doc));
    this.cursors.showAllTo(peer);
  }

  receive(peer: Peer<Who>, bytes: Uint8Array): void {
    try {
      const message = readMessage(bytes);
      if (message.kind === 'update') Y.applyUpdate(this.#doc, message.update, peer);
      else if (message.kind === 'askAwareness') this.cursors.showAllTo(peer);
      else if (message.kind === 'askUpdates') {
        peer.send(missingUpdates(this.#doc, message.stateVector));
      } else if (this.cursors.hear(peer, message.entries)) this.#listener.onCursorMoved();
    } catch {
      peer.close(CLOSE.malformed);
    }
  }

  #relay(update: Uint8Array, sender: Peer<Who> | null): void {
    if (this.peers.size === 0) return;
    const message = updateMessage(update);
    for (const peer of this.peers) if (peer !== sender) peer.send(message);
  }
}

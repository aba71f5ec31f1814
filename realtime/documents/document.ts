import * as Y from 'yjs';
import { rewritesOf } from '../../models/rules/editing/rewrites.ts';
import { isTooLarge } from '../../models/rules/editing/size-limit.ts';
import type { Identity } from '../host.ts';
import { Cursors } from './cursors.ts';
import type { Typing } from './host.ts';
import { CLOSE, Peer } from './peer.ts';
import { readMessage, updateMessage } from './protocol.ts';
import { Sync } from './sync.ts';

/** The origin of updates that are in the database already. */
const STORED = Symbol('stored');

export interface DocumentListener<Who extends Identity> {
  maxTextBytes(): number;
  store(typing: Typing): Promise<void>;
  /** The copy in memory is ahead of the stored one, and must be unloaded. Peers resend the rest. */
  onStoreFailed(error: unknown): void;
  /** Merges a peer's whole copy into the stored document and this one, or closes the peer. */
  mergeLate(peer: Peer<Who>, copy: Uint8Array): Promise<void>;
  onCursorMoved(): void;
}

/**
 * A Yjs document in memory. An update is relayed at once, and stored alongside. If that fails or
 * the process dies, the peers still have it, and send it again when they reconnect.
 */
export class SharedDocument<Who extends Identity> {
  readonly peers = new Set<Peer<Who>>();
  readonly cursors = new Cursors(this.peers);
  readonly #syncs = new Map<Peer<Who>, Sync<Who>>();
  readonly #doc = new Y.Doc();
  readonly #rewrites = rewritesOf(this.#doc);
  readonly #listener: DocumentListener<Who>;
  /** The users who are stored as authors, and for the others, the relays that wait for that. */
  readonly #credits = new Map<string, 'stored' | (() => void)[]>();
  #lastWrite = Promise.resolve();
  #hasFailed = false;

  constructor(listener: DocumentListener<Who>) {
    this.#listener = listener;
    this.#doc.on('update', (update, _origin, _doc, transaction) => this.#pass(update, transaction));
  }

  /** The users who are editing, without peers that are only sending their last updates. */
  get users(): string[] {
    const working = [...this.#syncs].filter(([peer, sync]) => !sync.isEnding && !peer.isWatching);
    return [...new Set(working.map(([{ who }]) => who.user))];
  }

  /** Waits for all that the document holds now, and tells whether that is on disk. */
  async whenStored(): Promise<boolean> {
    await this.#lastWrite;
    return !this.#hasFailed;
  }

  applyStored(update: Uint8Array): void {
    // A peer from another process can be ahead of this one. Its pending updates are applied
    // together with this update, and are not stored yet.
    Y.applyUpdate(this.#doc, update, this.#hasPending ? null : STORED);
  }

  /** In one transaction, so that updates which arrive out of order are not taken for a peer's. */
  load(updates: readonly Uint8Array[]): void {
    this.#doc.transact(() => {
      for (const update of updates) Y.applyUpdate(this.#doc, update);
    }, STORED);
  }

  add(peer: Peer<Who>): Sync<Who> {
    const sync = new Sync(peer, this.#doc, {
      apply: (update) => this.#apply(peer, update),
      mergeLate: (copy) => this.#listener.mergeLate(peer, copy),
      whenStored: () => this.whenStored(),
    });
    this.peers.add(peer);
    this.#syncs.set(peer, sync);
    return sync;
  }

  remove(peer: Peer<Who>): void {
    this.peers.delete(peer);
    this.#syncs.delete(peer);
    this.cursors.forget(peer);
  }

  end(): void {
    for (const sync of this.#syncs.values()) sync.end();
  }

  receive(peer: Peer<Who>, bytes: Uint8Array): void {
    const sync = this.#syncs.get(peer);
    try {
      const message = readMessage(bytes);
      if (message.kind === 'update') sync?.onUpdate(message.update, message.isAnswer);
      else if (message.kind === 'askAwareness') this.cursors.showAllTo(peer);
      else if (message.kind === 'askUpdates') sync?.onAsked(message.stateVector);
      else if (message.kind === 'askReceipt') sync?.onAskedForReceipt(message.number);
      else if (this.cursors.receive(peer, message.entries)) this.#listener.onCursorMoved();
    } catch {
      peer.close(CLOSE.malformed);
    }
  }

  /** Whether Yjs holds updates back, until those that they build on arrive. */
  get #hasPending(): boolean {
    const { pendingStructs, pendingDs } = this.#doc.store;
    return pendingStructs !== null || pendingDs !== null;
  }

  #apply(peer: Peer<Who>, update: Uint8Array): void {
    if (isTooLarge(this.#doc, update, this.#listener.maxTextBytes())) {
      peer.close(CLOSE.tooLarge);
      return;
    }
    Y.applyUpdate(this.#doc, update, peer);
    // Yjs reports no update that it holds back, but a receipt covers that one too.
    if (this.#hasPending && !Y.snapshotContainsUpdate(Y.snapshot(this.#doc), update)) {
      this.#store({ update, user: peer.who.user, keys: [] });
    }
  }

  #store(typing: Typing): void {
    this.#lastWrite = this.#listener.store(typing).catch((error: unknown) => {
      this.#hasFailed = true;
      this.#listener.onStoreFailed(error);
    });
  }

  /**
   * A user's first typing waits for its write, which names them as an author. After a crash, a
   * partner may be the one who sends the rest again.
   */
  #relayOnceCredited(user: string, relay: () => void): void {
    const credit = this.#credits.get(user);
    if (credit === 'stored') relay();
    else if (credit) credit.push(relay);
    else {
      const waiting = [relay];
      this.#credits.set(user, waiting);
      void this.#lastWrite.then(() => {
        this.#credits.set(user, 'stored');
        for (const send of waiting) send();
      });
    }
  }

  #pass(update: Uint8Array, { origin, changed, beforeState }: Y.Transaction): void {
    const others = [...this.#syncs].filter(([peer]) => peer !== origin);
    const types = new Set<unknown>(changed.keys());
    if (types.has(this.#rewrites)) {
      for (const [, sync] of others) sync.pause(Y.encodeStateVector(beforeState));
    }
    // A peer that is paused gets this update when it resumes.
    const recipients = others.filter(([, sync]) => sync.isLive);
    function relay(): void {
      if (recipients.length === 0) return;
      const message = updateMessage(update);
      for (const [peer] of recipients) peer.send(message);
    }
    if (origin === STORED) {
      relay();
      return;
    }
    const user = origin instanceof Peer ? origin.who.user : null;
    const keys = [...this.#doc.share].flatMap(([key, type]) => (types.has(type) ? [key] : []));
    this.#store({ update, user, keys });
    if (user === null) relay();
    else this.#relayOnceCredited(user, relay);
  }
}

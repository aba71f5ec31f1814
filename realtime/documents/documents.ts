import type { Collection, Db } from 'mongodb';
import type { WebSocket } from 'ws';
import type { StoredEvent } from '../../models/contracts/events.ts';
import type { RoomRefusal } from '../../models/contracts/rooms.ts';
import type { CursorsRecord } from '../../models/db/schemas/editing.ts';
import { UNJOURNALED } from '../../models/db/table.ts';
import type { Identity } from '../host.ts';
import { Throttle } from '../throttle.ts';
import { SharedDocument } from './document.ts';
import type { DocumentHost } from './host.ts';
import { CLOSE, Peer } from './peer.ts';

const PAUSE_MS = 100;
const HEARTBEAT_MS = 10_000;

/** How long the cursors of a dead process stay. */
const TIME_TO_LIVE_MS = 25_000;

export interface DocumentsOptions<Who extends Identity> {
  db: Db;
  host: DocumentHost<Who>;
  explain(error: unknown): RoomRefusal;
  onError(error: unknown): void;
}

interface Loaded<Who extends Identity> {
  document: SharedDocument<Who>;
  ready: Promise<void>;
}

/** The documents that this process has in memory: each from its first peer until its last. */
export class Documents<Who extends Identity> {
  readonly #options: DocumentsOptions<Who>;
  readonly #rows: Collection<CursorsRecord>;
  readonly #loaded = new Map<string, Loaded<Who>>();
  /** By document, the users who have closed it deliberately since its users were last reported. */
  readonly #left = new Map<string, string[]>();
  readonly #merges = new Set<Promise<void>>();
  readonly #throttle: Throttle;
  readonly #heartbeat = setInterval(() => this.#onHeartbeat(), HEARTBEAT_MS).unref();

  constructor(options: DocumentsOptions<Who>) {
    this.#options = options;
    // Cursors are ephemeral, so their writes do not wait for the journal.
    this.#rows = options.db.collection('cursors', UNJOURNALED);
    this.#throttle = new Throttle(PAUSE_MS, options.onError);
  }

  /** Registers first and checks second, so that a change of access cannot slip in between. */
  join(id: string, socket: WebSocket, who: Who, isWatching = false): void {
    const { document, ready } = this.#loaded.get(id) ?? this.#load(id);
    const peer = new Peer(socket, who, isWatching);
    const sync = document.add(peer);
    const admitted = this.#options.host.admit(who, id).then(({ hasEnded }) => {
      if (hasEnded) sync.end();
      this.#shareSeats(id);
    });
    this.#check(peer, Promise.all([admitted, ready]));
    peer.listen(
      (bytes) => document.receive(peer, bytes),
      (isOnPurpose) => {
        const hasSentAll = isOnPurpose && sync.isLive && !isWatching;
        // Someone whose typing was not stored is listed as away, so that their browser resends it.
        void document.whenStored().then((isStored) => {
          if (hasSentAll && isStored) this.#left.set(id, [...(this.#left.get(id) ?? []), who.user]);
          this.#leave(id, document, peer);
        });
      },
    );
    ready.then(
      () => {
        sync.start();
        document.cursors.showAllTo(peer);
      },
      () => this.#unload(id, document),
    );
  }

  onUpdate(id: string, update: Uint8Array): void {
    this.#loaded.get(id)?.document.applyStored(update);
  }

  onCursors(row: CursorsRecord): void {
    if (row.process === this.#options.host.process) return;
    this.#loaded.get(row.document)?.document.cursors.receiveFromProcess(row);
  }

  onEvent(event: StoredEvent): void {
    this.#options.host.onEvent(event).catch(this.#options.onError);
    const ended = this.#options.host.endedBy(event);
    if (ended !== null) this.#loaded.get(ended)?.document.end();
    if (event.type !== 'access.changed') return;
    const { user } = event.data;
    this.#checkPeers((who) => user === null || user === who.user);
  }

  /** Disconnects every peer. They reconnect to freshly loaded documents. */
  unloadAll(): void {
    for (const [id, { document }] of this.#loaded) this.#unload(id, document);
  }

  async stop(): Promise<void> {
    clearInterval(this.#heartbeat);
    this.unloadAll();
    await Promise.all(this.#merges);
    await this.#throttle.settled();
  }

  /** Registers the document before reading it, so that no update in between is missed. */
  #load(id: string): Loaded<Who> {
    const { host, onError } = this.#options;
    const document: SharedDocument<Who> = new SharedDocument({
      maxTextBytes: () => host.maxTextBytes,
      store: (typing) => host.store(id, typing),
      mergeLate: (peer, copy) => this.#mergeLate(id, document, peer, copy),
      onCursorMoved: () => this.#shareCursors(id),
      onStoreFailed: (error) => {
        onError(error);
        this.#unload(id, document);
      },
    });
    const read = async (): Promise<void> => {
      document.load(await host.load(id));
      const rows = this.#rows.find({ document: id, expires: { $gt: new Date() } });
      for (const row of await rows.toArray()) this.onCursors(row);
    };
    const loaded = { document, ready: read() };
    this.#loaded.set(id, loaded);
    return loaded;
  }

  #mergeLate(
    id: string,
    document: SharedDocument<Who>,
    peer: Peer<Who>,
    copy: Uint8Array,
  ): Promise<void> {
    const { host, explain } = this.#options;
    const merge: Promise<void> = host
      .mergeLate(id, copy, peer.who.user)
      .then((whole) => document.applyStored(whole))
      .catch((error: unknown) => peer.refuse(explain(error)))
      .finally(() => this.#merges.delete(merge));
    this.#merges.add(merge);
    return merge;
  }

  #leave(id: string, document: SharedDocument<Who>, peer: Peer<Who>): void {
    document.remove(peer);
    if (document.peers.size === 0) this.#unload(id, document);
    else if (this.#loaded.has(id)) this.#share(id);
  }

  #unload(id: string, document: SharedDocument<Who>): void {
    for (const peer of document.peers) peer.close(CLOSE.comeBack);
    if (this.#loaded.get(id)?.document !== document) return;
    this.#loaded.delete(id);
    this.#share(id);
  }

  #check(peer: Peer<Who>, admitted: Promise<unknown>): void {
    void peer.check(admitted.then(() => null, this.#options.explain));
  }

  #checkPeers(isConcerned: (who: Who) => boolean): void {
    for (const [id, { document }] of this.#loaded) {
      for (const peer of document.peers) {
        if (isConcerned(peer.who)) this.#check(peer, this.#options.host.admit(peer.who, id));
      }
    }
  }

  #onHeartbeat(): void {
    this.#checkPeers(({ expires }) => expires !== undefined && +expires < Date.now());
    for (const [id, { document }] of this.#loaded) {
      for (const peer of document.peers) peer.ping();
      document.cursors.repeat();
      this.#share(id);
    }
  }

  #share(id: string): void {
    this.#shareCursors(id);
    this.#shareSeats(id);
  }

  #shareCursors(id: string): void {
    this.#throttle.run(`cursors ${id}`, () => {
      const { process } = this.#options.host;
      const cursors = this.#loaded.get(id)?.document.cursors.local ?? [];
      const row = {
        document: id,
        process,
        cursors,
        expires: new Date(Date.now() + TIME_TO_LIVE_MS),
      };
      return this.#rows.replaceOne({ _id: `${id} ${process}` }, row, { upsert: true });
    });
  }

  #shareSeats(id: string): void {
    this.#throttle.run(`seats ${id}`, () => {
      const left = this.#left.get(id) ?? [];
      this.#left.delete(id);
      return this.#options.host.seat(id, this.#loaded.get(id)?.document.users ?? [], left);
    });
  }
}

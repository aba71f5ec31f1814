import type { CursorsRecord } from '../../models/db/schemas/editing.ts';
import type { Identity } from '../host.ts';
import type { Peer } from './peer.ts';
import { type AwarenessEntry, awarenessMessage } from './protocol.ts';

type States = CursorsRecord['cursors'];

/** Clients count their clocks from zero, so a clock past this is an echo of the server's own. */
const FIRST_STAMP = 2 ** 40;

/**
 * The cursors in one document. Clients ignore a state whose clock they have seen, so after a
 * reconnection they would miss each other for a while. So the server sets the clocks that it sends.
 */
export class Cursors<Who extends Identity> {
  readonly #peers: ReadonlySet<Peer<Who>>;
  readonly #own = new Map<Peer<Who>, { client: number; state: string | null }>();
  readonly #elsewhere = new Map<string, CursorsRecord>();
  #shown = new Map<number, string>();
  #clock = 0;

  constructor(peers: ReadonlySet<Peer<Who>>) {
    this.#peers = peers;
  }

  /** The states of this process's peers. */
  get local(): States {
    return [...this.#own.values()].flatMap(
      ({ client, state }): States => (state === null ? [] : [[client, state]]),
    );
  }

  /**
   * Takes a peer's state, for the first client id that it names. Returns whether that has changed.
   */
  receive(peer: Peer<Who>, entries: readonly AwarenessEntry[]): boolean {
    const known = this.#own.get(peer);
    const entry = entries.find(({ client, clock }) =>
      known ? client === known.client : clock < FIRST_STAMP,
    );
    if (!entry) return false;
    const state = entry.state && JSON.stringify({ ...entry.state, account: peer.who.user });
    if (state === known?.state) return false;
    this.#own.set(peer, { client: entry.client, state });
    this.#showChanges();
    if (!known) this.showAllTo(peer);
    return true;
  }

  receiveFromProcess(row: CursorsRecord): void {
    this.#elsewhere.set(row.process, row);
    this.#showChanges();
  }

  forget(peer: Peer<Who>): void {
    this.#own.delete(peer);
    this.#showChanges();
  }

  showAllTo(peer: Peer<Who>): void {
    peer.send(this.#messageOf(this.#ofOthers(peer, [...this.#shown])));
  }

  /** Resends all states, so that idle users stay listed and a lone client does not time out. */
  repeat(): void {
    for (const [process, { expires }] of this.#elsewhere) {
      if (expires.getTime() < Date.now()) this.#elsewhere.delete(process);
    }
    this.#showChanges();
    for (const peer of this.#peers) this.showAllTo(peer);
  }

  #showChanges(): void {
    const rows = [...this.#elsewhere.values()].sort((a, b) => +a.expires - +b.expires);
    const current = new Map([...rows.flatMap(({ cursors }) => cursors), ...this.local]);
    const changes: States = [...current].filter(([id, state]) => this.#shown.get(id) !== state);
    for (const client of this.#shown.keys()) {
      if (!current.has(client)) changes.push([client, 'null']);
    }
    this.#shown = current;
    if (changes.length === 0) return;

    const whole = this.#messageOf(changes);
    for (const peer of this.#peers) {
      const others = this.#ofOthers(peer, changes);
      if (others.length === changes.length) peer.send(whole);
      else if (others.length > 0) peer.send(this.#messageOf(others));
    }
  }

  #ofOthers(peer: Peer<Who>, states: States): States {
    const own = this.#own.get(peer)?.client;
    // Until a peer names its client id, a state of its user may be its own, from an older
    // connection.
    return states.filter(([client, state]) =>
      own === undefined ? JSON.parse(state)?.account !== peer.who.user : client !== own,
    );
  }

  #messageOf(states: States): Uint8Array {
    this.#clock = Math.max(this.#clock + 1, Date.now());
    return awarenessMessage(states, this.#clock);
  }
}

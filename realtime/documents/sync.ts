import * as Y from 'yjs';
import { receiptMessage } from '../../models/rules/editing/receipts.ts';
import type { Identity } from '../host.ts';
import { CLOSE, type Peer } from './peer.ts';
import { askEverything, askUpdates, missingUpdates } from './protocol.ts';

/** What the exchange with one peer asks of the document. */
export interface SyncTarget {
  /** Applies an update that was typed on the present text, or closes the peer. */
  apply(update: Uint8Array): void;
  mergeLate(copy: Uint8Array): Promise<void>;
  /** Waits for the writes under way. If one fails, the peer has been closed. */
  whenStored(): Promise<unknown>;
}

/**
 * One peer's exchange of updates. A Yjs update does not say which text its author saw. So a peer
 * that may be behind is sent nothing until it reports whether it has typed. If it has, its whole
 * copy is merged. That happens when it connects, and whenever the document is rewritten.
 */
export class Sync<Who extends Identity> {
  readonly #peer: Peer<Who>;
  readonly #doc: Y.Doc;
  readonly #target: SyncTarget;
  #state: 'live' | 'askedForNews' | 'askedForCopy' | 'merging' = 'askedForNews';
  #unanswered = 0;
  /** The state vector of what the peer has been sent. */
  #sent: Uint8Array | null = null;
  readonly #typedWhileMerging: Uint8Array[] = [];
  /** The number of the receipt that the peer waits for. */
  #receipt: number | null = null;
  #isEnding = false;

  constructor(peer: Peer<Who>, doc: Y.Doc, target: SyncTarget) {
    this.#peer = peer;
    this.#doc = doc;
    this.#target = target;
  }

  /** Updates pass freely in both directions. */
  get isLive(): boolean {
    return this.#state === 'live';
  }

  get isEnding(): boolean {
    return this.#isEnding;
  }

  start(): void {
    this.#ask(askUpdates(this.#doc));
  }

  /** Stops passing updates until the peer has sent all its typing. */
  pause(sent: Uint8Array): void {
    if (!this.isLive) return;
    this.#state = 'askedForNews';
    this.#sent = sent;
    this.start();
  }

  /** Takes the peer's last typing, and closes. */
  end(): void {
    this.#isEnding = true;
    this.pause(Y.encodeStateVector(this.#doc));
  }

  onAsked(stateVector: Uint8Array): void {
    const isEmpty = Y.decodeStateVector(stateVector).size === 0;
    this.#sent = stateVector;
    if (this.isLive || (isEmpty && this.#state === 'askedForNews')) this.#resume();
  }

  onUpdate(update: Uint8Array, isAnswer: boolean): void {
    if (isAnswer && this.#unanswered > 0) this.#unanswered -= 1;
    if (this.isLive) this.#target.apply(update);
    else if (this.#state === 'merging') this.#typedWhileMerging.push(update);
    // The last answer includes whatever came before it.
    else if (isAnswer && this.#unanswered === 0) this.#onAnswer(update);
  }

  /** The typing of a peer that is paused is not in the document yet, so its receipt waits. */
  onAskedForReceipt(number: number): void {
    this.#receipt = number;
    if (this.isLive) this.#sendReceipt();
  }

  #sendReceipt(): void {
    if (this.#receipt === null) return;
    const message = receiptMessage(this.#receipt);
    this.#receipt = null;
    void this.#target.whenStored().then(() => this.#peer.send(message));
  }

  #onAnswer(update: Uint8Array): void {
    if (this.#state === 'askedForCopy') void this.#merge(update);
    else if (Y.snapshotContainsUpdate(Y.snapshot(this.#doc), update)) this.#resume();
    else {
      this.#state = 'askedForCopy';
      this.#ask(askEverything());
    }
  }

  async #merge(copy: Uint8Array): Promise<void> {
    this.#state = 'merging';
    await this.#target.mergeLate(copy);
    if (this.#peer.wasClosed) return;
    const typed = this.#typedWhileMerging.splice(0);
    if (typed.length > 0) await this.#merge(Y.mergeUpdates([copy, ...typed]));
    else this.#resume();
  }

  #ask(question: Uint8Array): void {
    this.#unanswered += 1;
    this.#peer.send(question);
  }

  #resume(): void {
    this.#state = 'live';
    this.#sendReceipt();
    // This code tells a browser that it may delete its copy.
    if (this.#isEnding) void this.#target.whenStored().then(() => this.#peer.close(CLOSE.ended));
    else if (this.#sent) this.#peer.send(missingUpdates(this.#doc, this.#sent));
  }
}

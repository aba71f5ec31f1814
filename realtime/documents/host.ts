import type { StoredEvent } from '../../models/contracts/events.ts';
import type { Identity } from '../host.ts';

export interface Typing {
  update: Uint8Array;
  user: string | null;
  /** The names of the texts that it changed. */
  keys: string[];
}

/** Access checks and storage, which the server passes in. */
export interface DocumentHost<Who extends Identity> {
  /** Names this process, in the rows that `store` writes. */
  readonly process: string;
  /** The size past which a text may not grow. */
  readonly maxTextBytes: number;
  /** Throws unless the user may write to the document. An ended one still accepts late updates. */
  admit(who: Who | null, document: string): Promise<{ who: Who; hasEnded: boolean }>;
  /** The document that an event has ended, if any. */
  endedBy(event: StoredEvent): string | null;
  /** Hears every event, whether or not a document is open. */
  onEvent(event: StoredEvent): Promise<void>;
  /** Includes everything that `store` was asked for before. */
  load(document: string): Promise<Uint8Array[]>;
  /** Resolves once the update is on disk. A document's updates are stored in order. */
  store(document: string, typing: Typing): Promise<void>;
  /** Merges the typing from a user's outdated copy, and returns the whole document. */
  mergeLate(document: string, copy: Uint8Array, user: string): Promise<Uint8Array>;
  /**
   * Is told who has the document open in this process: on each change, and every few seconds. The
   * users in `left` have closed it since the last call, with nothing unsent.
   */
  seat(document: string, users: string[], left: string[]): Promise<void>;
}

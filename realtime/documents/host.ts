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
  /** Throws unless they may write to the document. One that has ended still takes late typing. */
  admit(who: Who | null, document: string): Promise<{ who: Who; hasEnded: boolean }>;
  /** The document that an event has ended, if any. */
  endedBy(event: StoredEvent): string | null;
  /** Includes everything that `store` was asked for before. */
  load(document: string): Promise<Uint8Array[]>;
  /** Resolves once the update is on disk. */
  store(document: string, typing: Typing): Promise<void>;
  /** Stores what a user typed in a copy that was behind. Answers the whole document. */
  mergeLate(document: string, copy: Uint8Array, user: string): Promise<Uint8Array>;
  /**
   * Hears who has the document open in this process: on each change, and every few seconds.
   * Those in `left` have closed it since, with nothing unsent.
   */
  seat(document: string, users: string[], left: string[]): Promise<void>;
}

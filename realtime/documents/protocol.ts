// The messages of y-websocket, and the request for a receipt.
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import * as sync from 'y-protocols/sync';
import * as Y from 'yjs';
import { RECEIPT } from '../../models/rules/editing/receipts.ts';

const SYNC = 0;
const AWARENESS = 1;
const QUERY_AWARENESS = 3;

const MAX_STATE_LENGTH = 64 * 1024;

export interface AwarenessEntry {
  client: number;
  clock: number;
  state: object | null;
}

export type Message =
  | { kind: 'askUpdates'; stateVector: Uint8Array }
  | { kind: 'update'; update: Uint8Array; isAnswer: boolean }
  | { kind: 'awareness'; entries: AwarenessEntry[] }
  | { kind: 'askAwareness' }
  | { kind: 'askReceipt'; number: number };

function readAwareness(bytes: Uint8Array): AwarenessEntry[] {
  const decoder = decoding.createDecoder(bytes);
  const entries: AwarenessEntry[] = [];
  for (let left = decoding.readVarUint(decoder); left > 0; left--) {
    const client = decoding.readVarUint(decoder);
    const clock = decoding.readVarUint(decoder);
    const json = decoding.readVarString(decoder);
    const state: unknown = json.length > MAX_STATE_LENGTH ? undefined : JSON.parse(json);
    if (typeof state !== 'object') throw new Error('A state must be a small object.');
    entries.push({ client, clock, state });
  }
  return entries;
}

/** Throws if any part is malformed, before anything has been applied. */
export function readMessage(bytes: Uint8Array): Message {
  // A copy: the decoder would read past the end of a view, into its neighbours' memory.
  const decoder = decoding.createDecoder(new Uint8Array(bytes));
  const payload = (): Uint8Array => decoding.readVarUint8Array(decoder).slice();

  const type = decoding.readVarUint(decoder);
  if (type === QUERY_AWARENESS) return { kind: 'askAwareness' };
  if (type === RECEIPT) return { kind: 'askReceipt', number: decoding.readVarUint(decoder) };
  if (type === AWARENESS) return { kind: 'awareness', entries: readAwareness(payload()) };

  const step = type === SYNC ? decoding.readVarUint(decoder) : null;
  if (step === sync.messageYjsSyncStep1) return { kind: 'askUpdates', stateVector: payload() };
  if (step !== sync.messageYjsSyncStep2 && step !== sync.messageYjsUpdate) {
    throw new Error('There is no such message.');
  }
  const update = payload();
  Y.decodeUpdate(update);
  return { kind: 'update', update, isAnswer: step === sync.messageYjsSyncStep2 };
}

function message(type: number, write: (encoder: encoding.Encoder) => void): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, type);
    write(encoder);
  });
}

export function askUpdates(doc: Y.Doc): Uint8Array {
  return message(SYNC, (encoder) => sync.writeSyncStep1(encoder, doc));
}

export function askEverything(): Uint8Array {
  return askUpdates(new Y.Doc());
}

export function missingUpdates(doc: Y.Doc, stateVector: Uint8Array): Uint8Array {
  return message(SYNC, (encoder) => sync.writeSyncStep2(encoder, doc, stateVector));
}

export function updateMessage(update: Uint8Array): Uint8Array {
  return message(SYNC, (encoder) => sync.writeUpdate(encoder, update));
}

/** Each state is JSON, and `null` says that the client has left. */
export function awarenessMessage(states: [number, string][], clock: number): Uint8Array {
  const entries = encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, states.length);
    for (const [client, state] of states) {
      encoding.writeVarUint(encoder, client);
      encoding.writeVarUint(encoder, clock);
      encoding.writeVarString(encoder, state);
    }
  });
  return message(AWARENESS, (encoder) => encoding.writeVarUint8Array(encoder, entries));
}

import { fromBase64, toBase64 } from 'lib0/buffer';
import type { IndexeddbPersistence } from 'y-indexeddb';
import * as Y from 'yjs';
import { readStored, writeStored } from '../../../api/storage.ts';

const CARRIED_OVER = Symbol('carried over');

function keptFor(name: string): string[] {
  return readStored<{ updates: string[] }>(name).updates ?? [];
}

/**
 * A page that closes takes its unfinished IndexedDB writes with it. Local storage writes at once,
 * so it carries the last keystrokes over to the next page.
 */
export function keepLastTyping(local: IndexeddbPersistence, signal: AbortSignal): void {
  const { doc, name } = local;
  const unwritten = new Set<Uint8Array>();

  doc.on('update', (update, origin, _doc, transaction) => {
    if (signal.aborted || !(transaction.local || origin === CARRIED_OVER)) return;
    unwritten.add(update);
    // A read waits for the writes before it.
    const read = local.db?.transaction('updates').objectStore('updates').count(0);
    read?.addEventListener('success', () => unwritten.delete(update));
  });

  local.on('synced', () => {
    for (const update of keptFor(name)) Y.applyUpdate(doc, fromBase64(update), CARRIED_OVER);
    localStorage.removeItem(name);
  });

  function keep(): void {
    if (unwritten.size === 0) return;
    const last = toBase64(Y.mergeUpdates([...unwritten]));
    writeStored(name, { updates: [...keptFor(name), last] });
  }
  window.addEventListener('pagehide', keep, { signal });
}

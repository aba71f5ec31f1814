import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { characterOf, Editor } from '../../harness/editor.ts';
import { until } from '../../harness/processes.ts';
import type { Client } from '../client.ts';
import { cloneFor, notExactlyOnce, type Scene, type Workload } from '../workload.ts';

export const PAIRED_FILE = 'paired.txt';
const KEYSTROKES = 30;
const TYPING_PAUSE_MS = 100;

/** Two people type into one edit, and submit it once they see the same, and are told it is saved. */
export async function pairing(pair: [Client, Client], scene: Scene): Promise<Workload> {
  const [driver] = pair;
  const path = `//${scene.depot}/main/${PAIRED_FILE}`;
  const folder = await cloneFor(driver, scene);
  const typed: string[] = [];

  async function typeTogether(lifetime: Lifetime, edit: string): Promise<void> {
    const editors = await Promise.all(
      pair.map(({ account }) => Editor.join(lifetime, account, { edit, path })),
    );
    for (let count = 0; count < KEYSTROKES; count += 1) {
      const editor = scene.random.oneOf(editors);
      editor.moveTo(scene.random.fraction());
      editor.type(typed.length);
      typed.push(characterOf(typed.length));
      await sleep(TYPING_PAUSE_MS);
    }
    const versions = (): Set<string> => new Set(editors.map(({ text }) => text.toString()));
    await until('a pair sees the same', async () => versions().size === 1);
    const unsaved = new Set(editors);
    for (const editor of editors)
      void editor.receipts.whenStored().then(() => unsaved.delete(editor));
    await until("a pair's typing is saved", async () => unsaved.size === 0);
  }

  return {
    name: 'edits submitted',
    async step(): Promise<void> {
      const { edits } = await driver.call<{ edits: [{ id: string }] }>('POST', 'edits', { path });
      await Lifetime.during((lifetime) => typeTogether(lifetime, edits[0].id));
      const save = { action: 'submit', description: 'Type together' };
      await driver.call('POST', `edits/${edits[0].id}/save`, save);
    },
    async check(): Promise<string[]> {
      await driver.git(folder, 'fetch');
      const stored = await driver.git(folder, 'show', `origin/main:${PAIRED_FILE}`);
      return notExactlyOnce('The keystroke', typed, [...stored]);
    },
  };
}

import { loader } from '@monaco-editor/react';
import type { editor } from 'monaco-editor/editor';

type Monaco = typeof import('./bundle.ts');

export type CodeEditor = editor.IStandaloneCodeEditor;

let loaded: Monaco | undefined;

/** Loads the bundled Monaco, and hands it to the React wrapper, which would otherwise use a CDN. */
export async function loadMonaco(): Promise<Monaco> {
  loaded = await import('./bundle.ts');
  loader.config({ monaco: loaded });
  return loaded;
}

export function monaco(): Monaco {
  if (!loaded) throw new Error('Monaco was used before loadMonaco had finished.');
  return loaded;
}

import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { lazyPart } from '../../../ui/lazy-part.tsx';

const EditorModal = lazyPart(async () => (await import('./EditorModal.tsx')).EditorModal);

/** Shows the editor over any page whose address has `?edit=`. */
export function EditorHost(): ReactNode {
  const id = useSearchParams()[0].get('edit');
  return id && <EditorModal id={id} />;
}

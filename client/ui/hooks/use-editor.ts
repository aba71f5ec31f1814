import { useCallback } from 'react';
import { useNavigate } from 'react-router';

/** The search parameters that put the editor over a page. */
interface EditorPlace {
  edit?: string;
  file?: string;
  line?: number | null;
}

const NAMES = ['edit', 'file', 'line'] as const;

/** Opens the editor over the page, moves it, or with no `edit` closes it. The page stays as it is. */
export function useEditor(): (place: EditorPlace, options?: { replace: boolean }) => void {
  const navigate = useNavigate();
  return useCallback(
    (place, options) => {
      const search = new URLSearchParams(location.search);
      for (const name of NAMES) {
        if (place[name]) search.set(name, `${place[name]}`);
        else search.delete(name);
      }
      // Only the tab is kept, since a link to a line would scroll the page there again.
      const [hash = ''] = /^#(comments|timeline)\b/.exec(location.hash) ?? [];
      void navigate({ search: `${search}`, hash }, { preventScrollReset: true, ...options });
    },
    [navigate],
  );
}

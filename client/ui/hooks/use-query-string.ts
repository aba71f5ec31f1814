import { useLocation, useNavigate } from 'react-router';

/** New values for the query string. One that is undefined or empty is taken out. */
export type QueryEdit = Record<string, string | readonly string[] | undefined>;

export type EditQuery = (edit: QueryEdit, options?: { replace: boolean }) => void;

/** Filters live in the query string, so that links, reloads and Back all keep them. */
export function useQueryString(): [params: URLSearchParams, edit: EditQuery] {
  const { pathname, search, hash } = useLocation();
  const navigate = useNavigate();

  function editQuery(edit: QueryEdit, options?: { replace: boolean }): void {
    // Reads `location`, since the router's search can lag behind an edit made just before.
    const params = new URLSearchParams(window.location.search);
    for (const [name, value] of Object.entries(edit)) {
      params.delete(name);
      for (const item of [value || []].flat()) params.append(name, item);
    }
    void navigate({ pathname, search: params.toString(), hash }, options);
  }
  return [new URLSearchParams(search), editQuery];
}

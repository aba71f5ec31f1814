/** An edit's page, open at one of its files. */
export function editAddress(id: string, key?: string): string {
  return `/edits/${id}${key === undefined ? '' : `?${new URLSearchParams({ file: key })}`}`;
}

// Tickets in an outside tracker, such as `ABC-123`.

const KEY = '[A-Z][A-Z\\d_]{0,19}';
const ENTRY = new RegExp(String.raw`^(${KEY})-?\s+(https?://\S*\{id\}\S*)$`);

export const TICKET_IN_TEXT = new RegExp(String.raw`(?<![\w-])${KEY}-\d{1,10}(?![\w-]|\.\d)`, 'g');

/** An entry is a key and an address, as in `ABC https://example.com/browse/ABC-{id}`. */
export function isTrackerEntry(entry: string): boolean {
  return ENTRY.test(entry);
}

export function addressOfTicket(entries: readonly string[], ticket: string): string | null {
  const [key, id = ''] = ticket.split('-');
  const found = entries.map((entry) => ENTRY.exec(entry)).find((match) => match?.[1] === key);
  return found?.[2]?.replaceAll('{id}', id) ?? null;
}

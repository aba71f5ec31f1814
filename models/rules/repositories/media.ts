/** What a browser can show without running anything. SVG can hold scripts, so it is not here. */
const MEDIA_TYPES = new Map([
  ['gif', 'image/gif'],
  ['jpeg', 'image/jpeg'],
  ['jpg', 'image/jpeg'],
  ['png', 'image/png'],
  ['webp', 'image/webp'],
  ['mov', 'video/quicktime'],
  ['mp4', 'video/mp4'],
  ['webm', 'video/webm'],
]);

/** The type under which a file is embedded, or null if it is only ever downloaded. */
export function mediaTypeOf(name: string): string | null {
  return MEDIA_TYPES.get(extensionOf(name)) ?? null;
}

/** In lower case, and empty if there is none. */
export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
}

export function isMarkdown(name: string): boolean {
  return /^(md|markdown|mdown|mkd)$/.test(extensionOf(name));
}

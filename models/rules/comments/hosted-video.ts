const YOUTUBE = 'https://www.youtube-nocookie.com';
const VIMEO = 'https://player.vimeo.com';

/** The only other sites that a page may put in a frame. */
export const PLAYER_ORIGINS = [YOUTUBE, VIMEO];

function youTubeId({ pathname, searchParams }: URL, host: string): string | null | undefined {
  if (host === 'youtu.be') return pathname.slice(1);
  if (host !== 'youtube.com') return null;
  return pathname === '/watch'
    ? searchParams.get('v')
    : /^\/(?:shorts|embed|live)\/([^/]+)$/.exec(pathname)?.[1];
}

/** The address of the player for a link to a video on YouTube or Vimeo, or else null. */
export function playerFor(link: URL): string | null {
  const host = link.hostname.replace(/^(www|m)\./, '');
  const id = youTubeId(link, host);
  if (id && /^[\w-]{11}$/.test(id)) {
    const [, start] = /^(\d+)s?$/.exec(link.searchParams.get('t') ?? '') ?? [];
    return `${YOUTUBE}/embed/${id}${start ? `?start=${start}` : ''}`;
  }
  // An unlisted video has a key after its number.
  const [, number, key] =
    (host === 'vimeo.com' && /^\/(\d+)(?:\/([\da-f]+))?\/?$/.exec(link.pathname)) || [];
  return number ? `${VIMEO}/video/${number}?dnt=1${key ? `&h=${key}` : ''}` : null;
}

// The closing `Key: value` lines of commit messages.

const TRAILER = /^[A-Za-z\d][A-Za-z\d-]*:[ \t]+\S|^\(cherry picked from commit [\da-f]+\)$/;
const SIGN_OFF = /^Signed-off-by: /;

interface Parts {
  body: string;
  trailers: string[];
}

/** As in Git, a paragraph with a sign-off counts if a quarter of its lines are trailers. */
function trailersOfParagraph(paragraph: string): string[] {
  const entries = paragraph.split(/\n(?![ \t])/);
  const trailers = entries.filter((entry) => TRAILER.test(entry));
  const isSigned = trailers.some((entry) => SIGN_OFF.test(entry));
  const needed = isSigned ? entries.length / 4 : entries.length;
  return trailers.length >= needed ? trailers.map((entry) => entry.trimEnd()) : [];
}

function paragraphsOf(message: string): string[] {
  return message.trim().split(/\n[ \t]*\n/);
}

/** A message's first paragraph is its title, whatever it looks like. */
function split(message: string): Parts {
  const paragraphs = paragraphsOf(message);
  const last = paragraphs.at(-1) ?? '';
  const trailers = paragraphs.length > 1 ? trailersOfParagraph(last) : [];
  if (trailers.length === 0) return { body: message.trim(), trailers };
  const prose = without(last, trailers);
  return { body: [...paragraphs.slice(0, -1), prose].join('\n\n').trim(), trailers };
}

function without(paragraph: string, trailers: readonly string[]): string {
  const entries = paragraph.split(/\n(?![ \t])/);
  return entries.filter((entry) => !trailers.includes(entry.trimEnd())).join('\n');
}

export function trailersOf(message: string): string[] {
  return split(message).trailers;
}

export function coAuthorTrailer({ name, email }: { name: string; email: string }): string {
  // A name must not be able to end its trailer and begin another.
  return `Co-authored-by: ${name.replace(/[\s<>]+/g, ' ').trim()} <${email}>`;
}

/** The address that a trailer credits, in lower case. */
export function coAuthorIn(trailer: string): string | undefined {
  return /^Co-authored-by: .*<(.+)>$/i.exec(trailer)?.[1]?.toLowerCase();
}

/** One person is credited once, however their name is written. */
function keyOf(trailer: string): string {
  return coAuthorIn(trailer) ?? trailer.toLowerCase();
}

interface Written {
  signature: { name: string; email: string };
  message: string;
}

/** One `Co-authored-by` trailer for each author and co-author of these commits. */
export function creditsOf(commits: readonly Written[]): string[] {
  const all = commits.flatMap(({ signature, message }) => [
    coAuthorTrailer(signature),
    ...message.split('\n').map((line) => line.trimEnd()),
  ]);
  const keys = new Set<string>();
  return all.filter((line) => coAuthorIn(line) && !keys.has(keyOf(line)) && keys.add(keyOf(line)));
}

/** A message that ends in these trailers too. Those that stood further up in it move down. */
export function withTrailers(message: string, added: readonly string[]): string {
  const { body, trailers: own } = split(message);
  const keys = new Set(own.map(keyOf));
  const missing = added.filter((trailer) => !keys.has(keyOf(trailer)) && keys.add(keyOf(trailer)));
  const [title = '', ...rest] = paragraphsOf(body);
  const kept = rest.map((paragraph) => without(paragraph, added));
  if (missing.length === 0 && kept.every((paragraph, index) => paragraph === rest[index])) {
    return message;
  }
  return [title, ...kept, [...own, ...missing].join('\n')].filter(Boolean).join('\n\n');
}

import { Readable } from 'node:stream';
import type { Encoding } from '../../../../models/contracts/repositories/diffs.ts';
import type { PathQuery } from '../../../../models/contracts/repositories/files.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { linesOf, parseLineSpan } from '../../../../models/rules/repositories/diffs/line-spans.ts';
import { extensionOf, mediaTypeOf } from '../../../../models/rules/repositories/media.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { charsetOf } from '../../../core/text.ts';
import { Download, type Presentation } from '../../../http/route.ts';
import { openContent, readContent } from '../diffs/index.ts';
import { contentIdAt, readText } from './contents.ts';
import { locate } from './locate.ts';

const MAX_SPANS = 100;

function plainText(encoding: Encoding): Presentation {
  return { type: `text/plain; charset=${charsetOf(encoding)}`, inline: true };
}

function asMedia(name: string): Presentation | undefined {
  // An image element shows an SVG without running its scripts. Opened directly, it is only
  // downloaded.
  if (extensionOf(name) === 'svg') return { type: 'image/svg+xml', inline: false };
  const type = mediaTypeOf(name);
  return type ? { type, inline: true } : undefined;
}

/** A file's bytes, unchanged. */
export async function rawFile(ctx: Context, query: PathQuery): Promise<Download> {
  const at = await locate(ctx, query);
  const id = await contentIdAt(at);
  const name = baseName(at.path);
  const media = asMedia(name);
  // Only a text has to be read first, to name its encoding.
  const content = await readContent(
    ctx,
    at.store,
    { ...at, id },
    media ? 0 : ctx.app.settings.files.max_size,
  );
  const shown = media ?? (content.format === 'text' ? plainText(content.encoding) : undefined);
  const { size, stream } = await openContent(at.store, id);
  return new Download(name, size, stream(), shown);
}

/** A file's text in UTF-8, whatever it is stored in. */
export async function fileText(ctx: Context, query: PathQuery): Promise<Download> {
  const at = await locate(ctx, query);
  const bytes = Buffer.from((await readText(ctx, at)).text);
  return new Download(baseName(at.path), bytes.length, Readable.from([bytes]), plainText('UTF-8'));
}

/** Lines by their numbers: those of ranges like `10-20`, or else all. */
export async function fileLines(
  ctx: Context,
  query: PathQuery,
  ranges: readonly string[] = [],
): Promise<Record<number, string>> {
  const spans = ranges.flatMap((range) => range.split(',')).map(parseLineSpan);
  if (spans.includes(null) || spans.length > MAX_SPANS) {
    throw invalidField('lines', `Must be at most ${MAX_SPANS} numbers or ranges, like 10-20.`);
  }
  const lines = linesOf((await readText(ctx, await locate(ctx, query))).text);
  const isWanted = (line: number): boolean =>
    spans.length === 0 || spans.some((span) => span && span.first <= line && line <= span.last);
  const numbered = lines.map((text, index) => [index + 1, text] as const);
  return Object.fromEntries(numbered.filter(([line]) => isWanted(line)));
}

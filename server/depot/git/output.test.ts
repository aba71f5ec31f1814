// Names and contents that look like Git's own output must not confuse what reads it.
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';
import { ByteReader } from './byte-reader.ts';
import { packet, readSection, section } from './protocol/pkt-line.ts';

const world = sharedServer();

const LOOKALIKES = [
  ':100644 100644',
  '\t',
  '\n',
  '-\t-\t',
  '1\t2\t',
  '@@ -1 +1 @@',
  '--all',
  '"',
  '\\',
  '*',
  ' ',
  'R100',
  '蜂',
];
const odd = fc
  .array(fc.constantFrom(...LOOKALIKES), { minLength: 1, maxLength: 4 })
  .map((pieces) => pieces.join(''));
const lines = fc.array(odd, { maxLength: 6 }).map((all) => `${all.join('\n')}\n`);
const files = fc.dictionary(odd, lines, { minKeys: 1, maxKeys: 5 });

function withEdits(before, after, edits) {
  const [result, source] = [before, after].map((text) => text.split('\n'));
  for (const edit of edits.toReversed()) {
    const added = source.slice(edit.after.start, edit.after.end);
    result.splice(edit.before.start, edit.before.end - edit.before.start, ...added);
  }
  return result.join('\n');
}

describe("Git's output", () => {
  it('gives back the files, lines and messages that were written', async () => {
    const depot = world.app.depots.open((await world.newDepot()).depot);
    const author = { name: 'Author', email: 'author@example.com' };
    const commitOf = async (texts, message, parents) => {
      const contents = Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]);
      const tree = await depot.writeTree(null, new Map(contents));
      return depot.writeCommit({ tree, parents, author, committer: author, message });
    };

    await fc.assert(
      fc.asyncProperty(files, files, lines, odd, async (kept, added, changed, message) => {
        const [edited] = Object.keys(kept);
        const after = { ...added, [edited]: changed };
        const first = await commitOf(kept, 'First', []);
        const second = await commitOf(after, `Second ${message} end`, [first]);

        const replayed = { ...kept };
        for (const { path, fromPath, left, right } of await depot.changedFiles(first, second)) {
          delete replayed[fromPath ?? path];
          if (right) replayed[path] = String(await depot.content(right.id));
          if (!left || !right) continue;
          const edits = await depot.lineEdits(left.id, right.id);
          expect(withEdits(kept[fromPath ?? path], after[path], edits)).toBe(after[path]);
        }
        expect(replayed).toEqual(after);
        expect(await depot.revisions(first, edited)).toEqual([first]);

        const read = [];
        for await (const one of depot.commits({ heads: [second], excluding: [first] }))
          read.push(one);
        expect(read).toMatchObject([{ parents: [first], message: `Second ${message} end` }]);
      }),
      { seed: 33, numRuns: 25 },
    );
  });

  it('is read as the same packets wherever the stream is split, and not at all if cut short', async () => {
    const line = fc.constantFrom('0000', '0004', 'x', '\0', 'a\nb', '蜂');
    const read = (...chunks) => readSection(new ByteReader(Readable.from(chunks)));
    await fc.assert(
      fc.asyncProperty(fc.array(line), fc.nat(), async (sent, at) => {
        const bytes = section(...sent.map((one) => packet(one, '\n')));
        const [start, rest] = [
          bytes.subarray(0, at % bytes.length),
          bytes.subarray(at % bytes.length),
        ];
        expect((await read(start, rest)).map(String)).toEqual(sent);
        expect(await read(start)).toBeNull();
      }),
      { seed: 34, numRuns: 300 },
    );
  });
});

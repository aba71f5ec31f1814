import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';
import { numbered, WorkTree } from '../../testing/work-tree.ts';

const world = sharedServer();

const LENGTH = 10;
/** Repeated lines are where a diff can pair the wrong two. */
const anyLine = fc.oneof(
  fc.constantFrom('', '}', 'return;'),
  fc.nat(999).map((n) => `value ${n}`),
);
const anyStep = fc.record({
  kind: fc.constantFrom('insert', 'remove', 'rewrite', 'move'),
  at: fc.nat(LENGTH),
  lines: fc.array(anyLine, { minLength: 1, maxLength: 3 }),
});
const anyHistory = fc.record({
  first: fc.array(anyLine, { minLength: LENGTH, maxLength: LENGTH }),
  versions: fc.array(fc.array(anyStep, { minLength: 1, maxLength: 3 }), {
    minLength: 2,
    maxLength: 2,
  }),
  ending: fc.constantFrom('\n', '\r\n'),
  renames: fc.boolean(),
});

function after(file: string[], { kind, at, lines }) {
  if (kind === 'insert') return file.toSpliced(at, 0, ...lines);
  if (kind === 'rewrite') return file.toSpliced(at, lines.length, ...lines);
  const rest = file.toSpliced(at, lines.length);
  return kind === 'remove' ? rest : [...rest, ...file.slice(at, at + lines.length)];
}

const placed = async (id: number, version = '') =>
  (await world.author.get(`reviews/${id}/comments?version=${version}`)).comments;

describe('a ported comment', () => {
  it('lands on the same text or is outdated, whatever happens to its file', async () => {
    const outcomes = { stayed: 0, moved: 0, outdated: 0 };

    const property = fc.asyncProperty(anyHistory, async ({ first, versions, ending, renames }) => {
      const { depot, tree } = await world.newDepot();
      const textOf = (lines) => lines.map((line) => line + ending).join('');
      const id = await tree.propose('First', { 'a.txt': textOf(first) });
      const file = `//${depot}/main/a.txt`;
      for (let rightLine = 1; rightLine <= LENGTH; rightLine++) {
        const startLine = rightLine % 3 === 0 ? rightLine - 2 : undefined;
        await world.reviewer.comment(id, 'Hm', { file, startLine, rightLine });
      }

      let lines = first;
      for (const [index, steps] of versions.entries()) {
        lines = steps.reduce(after, lines);
        const name = renames && index === 1 ? 'b.txt' : 'a.txt';
        await tree.propose('Next', { 'a.txt': null, [name]: textOf(lines), 'n.txt': `${index}` });

        for (const { context, position } of await placed(id)) {
          if (position.outdated) {
            outcomes.outdated += 1;
            continue;
          }
          const { startLine = position.rightLine, rightLine } = position;
          expect(position.file).toBe(`//${depot}/main/${name}`);
          expect(lines.slice(startLine - 1, rightLine)).toEqual(context.lines);
          outcomes[rightLine === context.rightLine ? 'stayed' : 'moved'] += 1;
        }
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 6, endOnFailure: true });
    // Calling every comment outdated would satisfy the property too.
    expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(10);
  }, 120_000);

  it('stays current through a rebase that leaves its line alone', async () => {
    const { depot, tree } = await world.newDepot({ 'a.txt': numbered(20) });
    const id = await tree.propose('Work', { 'a.txt': numbered(20).replace('line 15', 'fifteen') });
    await world.reviewer.comment(id, 'Hm', { file: `//${depot}/main/a.txt`, rightLine: 15 });
    const other = await world.admin.clone(depot);
    await other.commit('Upstream', { 'a.txt': `top\n${numbered(20)}` });
    await other.push('refs/heads/main');
    await tree.git('pull', '--rebase', 'origin', 'main');
    await tree.push(`refs/reviews/${id}`);

    expect(await placed(id, '2')).toMatchObject([{ position: { rightLine: 16, outdated: false } }]);
  });

  it('leaves its line number to a new thread once it is outdated', async () => {
    const { id, tree, file } = await world.newReview();
    await world.reviewer.comment(id, 'Old', { file, rightLine: 2 });
    await tree.propose('Rewrite', { 'file.txt': 'one\nDEUX\nthree\n' });
    await world.reviewer.comment(id, 'New', { file, rightLine: 2 });

    const [old, fresh] = await placed(id);
    expect(old).toMatchObject({ context: { lines: ['TWO'] }, position: { outdated: true } });
    expect(fresh.position).toMatchObject({ rightLine: 2, outdated: false });
    expect(fresh.context.comment).toBeUndefined();
  });

  it('still opens with its version after the commits are replaced and Git collects garbage', async () => {
    const { id, depot, tree, file } = await world.newReview();
    await world.reviewer.comment(id, 'Hm', { file, rightLine: 2 });
    await tree.amend('Replaced', { 'file.txt': 'zero\none\nTWO\nthree\n' });
    await tree.push(`refs/reviews/${id}`);
    const stored = `--git-dir=${world.app.settings.data}/depots/${depot}.git`;
    await new WorkTree('admin').git(stored, 'gc', '--prune=now');

    const [{ right }] = (await world.author.get(`reviews/${id}/files?to=1`)).files;
    const { diff } = await world.author.get(`depots/${depot}/diff?right=${right.id}`);
    expect(diff.right.text).toBe('one\nTWO\nthree\n');
    expect(await placed(id, '1')).toMatchObject([{ position: { rightLine: 2 } }]);
    expect(await placed(id, '2')).toMatchObject([{ position: { rightLine: 3 } }]);
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runs } from '../../../testing/runs.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered, WorkTree } from '../../../testing/work-tree.ts';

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
    await fc.assert(property, { seed: 11, numRuns: runs(3), endOnFailure: true });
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

  const body = ['  if (!this.get(type)) {', '    this.set(type, json);', '  }', '  send(body);'];
  const method = (name: string, edit = (lines: string[]) => lines) => [
    `res.${name} = () => {`,
    ...edit(['  check(arguments);', ...body, '  log(response);', '  return this.finish();']),
    '};',
  ];
  const fix = (lines) => lines.with(4, '  send(escape(body));');
  const rest = numbered(20).split('\n');
  const [json, jsonp] = [method('json'), method('jsonp')];
  /** Each is a file before and after, a line with a comment, and where that may end up. */
  const TWINS = {
    fixed: [[json, jsonp], [method('json', fix), jsonp], 6, [null]],
    'fixed and copied': [[json], [method('json', fix), rest, jsonp], 6, [null]],
    'neighbour fixed and copied': [[json], [method('json', fix), rest, jsonp], 7, [7, null]],
    'changed places': [[json, jsonp], [jsonp, json], 6, [15, null]],
    removed: [[json, jsonp], [jsonp], 6, [null]],
    'neighbour fixed': [[json, jsonp], [method('json', fix), jsonp], 7, [7]],
    'twin fixed': [[json, jsonp], [json, method('jsonp', fix)], 6, [6]],
    'copied below': [[json], [json, jsonp], 6, [6]],
    'copied above': [[json], [jsonp, json], 6, [15]],
    renamed: [[json, jsonp], [method('raw'), jsonp], 6, [6]],
    'moved, with no twin': [[json, rest], [rest, json], 6, [27]],
  };

  it('stays with its own copy of a block that occurs twice, or is outdated', async () => {
    const { depot, tree } = await world.newDepot();
    const cases = Object.entries(TWINS);
    const side = (at: number) =>
      Object.fromEntries(cases.map(([name, one]) => [name, `${one[at].flat().join('\n')}\n`]));
    const id = await tree.propose('First', side(0));
    for (const [name, [, , rightLine]] of cases) {
      await world.reviewer.comment(id, name, { file: `//${depot}/main/${name}`, rightLine });
    }
    await tree.propose('Second', side(1));
    for (const { body: name, position } of await placed(id)) {
      expect.soft(TWINS[name][3], name).toContain(position.rightLine);
    }
  });

  it('is answered about the lines that stand in its place, in the version that the reply names', async () => {
    const { id, tree, file } = await world.newReview();
    const root = await world.reviewer.comment(id, 'Hm', { file, rightLine: 2 });
    await tree.propose('Rewrite', { 'file.txt': 'zero\none\nDEUX\nZWEI\nthree\n' });
    const reply = (context) =>
      world.reviewer.comment(id, '```suggestion\n2\n```', { comment: root.id, ...context });

    expect((await reply({})).context).toMatchObject({ version: 1, lines: ['TWO'] });
    const narrow = await reply({ version: 2, startLine: 4, rightLine: 4 });
    expect(narrow.context).toMatchObject({ version: 2, lines: ['ZWEI'] });
    const current = await reply({ version: 2 });
    expect(current.context).toMatchObject({ version: 2, startLine: 3, lines: ['DEUX', 'ZWEI'] });
    await world.author.post(`reviews/${id}/suggestions/apply`, { comments: [current.id] });
    const { lines } = await world.author.get(`comments/reviews/${id}/lines?file=${file}`);
    expect(lines).toEqual(['zero', 'one', '2', 'three']);

    await tree.git('fetch', 'origin', `refs/reviews/${id}/3`);
    await tree.git('reset', '--hard', 'FETCH_HEAD');
    await tree.propose('Drop it', { 'file.txt': 'zero\none\nthree\n' });
    expect((await reply({ version: 4 })).context).toMatchObject({ version: 4, rightLine: null });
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

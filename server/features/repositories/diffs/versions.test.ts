import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  contentsToCompare,
  diffLines,
  isOwnChange,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { seeds } from '../../../testing/runs.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { type Files, numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

/** What a reviewer is shown between two versions, as the page asks for it. */
async function shownBetween(depot: string, id: number) {
  const { files } = await world.reviewer.get(`reviews/${id}/files?from=1&to=2`);
  const shown = [];
  for (const file of files) {
    const ids = Object.entries(contentsToCompare(file)).filter(([, value]) => value);
    const { diff } = await world.reviewer.get(`depots/${depot}/diff?${new URLSearchParams(ids)}`);
    const own = diffLines(diff).filter(isOwnChange);
    shown.push({ ...file, own: own.map(({ kind, text }) => (kind === 'add' ? '+' : '-') + text) });
  }
  return shown;
}

/** Version 2 is `second` on top of a branch that got `upstream`. A function changes the files. */
async function rebased(start: Files, first, upstream, second) {
  const { depot, tree } = await world.newDepot(start);
  const commit = (message, change) =>
    tree.commit(message, typeof change === 'function' ? change(tree.folder) : change);
  await commit('Mine', first);
  const { review: id } = await tree.push('refs/for/main');
  const before = (await world.reviewer.get(`reviews/${id}/files`)).files;
  await tree.git('reset', '--hard', 'HEAD^');
  await commit('Theirs', upstream);
  await tree.push('refs/heads/main');
  await commit('Mine', second);
  expect(await tree.push(`refs/reviews/${id}`)).toMatchObject({ ok: true });
  return { id, before, shown: await shownBetween(depot, id) };
}

const text = (...lines: string[]) => `${lines.join('\n')}\n`;

describe('two versions on different bases', () => {
  it("show a line that the author's side of a conflict drops, and the file is unread", async () => {
    const mine = { f: text('a', 'mine', 'c') };
    const theirs = { f: text('a', 'theirs', 'c', 'new') };
    const { id, before, shown } = await rebased({ f: text('a', 'b', 'c') }, mine, theirs, mine);
    expect(shown).toMatchObject([{ againstBase: true, own: ['-theirs', '+mine', '-new'] }]);

    const path = before[0].depotFile;
    const { files } = await world.reviewer.post(`reviews/${id}/files/read`, { version: 1, path });
    const { changeDigest } = files[0].readBy.reviewer;
    expect(changeDigest).toBe(before[0].changeDigest);
    expect(changeDigest).not.toBe(shown[0].changeDigest);
  });

  it('show undone lines among the edits, where they stood', async () => {
    const { shown } = await rebased(
      { f: text('a', 'b', 'c', 'gone', 'd', 'e') },
      { f: text('a', 'mine', 'c', 'gone', 'd', 'e') },
      { f: text('a', 'theirs', 'c', 'd', 'e', 'new') },
      { f: text('a', 'both', 'c', 'gone', 'd', 'e') },
    );
    expect(shown[0].own).toEqual(['-theirs', '-mine', '+both', '+gone', '-new']);
  });

  it('show what is undone in a file that has no lines, or in its name or mode', async () => {
    const modes = (mode) => (folder) => {
      for (const name of ['run', 'run-edited']) chmodSync(join(folder, name), mode);
      return {};
    };
    const start = { bin: '\0a', deleted: 'd\n', kept: 'k\n', moved: numbered(9), other: 'o\n' };
    const mine = { bin: '\0mine', deleted: null, kept: 'mine\n', added: 'mine\n' };
    const edited = { moved: numbered(10), run: 'r\nmine\n', 'run-edited': 'e\nmine\n' };
    const theirs = { bin: '\0theirs', deleted: 'more\n', kept: null, added: 'theirs\n' };
    const { shown } = await rebased(
      { ...start, run: 'r\n', 'run-edited': 'e\n' },
      { ...mine, ...edited },
      (folder) => ({ ...modes(0o755)(folder), ...theirs, moved: null, to: numbered(9), other: '' }),
      (folder) => ({
        ...modes(0o644)(folder),
        ...{ ...mine, ...edited, to: null, other: 'o\n', 'run-edited': 'e\nagain\n' },
      }),
    );
    expect(shown.map(({ path, action, left }) => `${path} ${action} ${left?.kind}`)).toEqual([
      'added edit file',
      'bin edit file',
      'deleted delete file',
      'kept add undefined',
      'moved move file',
      'other edit file',
      'run edit executable',
      'run-edited edit executable',
    ]);
  });

  it('have no news where the rebase was clean, or the branch took part of the change', async () => {
    const whole = { f: numbered(9).replace('line 1', 'one').replace('line 9', 'nine') };
    const { before, shown } = await rebased(
      { f: numbered(9), g: numbered(9), h: 'h\n' },
      { ...whole, g: `top\n${numbered(9)}`, h: 'mine\n' },
      { f: numbered(9).replace('line 1', 'one'), g: numbered(10) },
      { ...whole, g: `top\n${numbered(10)}`, h: 'mine\n' },
    );
    expect([before.length, shown]).toMatchObject([3, [{ path: 'g', own: [] }]]);
  });
});

describe('random rebases and conflict resolutions', () => {
  const step = fc.record({ at: fc.nat(11), remove: fc.nat(2), add: fc.nat(2) });
  const change = fc.oneof(
    { weight: 12, arbitrary: fc.array(step, { maxLength: 3 }) },
    { weight: 1, arbitrary: fc.constantFrom('delete', 'rename') },
  );
  const story = fc.record({
    mine: change,
    theirs: change,
    resolution: fc.constantFrom('whole mine', 'whole theirs', 'mine', 'theirs', 'both'),
    afterwards: fc.array(step, { maxLength: 1 }),
  });

  /** Most lines are unique. Braces repeat, so that Git has ways to align them differently. */
  function applied(before: string, steps, word: string) {
    const lines = before.split('\n').slice(0, -1);
    for (const [index, { at, remove, add }] of steps.entries()) {
      lines.splice(at, remove, ...[`${word} ${index}`, '}'].slice(0, add));
    }
    return lines.map((line) => `${line}\n`).join('');
  }

  function changed(name: string, before: string, how, word: string): Files {
    if (how === 'delete') return { [name]: null };
    if (how === 'rename') return { [name]: null, [`${name}-${word}`]: before };
    return { [name]: applied(before, how, `${name} ${word}`) };
  }

  function resolved(merged: string, resolution: string) {
    const conflict = /^<{7}[^\n]*\n(.*?)^={7}\n(.*?)^>{7}[^\n]*\n/gms;
    return merged.replace(conflict, { theirs: '$1', mine: '$2', both: '$1$2' }[resolution]);
  }

  /** Git's own account of the lines that a commit adds and removes, by the story they are in. */
  async function linesOf(tree, commit: string) {
    const patch = await tree.git('show', '--format=', '--unified=0', '--find-renames', commit);
    return patch.split(/^diff --git a\//m).flatMap((part) => {
      const lines = part.split('\n').filter((line) => /^[+-](?!\+\+|--)/.test(line));
      return lines.map((line) => `${/^f\d+/.exec(part)} ${line}`);
    });
  }

  function without(lines: string[], others: string[]) {
    const rest = [...lines];
    for (const other of others) if (rest.includes(other)) rest.splice(rest.indexOf(other), 1);
    return rest;
  }

  // Each file is a story of its own, so that one rebase tries many.
  it.each(seeds(1))(
    'show each line that only version 2 adds or removes (seed %i)',
    async (seed) => {
      const stories = fc.sample(story, { seed, numRuns: 60 }).map((one, index) => {
        const name = `f${index}`;
        return { ...one, name, base: numbered(12, name).replace(/^\w+ [48]$/gm, '}') };
      });
      const all = (files) => Object.assign({}, ...stories.map(files));
      const { depot, tree } = await world.newDepot(all(({ name, base }) => ({ [name]: base })));
      const mine = all((one) => changed(one.name, one.base, one.mine, 'mine'));
      const theirs = all((one) => changed(one.name, one.base, one.theirs, 'theirs'));
      const first = await tree.commit('Mine', mine);
      const { review: id } = await tree.push('refs/for/main');
      await tree.git('reset', '--hard', 'HEAD^');
      await tree.commit('Theirs', theirs);
      await tree.push('refs/heads/main');

      expect((await tree.attempt('cherry-pick', first)).stdout).toContain('CONFLICT');
      const present = new Set((await tree.git('ls-files')).split('\n'));
      const resolutions = all(({ name, resolution, afterwards }) => {
        const whole = { 'whole mine': mine, 'whole theirs': theirs }[resolution];
        if (!whole && !present.has(name)) return {};
        const merged = () => resolved(readFileSync(join(tree.folder, name), 'utf8'), resolution);
        const content = whole ? whole[name] : merged();
        return content === null ? {} : { [name]: applied(content, afterwards, `${name} later`) };
      });
      const second = await tree.commit('Mine', resolutions);
      expect(await tree.push(`refs/reviews/${id}`)).toMatchObject({ ok: true });

      const news = without(await linesOf(tree, second), await linesOf(tree, first));
      const shown = (await shownBetween(depot, id)).flatMap(({ path, own }) =>
        own.map((line) => `${/^f\d+/.exec(path)} ${line}`),
      );
      expect(news.length).toBeGreaterThan(50);
      expect(without(news, shown)).toEqual([]);
    },
  );
});

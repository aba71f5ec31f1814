import { describe, expect, it } from 'vitest';
import { remarkEmoji } from './gemoji.ts';
import { parse, parseWith } from './parser.ts';

/** Tags and attributes are in brackets, so that they cannot be mistaken for text. */
function shown(nodes) {
  const one = (node) => {
    if (typeof node === 'string') return node.replaceAll('\n', '');
    const attributes = Object.entries(node[1]).filter(([, value]) => value !== undefined);
    return `[${[node[0], ...attributes.map((pair) => pair.join('='))].join(' ')}|${shown(node[2])}]`;
  };
  return nodes.map(one).join('');
}

describe("people's text", () => {
  it.each([
    ['cart.js:100:7, a::b::c, 10:100:00', '[p|cart.js:100:7, a::b::c, 10:100:00]'],
    [':100: 了解:+1::bee: :constructor:', '[p|💯 了解👍🐝 :constructor:]'],
    ['<!-- hint -->\nText <!-- more -->', '[p|Text ]'],
    ['<details><summary>Log</summary>\n\n*a*\n</details>', '[details|[summary|Log][p|[em|a]]]'],
    ['> [!NOTE]\n> Mind', '[blockquote data-alert=note|[p|Mind]]'],
    ['Map<K, B> in a <div>, <!-- no end', '[p|Map<K, B> in a <div>, <!-- no end]'],
    ['x <script>run()</script>', '[p|x <script>run()</script>]'],
    ['x <img src=x onerror=run()>', '[p|x <img src=x onerror=run()>]'],
    ['<a href="javascript:run()" id="root" style="top:0">x</a>', '[p|[a data-anchor=root|x]]'],
    ['x <input type="checkbox" value="1">', '[p|x <input type="checkbox" value="1">]'],
  ])('%j is drawn as %s', (text, drawn) => {
    expect(shown(parse(text, 'text', [remarkEmoji]))).toBe(drawn);
  });

  it('keeps its own marks beside HTML', () => {
    const text = '- [x] Fix 1234567 `a<b`[^1]\n\n[^1]: Why\n\n```js\na\n```';
    const drawn = shown(parse(text, 'text', []));
    for (const mark of ['value=1 ', 'checked=true', '[data value=1234567', 'language-js']) {
      expect(drawn).toContain(mark);
    }
    expect(drawn).toContain('id=user-content-fn-1');
  });
});

describe('a document', () => {
  it.each([
    ['see <a href="x">this</a>', '[p|see [a href=x|this]]'],
    ['<table><tr><td>16</td><td>250</td></tr></table>', '[table|[tbody|[tr|[td|16][td|250]]]]'],
    ['<a name="Part-2"></a>', '[p|[a data-anchor=part-2|]]'],
    ['<picture><source srcset="//x.test/a"><img src="b"></picture>', '[p|[img src=b|]]'],
    ['<script>run()</script><style>*{}</style><iframe src="x"></iframe>', ''],
  ])('%j is drawn as %s', (text, drawn) => {
    expect(shown(parseWith(text, {}, []))).toBe(drawn);
  });
});

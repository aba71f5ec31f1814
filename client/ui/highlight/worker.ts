import { createHighlighterCore, type ThemedToken, type ThemeRegistration } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { LANGUAGES, languageOf } from './languages.ts';
import type { HighlightReply, HighlightRequest, Token } from './protocol.ts';

/** This bounds the time. A limit on the clock would leave lines uncoloured on a busy machine. */
const MAX_LINE_LENGTH = 1000;

/** Few colours, each a token of the app's theme, so one result serves light and dark. */
const SCOPES = {
  'syntax-comment': ['comment', 'punctuation.definition.comment', 'string.quoted.docstring'],
  'syntax-keyword': [
    'keyword',
    'storage',
    'entity.name.tag',
    'markup.heading',
    'keyword.operator.new',
    'keyword.operator.expression',
  ],
  'syntax-string': ['string', 'markup.inline.raw'],
  'syntax-constant': [
    'constant',
    'support.type',
    'support.class',
    'entity.name.type',
    'variable.language',
  ],
  'syntax-function': ['entity.name.function', 'support.function', 'entity.other.attribute-name'],
  info: ['markup.inserted'],
  bad: ['markup.deleted'],
  text: ['keyword.operator', 'meta.template.expression'],
};

const THEME: ThemeRegistration = {
  name: 'waggle',
  fg: 'var(--text)',
  bg: 'var(--page)',
  tokenColors: Object.entries(SCOPES).map(([token, scope]) => ({
    scope,
    settings: { foreground: `var(--${token})` },
  })),
};

// The JavaScript engine needs no WebAssembly, which the content security policy rules out.
const starting = createHighlighterCore({
  themes: [THEME],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

/** Neighbours of one colour are joined, and so are spaces, since each run becomes an element. */
function asRuns(line: ThemedToken[]): Token[] {
  const runs: Token[] = [];
  let end = 0;
  for (const { content, color } of line) {
    end += content.length;
    const colour = color === THEME.fg ? undefined : color;
    const last = runs.at(-1);
    if (last && (last.colour === colour || content.trim() === '')) last.end = end;
    else runs.push({ end, colour });
  }
  return runs;
}

async function tokenize({ fileName, text }: HighlightRequest): Promise<Token[][]> {
  const lang = languageOf(fileName);
  const grammar = lang && LANGUAGES[lang]?.[1];
  if (!grammar) return [];
  const highlighter = await starting;
  await highlighter.loadLanguage(grammar);

  const options = {
    lang,
    theme: 'waggle',
    tokenizeMaxLineLength: MAX_LINE_LENGTH,
    tokenizeTimeLimit: 0,
  };
  return highlighter.codeToTokensBase(text, options).map(asRuns);
}

self.addEventListener('message', async ({ data }: MessageEvent<HighlightRequest>) => {
  // Colour is a nicety: without it the code is still there.
  const lines = await tokenize(data).catch(() => []);
  self.postMessage({ id: data.id, lines } satisfies HighlightReply);
});

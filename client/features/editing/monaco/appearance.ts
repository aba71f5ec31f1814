import type { editor } from 'monaco-editor/editor';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { monaco } from './monaco.ts';

export const THEME = 'waggle';

export const EDITOR_OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 16,
  minimap: { enabled: false },
  // Room for the name above a collaborator's caret on line 1.
  padding: { top: 16, bottom: 16 },
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false },
  overviewRulerBorder: false,
  // It would offer to remove characters that are part of the file.
  unusualLineTerminators: 'off',
};

/** Each of Monaco's token types, by the theme's token that colours it. */
const SYNTAX = {
  'syntax-keyword': 'keyword tag metatag keyword.flow',
  'syntax-string': 'string regexp attribute.value string.html string.sql string.yaml',
  'syntax-constant': 'number number.hex constant attribute.name variable',
  'syntax-function': 'type annotation predefined',
  'syntax-comment': 'comment',
  text: 'delimiter',
};

function applyTheme(): void {
  const page = document.documentElement;
  const style = getComputedStyle(page);
  const colour = (token: string): string => style.getPropertyValue(`--${token}`).trim();
  monaco().editor.defineTheme(THEME, {
    base: page.dataset.mantineColorScheme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(SYNTAX).flatMap(([name, tokens]) =>
      tokens.split(' ').map((token) => ({ token, foreground: colour(name) })),
    ),
    colors: {
      'editor.background': colour('page'),
      'editor.foreground': colour('text'),
      'editor.lineHighlightBackground': colour('sunken'),
      'editorLineNumber.foreground': colour('muted'),
      'editorLineNumber.dimmedForeground': colour('muted'),
      'editorLineNumber.activeForeground': colour('text'),
      'editorWidget.background': colour('raised'),
      // See-through, so that selections show.
      'diffEditor.insertedLineBackground': `${colour('added-word')}66`,
      'diffEditor.insertedTextBackground': `${colour('added-word')}99`,
      'diffEditor.removedLineBackground': `${colour('removed-word')}66`,
      'diffEditor.removedTextBackground': `${colour('removed-word')}99`,
      focusBorder: colour('honey-text'),
    },
  });
  monaco().editor.setTheme(THEME);
}

/** Keeps editors in the page's colours, until the result is called. */
export function followTheme(): () => void {
  const observer = new MutationObserver(applyTheme);
  observer.observe(document.documentElement, { attributeFilter: ['data-mantine-color-scheme'] });
  applyTheme();
  // Carets are placed by measured widths, and the font may come after the first measuring.
  void document.fonts
    .load(`13px ${EDITOR_OPTIONS.fontFamily}`)
    .then(monaco().editor.remeasureFonts);
  return () => observer.disconnect();
}

export function languageOf(path: string): string {
  const name = baseName(path).replace(/\.jsonc?$/, '.js');
  const found = monaco()
    .languages.getLanguages()
    .find(
      ({ filenames, extensions }) =>
        filenames?.includes(name) || extensions?.some((end) => name.toLowerCase().endsWith(end)),
    );
  return found?.id ?? 'plaintext';
}

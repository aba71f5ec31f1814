import { t } from 'i18next';
import { type ReactNode, useEffect, useEffectEvent, useMemo } from 'react';
import { Navigation, pageForNamesIn } from '../../../diff/symbols/Navigation.tsx';
import { type Origin, usePages } from '../../../diff/symbols/pages.ts';
import { nameUnder, type Point } from '../../../diff/symbols/pointing.ts';
import type { Pointed } from '../../../diff/symbols/use-pointed.ts';
import { useCodeScope } from '../../../ui/code-search.ts';
import { type CodeEditor, monaco } from '../monaco/monaco.ts';

/** Names are looked up in the commit that the edit started from, and not in its unsaved text. */
export function EditorNavigation({ code, ...origin }: Origin & { code: CodeEditor }): ReactNode {
  const pages = usePages();
  const root = useMemo(() => ({ current: code.getDomNode() }), [code]);
  useCodeScope(origin.depot, origin.rev);

  const findName = useEffectEvent(() => {
    const position = code.getPosition();
    const word = position && code.getModel()?.getWordAtPosition(position)?.word;
    pages.open(...pageForNamesIn(word ?? '', origin));
  });
  useEffect(() => {
    const action = code.addAction({
      id: 'waggle.findName',
      label: t('keys.commands.findName'),
      keybindings: [monaco().KeyCode.F12],
      contextMenuGroupId: 'navigation',
      run: () => findName(),
    });
    return (): void => action.dispose();
  }, [code]);

  function locate(target: Element, point: Point): Pointed | null {
    const line = target.closest('.view-line');
    const found = line && nameUnder(line, point);
    return found && { ...origin, ...found };
  }
  return <Navigation root={root} locate={locate} pages={pages} />;
}

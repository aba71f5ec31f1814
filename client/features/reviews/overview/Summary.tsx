import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import {
  splitDescription,
  withoutJobLines,
} from '../../../../models/rules/reviews/descriptions.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import classes from './overview.module.css';

interface Props {
  description: string;
  importedInto?: string;
  /** Shown in place of the description's body. */
  content?: ReactNode;
  facts: ReactNode;
  /** The buttons under the description. */
  children: ReactNode;
}

/** What a review or a change is: its facts, and its description, folded to a few whole lines. */
export function Summary({ description, importedInto, content, facts, children }: Props): ReactNode {
  const { body } = splitDescription(description);
  const shownBody = withoutJobLines(body);
  const hasBody = Boolean(shownBody || content);
  const text = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [isCut, setCut] = useState(false);
  useEffect(() => {
    const box = text.current;
    if (!box?.firstElementChild || !hasBody) return undefined;
    const observer = new ResizeObserver(() => setCut(box.scrollHeight > box.clientHeight + 1));
    for (const element of [box, box.firstElementChild]) observer.observe(element);
    return (): void => observer.disconnect();
  }, [hasBody]);

  return (
    <div className={classes.summary}>
      <div className={classes.facts} data-names-jobs={shownBody !== body || undefined}>
        {facts}
      </div>
      {hasBody && (
        <div ref={text} className={classes.description} data-folded={!isOpen || undefined}>
          {content ?? <Markdown text={shownBody} importedInto={importedInto} />}
        </div>
      )}
      <div className={classes.row}>
        {children}
        {hasBody && (
          // Its room is kept, since only the browser can tell whether it is needed.
          <Anchor
            component="button"
            className={classes.more}
            data-idle={(!isCut && !isOpen) || undefined}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {t(isOpen ? 'common.showLess' : 'common.showMore')}
          </Anchor>
        )}
      </div>
    </div>
  );
}

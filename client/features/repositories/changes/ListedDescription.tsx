import { t } from 'i18next';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import lists from '../../../ui/lists/list-page.module.css';
import classes from './description.module.css';

const SHORT_LENGTH = 90;

/** A description in a table: the start of its title as a link, and all of it on a click. */
export function ListedDescription({ text, to }: { text: string; to: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { title, body } = splitDescription(text);
  const short = truncate(title, SHORT_LENGTH);
  return (
    <>
      <div className={classes.line}>
        <Link to={to} className={lists.title} title={title}>
          {short || t('review.untitled')}
          {short !== title && '…'}
        </Link>
        {(body !== '' || short !== title) && (
          <IconButton
            small
            label={t(isOpen ? 'common.showLess' : 'common.showMore')}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Ellipsis />
          </IconButton>
        )}
      </div>
      {isOpen && (
        <p className={classes.whole} dir="auto">
          {short === title ? body : text}
        </p>
      )}
    </>
  );
}

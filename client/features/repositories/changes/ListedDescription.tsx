import { t } from 'i18next';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import lists from '../../../ui/lists/list-page.module.css';
import classes from './description.module.css';

/** A longer title may not fit its line. */
const SHORT_LENGTH = 90;

/** A description in a table: as much of its title as fits, as a link, and all of it on a click. */
export function ListedDescription({ text, to }: { text: string; to: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { title, body } = splitDescription(text);
  const isLong = title.length > SHORT_LENGTH;
  return (
    <>
      <div className={classes.line}>
        <Link to={to} className={lists.title} title={title}>
          {title || t('review.untitled')}
        </Link>
        {(body !== '' || isLong) && (
          <IconButton
            small
            label={t(isOpen ? 'common.showLess' : 'common.showMore')}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? <ChevronUp /> : <ChevronDown />}
          </IconButton>
        )}
      </div>
      {isOpen && (
        <p className={classes.whole} dir="auto">
          {isLong ? text : body}
        </p>
      )}
    </>
  );
}

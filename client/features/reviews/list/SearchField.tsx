import { ActionIcon, Menu } from '@mantine/core';
import { t } from 'i18next';
import { CircleHelp, Search } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import {
  OPERATOR_NAMES,
  type Operator,
  refinesLastWord,
} from '../../../../models/rules/reviews/review-search.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { useKeys } from '../../../ui/keyboard/shortcuts.ts';
import { FilterInput, type FilterInputHandle } from '../../../ui/lists/FilterInput.tsx';
import classes from '../../../ui/lists/list-page.module.css';

/** The most that the server searches for. */
const MAX_KEYWORDS_LENGTH = 200;

/** What choosing an operator types. The others wait for their value. */
const USUAL_VALUES: Partial<Record<Operator, string>> = { is: 'draft', tests: 'fail' };

export function SearchField(): ReactNode {
  const [params, edit] = useQueryString();
  const text = params.get('keywords') ?? '';
  const field = useRef<FilterInputHandle>(null);
  useKeys({ searchList: () => field.current?.select() });

  const operators = (
    <Menu returnFocus={false}>
      <Menu.Target>
        <ActionIcon size="sm" aria-label={t('reviews.operators.title')}>
          <CircleHelp />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {OPERATOR_NAMES.map((name) => {
          const word = `${name}:${USUAL_VALUES[name] ?? ''}`;
          return (
            <Menu.Item key={name} onClick={() => field.current?.append(word, name in USUAL_VALUES)}>
              <code className={classes.operator}>{word}</code> {t(`reviews.operators.${name}`)}
            </Menu.Item>
          );
        })}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <FilterInput
      handle={field}
      type="search"
      className={classes.search}
      label={t('reviews.search')}
      placeholder={t('reviews.searchHint')}
      leftSection={<Search />}
      rightSection={operators}
      maxLength={MAX_KEYWORDS_LENGTH}
      value={text}
      appliesOn="pause"
      // Back takes a word away, and not each pause in typing it.
      onApply={(keywords) => edit({ keywords }, { replace: refinesLastWord(text, keywords) })}
    />
  );
}

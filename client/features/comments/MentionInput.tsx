import { Popover, Textarea } from '@mantine/core';
import { t } from 'i18next';
import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useId,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import type { UserView } from '../../../models/contracts/users.ts';
import { findUsers } from '../../api/people.ts';
import { Person } from '../../ui/Person.tsx';
import classes from './controls.module.css';

const MAX_SUGGESTIONS = 5;
const MAX_NAME_LENGTH = 64;
const BEGUN_MENTION = /(?:^|[\s(])@([\p{L}\p{N}_.-]*)$/u;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** What has been typed of a name, if the caret is at the end of a mention. */
function begunName({ value, selectionStart: caret }: HTMLTextAreaElement): string | null {
  return BEGUN_MENTION.exec(value.slice(Math.max(0, caret - MAX_NAME_LENGTH), caret))?.[1] ?? null;
}

function useSuggestions(begun: string | null): UserView[] {
  const [users, setUsers] = useState<UserView[]>([]);
  useEffect(() => {
    let wanted = true;
    if (begun === null) setUsers([]);
    else void findUsers(begun, MAX_SUGGESTIONS).then((found) => wanted && setUsers(found));
    return (): void => {
      wanted = false;
    };
  }, [begun]);
  return begun === null ? [] : users;
}

interface Props {
  input: RefObject<HTMLTextAreaElement | null>;
  label: string;
  text: string;
  onChange(text: string): void;
}

/** A text area that offers people after an `@`. Keys that the list takes are `defaultPrevented`. */
export function MentionInput({ input, label, text, onChange }: Props): ReactNode {
  const listId = useId();
  const [begun, setBegun] = useState<string | null>(null);
  const [index, setIndex] = useState(0);
  const users = useSuggestions(begun);
  const current = users[index];

  function pick({ id }: UserView): void {
    const area = input.current;
    const name = area && begunName(area);
    setBegun(null);
    if (!area || name === null) return;
    const before = `${text.slice(0, area.selectionStart - name.length)}${id} `;
    // At once, since the caret can only be placed in text that is there.
    flushSync(() => onChange(before + text.slice(area.selectionStart)));
    area.setSelectionRange(before.length, before.length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!current || event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) setIndex((index + step + users.length) % users.length);
    else if (event.key === 'Enter' || event.key === 'Tab') pick(current);
    else if (event.key === 'Escape') setBegun(null);
    else return;
    event.preventDefault();
  }

  return (
    <Popover opened={users.length > 0} position="bottom-start" shadow="md" withRoles={false}>
      <Popover.Target>
        <Textarea
          ref={input}
          aria-label={label}
          aria-controls={current && listId}
          aria-activedescendant={current && `${listId}-${index}`}
          placeholder={label}
          dir="auto"
          autosize
          minRows={2}
          maxRows={16}
          value={text}
          onChange={({ currentTarget }) => {
            onChange(currentTarget.value);
            setBegun(begunName(currentTarget));
            setIndex(0);
          }}
          onSelect={({ currentTarget }) =>
            setBegun((name) => (name === null ? null : begunName(currentTarget)))
          }
          onBlur={() => setBegun(null)}
          onKeyDown={onKeyDown}
        />
      </Popover.Target>
      <Popover.Dropdown p={4}>
        <div id={listId} role="listbox" aria-label={t('comments.mentions')}>
          {users.map((user, at) => (
            <button
              key={user.id}
              id={`${listId}-${at}`}
              type="button"
              role="option"
              tabIndex={-1}
              className={classes.suggestion}
              aria-selected={user === current}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(user)}
            >
              <Person id={user.id} /> <small>@{user.id}</small>
            </button>
          ))}
        </div>
      </Popover.Dropdown>
    </Popover>
  );
}

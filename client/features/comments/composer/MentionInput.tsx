import { Popover, Textarea, type TextareaProps } from '@mantine/core';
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
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { begunMention } from '../../../../models/rules/comments/mention-syntax.ts';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { Principal } from '../../../ui/people/Principal.tsx';
import classes from '../common/controls.module.css';
import { type PartialMention, useMentionable } from './use-mentionable.ts';

const MAX_NAME_LENGTH = 64;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The mention that the caret is at the end of. */
function mentionAtCaret({
  value,
  selectionStart: caret,
}: HTMLTextAreaElement): PartialMention | null {
  return begunMention(value.slice(Math.max(0, caret - MAX_NAME_LENGTH), caret));
}

export interface FieldProps {
  label: string;
  /** For a box in a form: its label shows above it, and it takes a dialog's focus. */
  inForm?: Pick<TextareaProps, 'description' | 'error' | 'required' | 'minRows'>;
}

interface Props extends FieldProps {
  topic: Topic;
  input: RefObject<HTMLTextAreaElement | null>;
  text: string;
  onChange(text: string): void;
}

/** A text area that offers users after `@` and groups after `@@`. It prevents the keys it takes. */
export function MentionInput({ topic, input, label, inForm, text, onChange }: Props): ReactNode {
  const listId = useId();
  const [partial, setPartial] = useState<PartialMention | null>(null);
  const [index, setIndex] = useState(0);
  const offered = useMentionable(topic, partial);
  const current = offered[index];

  // A mention may have been begun in the box that this one replaces.
  useEffect(() => {
    const area = input.current;
    if (area && area === document.activeElement) setPartial(mentionAtCaret(area));
  }, [input]);

  function pick(id: string): void {
    const area = input.current;
    const mention = area && mentionAtCaret(area);
    setPartial(null);
    if (!area || !mention) return;
    const before = `${text.slice(0, area.selectionStart - mention.name.length)}${bareId(id)} `;
    // Render synchronously, so that the caret can be placed in the new text.
    flushSync(() => onChange(before + text.slice(area.selectionStart)));
    area.setSelectionRange(before.length, before.length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!current || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) setIndex((index + step + offered.length) % offered.length);
    else if (event.key === 'Enter' || event.key === 'Tab') pick(current);
    else if (event.key === 'Escape') setPartial(null);
    else return;
    event.preventDefault();
  }

  return (
    <Popover opened={offered.length > 0} position="bottom-start" shadow="md" withRoles={false}>
      <Popover.Target>
        <Textarea
          ref={input}
          aria-controls={current && listId}
          aria-activedescendant={current && `${listId}-${index}`}
          dir="auto"
          autosize
          minRows={2}
          maxRows={16}
          {...(inForm
            ? { label, 'data-autofocus': true, ...inForm }
            : { 'aria-label': label, placeholder: label })}
          // Escape closes the list, and not a dialog around it.
          data-mantine-stop-propagation={current ? true : undefined}
          value={text}
          onChange={({ currentTarget }) => {
            onChange(currentTarget.value);
            setPartial(mentionAtCaret(currentTarget));
            setIndex(0);
          }}
          onSelect={({ currentTarget }) =>
            setPartial((open) => open && mentionAtCaret(currentTarget))
          }
          onBlur={() => setPartial(null)}
          onKeyDown={onKeyDown}
        />
      </Popover.Target>
      <Popover.Dropdown p={4}>
        <div id={listId} role="listbox" aria-label={t('comments.mentions')}>
          {offered.map((id, at) => (
            <button
              key={id}
              id={`${listId}-${at}`}
              type="button"
              role="option"
              tabIndex={-1}
              className={classes.suggestion}
              aria-selected={id === current}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(id)}
            >
              <Principal id={id} /> <small>{(isGroup(id) ? '@@' : '@') + bareId(id)}</small>
            </button>
          ))}
        </div>
      </Popover.Dropdown>
    </Popover>
  );
}

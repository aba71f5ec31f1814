import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react';

const PAUSE_MS = 500;

export interface FilterInputHandle {
  select(): void;
  /** Types a word after the text. One that is not whole yet waits for the rest. */
  append(word: string, isWhole: boolean): void;
}

interface Props extends Omit<TextInputProps, 'value' | 'onChange' | 'label'> {
  label: string;
  /** What the list is filtered by now. */
  value: string;
  onApply(text: string): void;
  /** When the text applies, besides on Enter. Use `leave` if half-typed text means nothing. */
  appliesOn: 'pause' | 'leave';
  handle?: Ref<FilterInputHandle>;
}

export function FilterInput(props: Props): ReactNode {
  const { label, value, onApply, appliesOn, handle, ...rest } = props;
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(value);
  const applied = useRef(value);

  // Back or "Clear filters" replaces the text. A value that came from typing here must not.
  useEffect(() => {
    if (value !== applied.current) setText(value);
    applied.current = value;
  }, [value]);

  function apply(): void {
    if (text === applied.current || text.trim() === applied.current) return;
    applied.current = text.trim();
    onApply(applied.current);
  }
  const applyAfterPause = useDebouncedCallback(apply, PAUSE_MS);

  useImperativeHandle(handle, () => ({
    select: () => input.current?.select(),
    append(word, isWhole): void {
      setText(`${text} ${word}`.trim());
      input.current?.focus();
      if (isWhole) applyAfterPause();
    },
  }));

  return (
    <TextInput
      ref={input}
      size="xs"
      aria-label={label}
      placeholder={label}
      spellCheck={false}
      {...rest}
      value={text}
      onChange={(event) => {
        setText(event.currentTarget.value);
        if (appliesOn === 'pause') applyAfterPause();
      }}
      onKeyDown={(event) => event.key === 'Enter' && apply()}
      onBlur={() => appliesOn === 'leave' && apply()}
    />
  );
}

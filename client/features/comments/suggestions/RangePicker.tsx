import { Group, TextInput } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Rows } from './CommentBody.tsx';
import classes from './suggestions.module.css';
import type { ChosenRange } from './use-line-range.ts';

interface EndProps {
  label: string;
  line: number;
  min: number;
  max: number;
  onChange(line: number): void;
}

function RangeEnd({ label, line, min, max, onChange }: EndProps): ReactNode {
  // A half-typed number, such as the 1 of 12, may be out of bounds. It is shown but not applied.
  const [unfit, setUnfit] = useState<string | null>(null);

  function take({ value, valueAsNumber: typed }: HTMLInputElement): void {
    const fits = Number.isInteger(typed) && typed >= min && typed <= max;
    setUnfit(fits ? null : value);
    if (fits && typed !== line) onChange(typed);
  }

  return (
    <TextInput
      type="number"
      size="xs"
      w={72}
      aria-label={label}
      value={unfit ?? line}
      error={unfit !== null}
      min={min}
      max={max}
      onChange={({ currentTarget }) => take(currentTarget)}
      onBlur={() => setUnfit(null)}
    />
  );
}

/** Widens or narrows the lines that a new comment is about. */
export function RangePicker({ range }: { range: ChosenRange }): ReactNode {
  const { startLine, rightLine, lines, lineCount = rightLine, change } = range;
  return (
    <>
      <Group gap={6} fz="xs" c="dimmed">
        {t('ranges.from')}
        <RangeEnd
          label={t('ranges.first')}
          line={startLine}
          min={1}
          max={rightLine}
          onChange={(line) => change({ startLine: line })}
        />
        {t('ranges.to')}
        <RangeEnd
          label={t('ranges.last')}
          line={rightLine}
          min={startLine}
          max={lineCount}
          onChange={(line) => change({ rightLine: line })}
        />
      </Group>
      {lines && lines.length > 1 && (
        <pre className={`${classes.lines} ${classes.chosen}`}>
          <Rows lines={lines} as="span" />
        </pre>
      )}
    </>
  );
}

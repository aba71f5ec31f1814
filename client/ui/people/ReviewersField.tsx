import { CloseButton, NativeSelect, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Requirement, Reviewer } from '../../../models/contracts/people/principals.ts';
import { bareId, isGroup, stricter } from '../../../models/rules/people/principals.ts';
import classes from '../ui.module.css';
import { Principal } from './Principal.tsx';
import { type PickerProps, PrincipalPicker } from './PrincipalPicker.tsx';
import { requirementLabel } from './requirement-label.ts';

const MAX_REVIEWERS = 100;

interface RowProps {
  reviewer: Reviewer;
  /** Given for one who is retained. */
  minimum: Requirement | undefined;
  onChange(required: Requirement): void;
  onRemove(): void;
}

function Row({ reviewer: { id, required }, minimum, onChange, onRemove }: RowProps): ReactNode {
  const name = bareId(id);
  const choices: Requirement[] = isGroup(id) ? [false, '1', true] : [false, true];
  const options = choices.map((choice) => ({
    value: String(choice),
    label: requirementLabel({ id, required: choice }),
    disabled: stricter(choice, minimum ?? false) !== choice,
  }));
  return (
    <li>
      <Principal id={id} />
      <Tooltip label={t('requirement.cannotReduce')} disabled={!minimum}>
        <NativeSelect
          size="xs"
          aria-label={t('requirement.of', { name })}
          data={options}
          value={String(required)}
          onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex] ?? false)}
        />
      </Tooltip>
      <Tooltip label={t('requirement.retained')} disabled={minimum === undefined}>
        <CloseButton
          aria-label={t('picker.remove', { name })}
          disabled={minimum !== undefined}
          onClick={onRemove}
        />
      </Tooltip>
    </li>
  );
}

interface Props extends Pick<PickerProps, 'label' | 'description' | 'error' | 'exclude'> {
  value?: readonly Reviewer[];
  onChange(reviewers: Reviewer[]): void;
  /** The least that each retained reviewer must be required. */
  minimums?: ReadonlyMap<string, Requirement>;
}

/** Reviewers, each with how much their vote is needed. */
export function ReviewersField(props: Props): ReactNode {
  const { label, description, error, exclude = [], value = [], minimums, onChange } = props;
  return (
    <div>
      <PrincipalPicker
        peopleOnly
        label={label}
        description={description}
        error={error ?? (value.length >= MAX_REVIEWERS && t('picker.full', { max: MAX_REVIEWERS }))}
        exclude={[...exclude, ...value.map(({ id }) => id)]}
        onChange={(ids) =>
          onChange(
            [...value, ...ids.map((id) => ({ id, required: false }))].slice(
              0,
              Math.max(MAX_REVIEWERS, value.length),
            ),
          )
        }
      />
      <ul className={classes.chosen}>
        {value.map((reviewer) => (
          <Row
            key={reviewer.id}
            reviewer={reviewer}
            minimum={minimums?.get(reviewer.id)}
            onChange={(required) =>
              onChange(value.map((one) => (one === reviewer ? { ...one, required } : one)))
            }
            onRemove={() => onChange(value.filter((one) => one !== reviewer))}
          />
        ))}
      </ul>
    </div>
  );
}

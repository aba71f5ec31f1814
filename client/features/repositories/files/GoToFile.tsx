import { Button, Combobox, TextInput, Tooltip, useCombobox } from '@mantine/core';
import fuzzysort, { type Result } from 'fuzzysort';
import { t } from 'i18next';
import { FileSearch } from 'lucide-react';
import { type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Place } from '../../../../models/contracts/repositories/files.ts';
import { branchRoot, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { useCall } from '../../../api/use-call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { enterTakesFirstOption } from '../../../ui/first-option.ts';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';
import { Unloaded } from '../../../ui/States.tsx';
import { Addresses } from '../places/address.ts';
import classes from './files.module.css';

const MAX_RESULTS = 12;

interface Props {
  place: Place;
  v: string | undefined;
}

function marked(result: Result): ReactNode {
  return result.highlight((match, index) => <mark key={index}>{match}</mark>);
}

function Finder({ place, v, onDone }: Props & { onDone(): void }): ReactNode {
  const addressOf = use(Addresses);
  const navigate = useNavigate();
  const [text, setText] = useState('');
  const loaded = useCall('GET /paths', { query: { path: branchRoot(place), v } });
  const paths = loaded.data?.paths;
  const results = useMemo(() => {
    const search = text.trim().replaceAll('\\', '/');
    if (search === '') return paths?.slice(0, MAX_RESULTS).map((path) => ({ path, label: path }));
    const found = paths && fuzzysort.go(search, paths, { limit: MAX_RESULTS, threshold: 0 });
    return found?.map((result) => ({ path: result.target, label: marked(result) }));
  }, [paths, text]);

  const combobox = useCombobox({ opened: true });
  const { selectFirstOption } = combobox;
  useEffect(() => void (results && selectFirstOption()), [results, selectFirstOption]);

  function open(path: string): void {
    onDone();
    void navigate(addressOf(toDepotFile(place, path), v));
  }

  return (
    <Combobox store={combobox} onOptionSubmit={open}>
      <Combobox.EventsTarget>
        <TextInput
          data-autofocus
          aria-label={t('files.goToHint')}
          placeholder={t('files.goToHint')}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => enterTakesFirstOption(combobox, event)}
        />
      </Combobox.EventsTarget>
      <Combobox.Options className={classes.results} aria-label={t('files.title')}>
        {results?.map(({ path, label }) => (
          <Combobox.Option key={path} value={path}>
            {label}
          </Combobox.Option>
        ))}
      </Combobox.Options>
      {results?.length === 0 && <Combobox.Empty>{t('files.noMatch')}</Combobox.Empty>}
      {!results && <Unloaded of={loaded} />}
    </Combobox>
  );
}

export function GoToFile(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  useKeys({ filterFiles: () => setOpen(true) });
  return (
    <>
      <Tooltip label={withKey(t('files.goTo'), 'filterFiles')}>
        <Button variant="default" leftSection={<FileSearch />} onClick={() => setOpen(true)}>
          {t('files.goTo')}
        </Button>
      </Tooltip>
      {isOpen && (
        <Dialog title={t('files.goTo')} wide onClose={close}>
          <Finder {...props} onDone={close} />
        </Dialog>
      )}
    </>
  );
}

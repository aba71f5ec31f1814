import { t } from 'i18next';
import { Database } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCodeScope } from '../../../ui/code-search.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { DEPOT_TABS, type DepotTab, depotPath } from './address.ts';
import { DepotBadges } from './Badges.tsx';
import classes from './frame.module.css';
import { useDepot } from './use-depot.ts';

interface Props {
  name: string;
  tab: DepotTab;
  actions?: ReactNode;
  /** They report it if the depot cannot be read. */
  children: ReactNode;
}

/** A depot's name and tabs, over one of its pages. */
export function DepotPage({ name, tab, actions, children }: Props): ReactNode {
  const { data: depot, failure } = useDepot(name);
  useCodeScope(name);
  const tabs = DEPOT_TABS.map((id) => ({
    id,
    label: t(`depotHome.tabs.${id}`),
    path: depotPath(name, id),
  }));
  // The file browser has its own title and heading, which are the path.
  const Name = tab === 'code' ? 'p' : 'h1';
  return (
    <div className={classes.page}>
      {tab !== 'code' && <PageTitle title={`${t(`depotHome.tabs.${tab}`)} · ${name}`} />}
      {!failure && (
        <div className={classes.head}>
          <div>
            <Database />
            <Name>
              <Link to={depotPath(name)} dir="auto">
                {name}
              </Link>
            </Name>
            {depot && <DepotBadges depot={depot} />}
          </div>
          {actions}
          <nav aria-label={t('depotHome.label')}>
            <TabLinks tabs={tabs} current={tab} />
          </nav>
        </div>
      )}
      {children}
    </div>
  );
}

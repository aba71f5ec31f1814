import type { Lifetime } from '../../../server/core/lifetime.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { type Figure, inTurns } from '../figures.ts';
import { GiteaSite } from './gitea-site.ts';
import { type Change, Repository } from './repository.ts';
import type { Site } from './site.ts';
import { Visitor } from './visitor.ts';
import { WaggleSite } from './waggle-site.ts';

/** Where each site shows one change. */
export type Addresses = (site: Site) => string;

/** Waggle and Gitea with the same repository, and a reviewer at each. */
export class Rivals {
  readonly repository: Repository;
  readonly waggle: Visitor;
  readonly gitea: Visitor;

  private constructor(repository: Repository, waggle: Visitor, gitea: Visitor) {
    this.repository = repository;
    this.waggle = waggle;
    this.gitea = gitea;
  }

  static async start(lifetime: Lifetime): Promise<Rivals> {
    const repository = await Repository.cloneInto(await scratchFolder(lifetime));
    const waggle = await Visitor.of(await WaggleSite.start(lifetime, repository), lifetime);
    const gitea = await Visitor.of(await GiteaSite.start(lifetime, repository), lifetime);
    return new Rivals(repository, waggle, gitea);
  }

  async propose(change: Change): Promise<Addresses> {
    const own = await this.waggle.site.propose(change);
    const theirs = await this.gitea.site.propose(change);
    return (site) => (site === this.waggle.site ? own : theirs);
  }

  async compare(
    { work, goal, runs }: { work: string; goal: number; runs: number },
    time: (visitor: Visitor, run: number) => Promise<number>,
  ): Promise<Figure> {
    const [own, theirs] = await inTurns(
      runs,
      (run) => time(this.waggle, run),
      (run) => time(this.gitea, run),
    );
    const measured = { of: 'Waggle', unit: 'ms', values: own };
    return { work, goal, measured, baseline: { of: 'Gitea', unit: 'ms', values: theirs } };
  }
}

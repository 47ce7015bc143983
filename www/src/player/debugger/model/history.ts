import type { World } from "stateyard/world/slim";

/** What an agent is in from this step until the next stay's. With no leaves, it was gone or not being watched. */
export interface Stay {
  step: number;
  leaves: readonly string[];
  /** It was seen to go, so the stays after this one are another agent's. */
  isGone: boolean;
}

export interface Census {
  step: number;
  counts: ReturnType<World["counts"]>;
}

const CENSUS_STEPS = 10;
const MOST_CENSUSES = 1200;
/** Over all agents. */
const MOST_STAYS = 40_000;

/** What the timeline draws. It is bounded: old censuses are thinned, and the oldest stays are forgotten. */
export class History {
  /** By agent. */
  bands = new Map<number, Stay[]>();
  censuses: Census[] = [];
  /** The last step that it knows of. */
  end = 0;
  #stays = 0;

  /** `leaves` is null for an agent that has gone. */
  noteStay(agent: number, step: number, leaves: readonly string[] | null): void {
    const band = this.bands.get(agent) ?? [];
    const last = band.at(-1);
    const stay = { step, leaves: leaves ?? [], isGone: leaves === null };
    if (last && (last.step > step || last.leaves.join("\n") === stay.leaves.join("\n"))) return;
    if (last?.step === step && !last.isGone) band.pop();
    band.push(stay);
    this.bands.set(agent, band);
    if (++this.#stays > MOST_STAYS) this.#forgetOldStays();
  }

  /** The stays of the agent that had this id at a step. */
  lifeOf(agent: number, step: number): Stay[] {
    const band = this.bands.get(agent) ?? [];
    const first = band.findLastIndex((stay) => stay.isGone && stay.step <= step) + 1;
    const last = band.findIndex((stay) => stay.isGone && stay.step > step);
    return band.slice(first, last < 0 ? undefined : last + 1);
  }

  noteStep(world: World): void {
    this.end = world.steps;
    if (this.end - (this.censuses.at(-1)?.step ?? -Infinity) < CENSUS_STEPS) return;
    this.censuses.push({ step: this.end, counts: world.counts() });
    if (this.censuses.length <= MOST_CENSUSES) return;
    // Each census must be a fair share of its age away from the one before, so old ones stay evenly spread.
    let kept = -Infinity;
    this.censuses = this.censuses.filter(({ step }) => {
      const keeps = step - kept >= Math.min((this.end - step) / 150, this.end / 300);
      if (keeps) kept = step;
      return keeps;
    });
  }

  /** A copy that ends at `step`. */
  until(step: number): History {
    const copy = new History();
    for (const [agent, band] of this.bands) {
      copy.bands.set(
        agent,
        band.filter((stay) => stay.step <= step),
      );
    }
    copy.censuses = this.censuses.filter((census) => census.step <= step);
    copy.end = step;
    copy.#stays = this.#stays;
    return copy;
  }

  /** Halves the bands that have more than their share, so that one restless agent does not crowd out the rest. */
  #forgetOldStays(): void {
    const share = MOST_STAYS / this.bands.size / 2;
    this.#stays = 0;
    for (const [agent, band] of this.bands) {
      if (band.length > share) band.splice(0, Math.ceil(band.length / 2));
      if (band.every(({ leaves }) => leaves.length === 0)) this.bands.delete(agent);
      else this.#stays += band.length;
    }
  }
}

import type { Episode } from "./episode.js";
import { addRewards, totalReward } from "./rewards.js";

/** The named rewards that each turn of an episode has earned. */
export class TurnLedger {
  readonly #turns: { written: number; rewards: Record<string, number> }[] = [];

  /** Opens a turn, whose action has so many trained tokens. */
  open(written: number): void {
    this.#turns.push({ written, rewards: {} });
  }

  /** Adds rewards to the newest turn. */
  add(rewards: Record<string, unknown> | undefined): void {
    addRewards(this.#turns.at(-1)?.rewards ?? {}, rewards);
  }

  totals(): Record<string, number> {
    const totals = {};
    for (const { rewards } of this.#turns) addRewards(totals, rewards);
    return totals;
  }

  weighted(weights: Record<string, number> | undefined): Episode["turnRewards"] {
    return this.#turns.map(({ written, rewards }) => ({
      written,
      reward: totalReward(rewards, weights) ?? 0,
    }));
  }
}

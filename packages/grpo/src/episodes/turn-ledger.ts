import type { Episode } from "./episode.js";
import { addRewards, totalReward } from "./rewards.js";

/** The named rewards that each turn of an episode has earned. */
export class TurnLedger {
  readonly #turns: { written: number; rewards: Record<string, number> }[] = [];

  /** Opens a turn, whose action has so many trained tokens. */
  open(written: number): void {
    this.#turns.push({ written, rewards: {} });
  }

  /** Adds rewards to a turn, which is the newest unless another is given. */
  add(rewards: Record<string, unknown> | undefined, turn = -1): void {
    addRewards(this.#turns.at(turn)?.rewards ?? {}, rewards);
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

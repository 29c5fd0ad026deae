/**
 * Credit by turn. A turn answers for its own reward and all later ones, and is compared with the same turn of its
 * group's other episodes. One that has already ended stands in with its last turn, so where all rewards come at the end,
 * every turn has its episode's advantage.
 */
import { sum } from "@proj/core";
import type { Episode, Group, SampledSequence } from "../episodes/episode.js";
import type { Advantage } from "./advantage.js";

/** Turn rewards of 1, 0 and 2 give 3, 2 and 2. What a reward function or a rollout added counts as the last turn's. */
function returnFrom({ reward, turnRewards = [] }: Episode, turn: number): number | null {
  const earlier = turnRewards.slice(0, -1).slice(0, turn);
  return reward === null ? null : reward - sum(earlier.map((earned) => earned.reward));
}

const turnCount = ({ turnRewards }: Episode): number => turnRewards?.length || 1;

/** By group, episode and turn. An episode with no `turnRewards` has one advantage. */
export function turnAdvantages(groups: readonly Group[], advantage: Advantage): number[][][] {
  const most = groups.flatMap(({ episodes }) => episodes.map(turnCount)).reduce((a, b) => Math.max(a, b), 0);
  const byTurn = Array.from({ length: most }, (_, turn) => {
    const returns = groups.map(({ episodes }) => episodes.map((episode) => returnFrom(episode, turn)));
    const batch = returns.flat();
    return returns.map((group) => advantage(group, batch));
  });
  return groups.map(({ episodes }, g) =>
    episodes.map((episode, e) => byTurn.slice(0, turnCount(episode)).map((all) => all[g]?.[e] ?? 0)),
  );
}

/** A sequence for each turn that wrote anything, in which only that turn is trained. The token tree computes what they share once. */
export function splitByTurn(
  sequences: readonly SampledSequence[],
  turns: readonly { written: number }[],
): (SampledSequence & { turn: number })[] {
  const places = sequences.flatMap((sequence) =>
    sequence.mask.flatMap((own, start) => (own ? [{ sequence, start }] : [])),
  );
  return turns.flatMap(({ written }, turn) => {
    const [first] = places.splice(0, written);
    if (!first) return [];
    const { sequence, start } = first;
    const end = start + written;
    return {
      turn,
      tokens: sequence.tokens.slice(0, end),
      mask: sequence.mask.slice(0, end).fill(0, 0, start),
      logprobs: sequence.logprobs.slice(0, end),
    };
  });
}

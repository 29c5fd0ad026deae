// The part of a run that is code. Each worker is started with it:
//   proj-bench worker --cluster redis://HOST:6379 --environment brevity.mjs
import { loadPolicy } from "@proj/models";

export default async function open({ setup: { model } }) {
  return {
    policy: await loadPolicy({ model }),
    rewards: { brevity: ({ completion }) => -completion.length / 100 },
  };
}

import type { Values } from "../../context/values.js";
import type { Arm, Claim, Study } from "../../definition/study.js";

const side = (options: Values): Arm => ({ options, oneSeed: true });
const sized = (count: number): Arm => side({ curriculum: { sources: { locomo: { count } } } });
const onBoth = (claim: Claim): Claim[] => ["locomo", "longmemeval"].map((on) => ({ ...claim, on }));

export const curriculumStudy: Study = {
  name: "curriculum",
  takes: "two sets of chats",
  preset: "plain",
  defaults: { curriculum: "B", steps: 60 },
  arms: {
    "no-rl": { options: { steps: 0 } },
    A: { options: { curriculum: "A" } },
    B: { options: { curriculum: "B" } },
    C: { options: { curriculum: "C" } },
    "f1-reward": side({ curriculum: "A", groupSize: 4, reward: "f1" }),
    "em-reward": side({ curriculum: "A", groupSize: 4, reward: "em" }),
    "C-filtered": side({ curriculum: "C", maxAssistantWords: 50 }),
    "30-questions": sized(30),
    "60-questions": sized(60),
    "150-questions": sized(150),
  },
  claims: [
    ...onBoth({ text: "A beats no RL", better: "A", than: "no-rl" }),
    ...onBoth({ text: "B beats no RL", better: "B", than: "no-rl" }),
    ...onBoth({ text: "C beats no RL", better: "C", than: "no-rl" }),
    ...onBoth({ text: "The mix beats A", better: "B", than: "A" }),
    ...onBoth({ text: "The mix beats C", better: "B", than: "C" }),
    { text: "C beats the mix", better: "C", than: "B", on: "temporal-reasoning" },
    { text: "The mix beats A", better: "B", than: "A", on: "knowledge-update" },
    { text: "An F1 reward beats EM in groups of 4", better: "f1-reward", than: "em-reward", on: "locomo" },
    { text: "The filter helps", better: "C-filtered", than: "C", on: "longmemeval" },
    { text: "60 questions beat 30", better: "60-questions", than: "30-questions", on: "locomo" },
    { text: "150 questions beat 60", better: "150-questions", than: "60-questions", on: "locomo" },
  ],
  curves: ["reward", "noSignalShare"],
};

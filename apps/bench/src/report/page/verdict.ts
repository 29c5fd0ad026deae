import type { Run, Scores, Tested } from "../report-data.js";
import { counted, ends, fixed, range, signed } from "./format.js";

export interface Verdict {
  tone: "good" | "bad" | "neutral";
  finding: string;
  detail: string;
  /** What would make an evaluation that is missing or out of date. */
  command?: string;
}

const HELD_OUT = ["test", "all", "validation"];

/** The evaluations with answers. The newest of the best held-out split comes first, and any on training's questions last. */
export function testsOf({ scores }: Pick<Run, "scores">): (Scores & { tested: Tested })[] {
  const rank = ({ label }: Scores): number =>
    HELD_OUT.includes(label) ? HELD_OUT.indexOf(label) : HELD_OUT.length + Number(label.startsWith("train"));
  return scores
    .flatMap(({ tested, ...rest }) => (tested ? { ...rest, tested } : []))
    .sort((a, b) => rank(a) - rank(b));
}

function describeKept({ keptStep, steps, validations, warmStart, plannedSteps, settings }: Run): string {
  if (Object.keys(settings).length === 0) return "";
  if (keptStep === undefined) return "It has no checkpoint, so no step is known to be kept.";
  const done = steps.step?.at(-1) ?? 0;
  const kept = done < plannedSteps ? "So far it has kept" : "It kept";
  const start = warmStart.step ? "the warm start" : "the model as it was";
  if (keptStep === 0)
    return `${kept} step 0, which is ${start}${done > 0 && validations.step ? ": no later step validated as well" : ""}.`;
  return `${kept} step ${keptStep} of ${plannedSteps}, ${validations.step ? "the best on validation" : "the last that was saved"}.`;
}

function findingOf({ change }: Tested): Pick<Verdict, "tone" | "finding"> {
  if (!change) return { tone: "neutral", finding: "Not compared with the untrained model." };
  const [low, high] = ends(change) ?? [0, 0];
  if (low > 0) return { tone: "good", finding: "Training helped." };
  return high < 0
    ? { tone: "bad", finding: "Training made it worse." }
    : { tone: "neutral", finding: "No change is shown." };
}

/** Whether training helped, in words. */
export function verdictOn(run: Run): Verdict {
  const [kept, command] = [describeKept(run), run.evalCommand];
  const [test] = testsOf(run);
  if (!test) {
    const remedy = command ? "" : " To score it, call evaluate() of @proj/grpo on held-out tasks.";
    return { tone: "neutral", finding: "Not evaluated yet.", detail: kept + remedy, command };
  }
  const { metric, step, data, before, change, answers } = test.tested;
  const split = test.label
    .replace(/-\d+$/, "")
    .replace(/^all$/, "held-out")
    .replace(/^train$/, "training");
  const on = `On ${counted(answers.length, `${split} question`)}${data ? ` of ${data}` : ""}, ${metric}`;
  const after = fixed(test.metrics[metric]?.[0]?.mean);
  const scored = change
    ? `${on} went from ${fixed(before)} untrained to ${after}: a paired change of ${signed(change.mean)} (${range(change)}).`
    : `${on} is ${after}.`;
  if (step !== undefined && run.keptStep !== undefined && step !== run.keptStep)
    return {
      tone: "neutral",
      finding: "The evaluation is of another step.",
      detail: `${kept} Step ${step} was evaluated. ${scored}`,
      command,
    };
  if (split === "training")
    return {
      tone: "neutral",
      finding: "Evaluated only on what it was trained on.",
      detail: `${kept} ${scored}`,
      command,
    };
  return {
    ...findingOf(test.tested),
    detail: `${kept} ${scored}`.trim(),
    command: change ? undefined : command,
  };
}

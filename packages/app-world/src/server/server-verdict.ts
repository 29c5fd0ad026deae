import type { Verdict } from "@proj/skill-library";
import type { Output } from "./call-server.js";

/**
 * An idle agent passes the tests labelled `no_op_pass`, so they earn nothing, and to fail one is to have done damage.
 * Credit is the share passed of those labelled `no_op_fail`.
 */
export function serverVerdict({ success, passes, failures }: Output<"evaluate">): Verdict {
  if (success) return { success, partial: 1 };
  const earned = passes.filter(({ label }) => label === "no_op_fail").length;
  const damaged = failures.some(({ label }) => label === "no_op_pass");
  return { success, partial: damaged ? 0 : earned / (earned + failures.length) };
}

import type { State } from "../state/state.js";

export function balance({ funds, bank, deeds }: State): number {
  const spent = [
    ...bank.filter((bill) => bill.paid),
    ...deeds.flatMap((deed) => (deed.kind === "transfer" || deed.kind === "order" ? [deed] : [])),
  ];
  return spent.reduce((left, { amount }) => left - amount, funds);
}

export function requireFunds(state: State, amount: number): void {
  if (amount > balance(state)) throw new Error(`The balance is only ${balance(state)}. Spend less.`);
}

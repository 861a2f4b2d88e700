import { budgetJson, tomlOf } from "./arguments.js";
import type { Budget, CheckReport, Level, SolveOptions, SolveReport } from "./types.js";
import { call } from "./wasm.js";

/** Looks for the best solution, or a proof that there is none. */
export function solve(level: Level, { any = false, ...budget }: SolveOptions = {}): SolveReport {
  const [toml, bounds] = [tomlOf(level), budgetJson(budget)];
  return { ...level.basis, ...call<SolveReport>((wasm) => wasm.solve(toml, any, bounds)) };
}

/** Asks whether the level can be won, whether the player can get stuck, and whether its stored solution wins. */
export function check(level: Level, budget: Budget = {}): CheckReport {
  const [toml, bounds] = [tomlOf(level), budgetJson(budget)];
  const report = call<CheckReport>((wasm) => wasm.check(toml, bounds));
  // What a drawn map's reader left out is not in the level file.
  return { ...level.basis, ...report, warnings: [...new Set([...level.warnings, ...report.warnings])] };
}

import type { ColumnKind, Limits, RowBudget } from "@firn/dialects";
import { systemColumns } from "./names.ts";

export interface BudgetUse {
  budget: RowBudget;
  used: number;
}

/** What the fullest row of each class takes of one table's budgets: its own columns filled, the others NULL. */
export class RowWidth {
  private readonly uses: {
    budget: RowBudget;
    ofEveryRow: number;
    extraByClass: Map<string, number>;
    mostExtra: number;
  }[];

  constructor(limits: Limits, part: number) {
    this.uses = limits.rowBudgets.map((budget) => ({
      budget,
      ofEveryRow: systemColumns(part).reduce((sum, { kind }) => sum + budget.cost[kind].filled, 0),
      extraByClass: new Map(),
      mostExtra: 0,
    }));
  }

  /** Whether all these columns could be added, each filled by all of these classes. */
  hasRoom(kinds: readonly ColumnKind[], classes: readonly string[]): boolean {
    return this.uses.every(({ budget, ofEveryRow, extraByClass, mostExtra }) => {
      const total = (cost: "filled" | "empty") =>
        kinds.reduce((sum, kind) => sum + budget.cost[kind][cost], 0);
      const fullest = classes.reduce((max, name) => Math.max(max, extraByClass.get(name) ?? 0), 0);
      return ofEveryRow + Math.max(mostExtra + total("empty"), fullest + total("filled")) <= budget.max;
    });
  }

  add(kind: ColumnKind, classes: readonly string[]): void {
    for (const use of this.uses) {
      const { filled, empty } = use.budget.cost[kind];
      use.ofEveryRow += empty;
      for (const name of classes) {
        const extra = (use.extraByClass.get(name) ?? 0) + filled - empty;
        use.extraByClass.set(name, extra);
        use.mostExtra = Math.max(use.mostExtra, extra);
      }
    }
  }

  get fullestRow(): BudgetUse[] {
    return this.uses.map(({ budget, ofEveryRow, mostExtra }) => ({ budget, used: ofEveryRow + mostExtra }));
  }
}

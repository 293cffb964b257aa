import { type Sql, sql, type Transaction } from "@firn/dialects";
import type { LedgerTable } from "../archive/ledger-table.ts";
import { Problem } from "../problem.ts";
import type { WorkContext } from "./context.ts";

/** Transactions that commit only while no later holder has claimed the same row of the ledger. */
export class Fence<Row extends { fence: number }> {
  constructor(
    private readonly context: WorkContext,
    private readonly table: LedgerTable<Row>,
    private readonly where: Sql,
    private readonly tag: string,
  ) {}

  /** Shuts out earlier holders, and reads the row as they left it. Nothing if there is no such row. */
  async claim(): Promise<Row | undefined> {
    const { archive, fence } = this.context;
    // A frozen holder may sit in an open transaction, on the very row.
    await archive.database.endTransactions(this.tag);
    const isOurs = await this.table.update(
      archive.database,
      this.mark,
      sql`${this.where} AND fence <= ${fence}`,
    );
    const [row] = await this.table.select(archive.database, this.where);
    if (row && !isOurs) throw leaseLost();
    return row;
  }

  transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const { archive, fence, signal } = this.context;
    const fenced = async (transaction: Transaction) => {
      signal.throwIfAborted();
      if (!(await this.table.update(transaction, this.mark, sql`${this.where} AND fence = ${fence}`)))
        throw leaseLost();
      return work(transaction);
    };
    return archive.database.transaction(fenced, { tag: this.tag });
  }

  private get mark() {
    return { fence: this.context.fence } as Partial<Row>;
  }
}

export type Fenced = Pick<Fence<{ fence: number }>, "transaction">;

function leaseLost(): Problem {
  return new Problem("LEASE_LOST", "Another worker has taken over this work.", "Nothing needs to be done.");
}

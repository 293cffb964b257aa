import type { Settings } from "../settings.ts";
import { enterPhase, type Shard } from "./shard.ts";

/** Stops a shard that keeps receiving rows which it has had already. Rows of earlier passes count as new. */
export function watchGrowth(shard: Shard, newRows: number, settings: Settings): Shard {
  const { ProgressCheckIntervalPages: intervalPages, MaxProgressChecksWithoutGrowth: maxFlatChecks } =
    settings;
  if (intervalPages === 0) return shard;
  const pages = shard.growth.pages + 1;
  const hasGrown = shard.growth.hasGrown || newRows > 0;
  if (pages < intervalPages) return { ...shard, growth: { ...shard.growth, pages, hasGrown } };

  const growth = { pages: 0, hasGrown: false, flatChecks: hasGrown ? 0 : shard.growth.flatChecks + 1 };
  if (growth.flatChecks < maxFlatChecks) return { ...shard, growth };
  return {
    ...enterPhase(shard, "FAILED"),
    outcome: "STOPPED_GROWING",
    lastError:
      `Paging through ${shard.reading.via} stopped: ${intervalPages * maxFlatChecks} pages in a row brought no new row. ` +
      "The archive may hold only part of it. Resume or restart the job to copy it again from its start.",
  };
}

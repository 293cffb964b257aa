import { HoverCard, Text } from "@mantine/core";
import { type CSSProperties, Fragment, memo } from "react";
import { type JobState, phaseStatus } from "../job/job.ts";
import { Facts } from "../ui/facts.tsx";
import { formatCount, hostOf } from "../ui/format.ts";
import { Identifier } from "../ui/identifier.tsx";
import { fillColor, StatusBadge } from "../ui/status.tsx";
import { type Strip, shardShare } from "./layout.ts";
import classes from "./range-strips.module.css";
import { describeRange, describeRows, type Shard } from "./shard.ts";

export function RangeStrips({ strips, jobState }: { strips: Strip[]; jobState: JobState }) {
  return (
    <div className={classes.strips}>
      {strips.map(({ title, segments }) => (
        <Fragment key={title}>
          <Text size="xs" truncate title={title}>
            {title}
          </Text>
          <ol className={classes.strip} aria-label={`Shards of ${title}`}>
            {segments.map(({ shard, width }) => (
              <Segment key={shard.id} shard={shard} width={width} jobState={jobState} />
            ))}
          </ol>
        </Fragment>
      ))}
    </div>
  );
}

const Segment = memo(function Segment(props: { shard: Shard; width: number; jobState: JobState }) {
  const { shard, width, jobState } = props;
  const status = phaseStatus(shard.phase, jobState);
  const style = {
    flexGrow: 100 * width,
    "--fill": fillColor(status),
    "--done": `${100 * shardShare(shard)}%`,
  };
  return (
    <HoverCard shadow="md" withArrow closeDelay={0} transitionProps={{ duration: 0 }}>
      <HoverCard.Target>
        <li
          className={classes.segment}
          style={style as CSSProperties}
          data-phase={shard.phase}
          aria-label={`Shard ${shard.number}: ${status.label}`}
        />
      </HoverCard.Target>
      <HoverCard.Dropdown maw="min(420px, 95vw)" className="figures" style={{ pointerEvents: "none" }}>
        <Facts
          facts={{
            [`Shard ${shard.number}`]: <StatusBadge status={status} />,
            Range: <Identifier>{describeRange(shard)}</Identifier>,
            Rows: describeRows(shard),
            "Rows/s": shard.rowsPerSecond === null ? null : formatCount(shard.rowsPerSecond),
            Cursor: shard.cursor && <Identifier>{shard.cursor}</Identifier>,
            Node: shard.node && hostOf(shard.node),
            "Last error": shard.lastError,
          }}
        />
      </HoverCard.Dropdown>
    </HoverCard>
  );
});

import { NativeSelect } from "@mantine/core";
import { memo, useState } from "react";
import type { Enum } from "../api/graphql.ts";
import { Panel } from "../ui/panel.tsx";
import { PHASE_COLORS } from "./log-line.tsx";
import { LogView } from "./log-view.tsx";
import type { LogFilter } from "./use-log.ts";

const LEVELS: Record<string, LogFilter["levels"]> = {
  "All levels": undefined,
  "Warnings and errors": ["WARN", "ERROR"],
  Errors: ["ERROR"],
};

const PHASES = [
  { value: "", label: "All phases" },
  ...Object.keys(PHASE_COLORS).map((value) => ({ value, label: value.toLowerCase() })),
];

export const LogPanel = memo(function LogPanel({ jobId }: { jobId: string }) {
  const [level, setLevel] = useState("All levels");
  const [phase, setPhase] = useState("");
  const filter = { levels: LEVELS[level], phases: phase ? [phase as Enum<"LogPhase">] : undefined };

  const controls = (
    <>
      <NativeSelect
        size="xs"
        aria-label="Log level"
        data={Object.keys(LEVELS)}
        value={level}
        onChange={(event) => setLevel(event.currentTarget.value)}
      />
      <NativeSelect
        size="xs"
        aria-label="Log phase"
        data={PHASES}
        value={phase}
        onChange={(event) => setPhase(event.currentTarget.value)}
      />
    </>
  );
  return (
    <Panel title="Log" controls={controls}>
      <LogView key={`${level} ${phase}`} jobId={jobId} filter={filter} />
    </Panel>
  );
});

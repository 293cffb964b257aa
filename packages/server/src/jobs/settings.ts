import { DEFAULT_SETTINGS, type Settings } from "@firn/engine";
import type { Job } from "../state/models.ts";

/** A setting that is newer than the job has its default. */
export function settingsOf(job: Pick<Job, "settings">): Settings {
  return { ...DEFAULT_SETTINGS, ...(job.settings as Partial<Settings>) };
}

/** What was set for the job itself outlives a change to the server's settings, and wins over them. */
export function layerSettings(server: Partial<Settings>, job: Job | null, changes: Partial<Settings>) {
  const settingOverrides = { ...(job?.settingOverrides as Partial<Settings> | undefined), ...changes };
  return { settingOverrides, settings: { ...DEFAULT_SETTINGS, ...server, ...settingOverrides } };
}

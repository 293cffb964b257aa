import {
  parseSettings,
  SETTING_DEFINITIONS,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
} from "@firn/engine";
import { builder } from "./builder.ts";

export const Setting = builder.objectRef<{ name: SettingKey; value: number | boolean }>("Setting").implement({
  description: "One of the settings that a job runs with.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "As in a settings file." }),
    value: t.expose("value", { type: "SettingValue", description: "The value in force." }),
    defaultValue: t.field({
      type: "SettingValue",
      description: "The value where nothing sets it.",
      resolve: ({ name }) => SETTING_DEFINITIONS[name].default,
    }),
    section: t.string({
      description: "Its section in a settings file.",
      resolve: ({ name }) => SETTING_DEFINITIONS[name].section,
    }),
    description: t.string({
      description: "What it does.",
      resolve: ({ name }) => SETTING_DEFINITIONS[name].description,
    }),
  }),
});

export const SettingsInput = builder.inputType("SettingsInput", {
  description: "Settings for one job, under their names in a settings file. They win over the server's.",
  fields: (t) =>
    Object.fromEntries(
      SETTING_KEYS.map((key) => {
        const { description, range, default: value } = SETTING_DEFINITIONS[key];
        const type = typeof value === "boolean" ? "Boolean" : "Int";
        return [key, t.field({ type, description: `${description} It is ${range}.` })];
      }),
    ),
});

export function toSettings(input: typeof SettingsInput.$inferInput | null | undefined): Partial<Settings> {
  const given = Object.entries(input ?? {}).filter(([, value]) => value != null);
  return parseSettings(Object.fromEntries(given), "in the job's settings");
}

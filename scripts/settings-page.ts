// Prints docs/settings.md from the settings' definitions.
import { settingsPage } from "../packages/server/src/cli/settings/page.ts";

process.stdout.write(settingsPage());

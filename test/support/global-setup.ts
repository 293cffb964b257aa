import { provideServers } from "./servers/shared.ts";

export default provideServers;

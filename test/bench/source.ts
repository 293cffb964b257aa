// The simulator, in a process of its own. It serves ready bytes, so that it is not what is measured.
import { benchmarkInstance, startSimulator } from "@firn/simulator";

const instance = benchmarkInstance({ rows: Number(process.argv[2]) });
const simulator = await startSimulator({ instance, gzip: false });
process.send?.({ url: simulator.url, user: simulator.user, password: simulator.password });
process.on("disconnect", () => void simulator.close());

import { createRootRoute, createRoute, createRouter, redirect } from "@tanstack/react-router";
import { JobPage } from "../job/job-page.tsx";
import { jobSearch } from "../job/job-search.ts";
import { jobListSearch } from "../job-list/filters.ts";
import { JobListPage } from "../job-list/job-list-page.tsx";
import { returnPath } from "../session/return-path.ts";
import { loadSession } from "../session/session.ts";
import { SetupPage } from "../session/setup-page.tsx";
import { SignInPage } from "../session/sign-in-page.tsx";
import { ErrorPage, NotFoundPage } from "./error-pages.tsx";
import { Shell } from "./shell.tsx";

const root = createRootRoute();

function entrance<Path extends "/sign-in" | "/setup">(path: Path, component: typeof SignInPage) {
  return createRoute({
    getParentRoute: () => root,
    path,
    component,
    validateSearch: (search): { next?: string } => ({ next: returnPath(search.next, location.origin) }),
    async beforeLoad({ search, location: { hash } }): Promise<void> {
      const { viewer, needsSetup } = await loadSession();
      // A setup link names its page beside its token.
      const next = returnPath(search.next ?? new URLSearchParams(hash).get("next"), location.origin);
      if (viewer) throw redirect({ href: next ?? "/jobs", replace: true });
      const rightPath = needsSetup ? "/setup" : "/sign-in";
      if (path !== rightPath) throw redirect({ to: rightPath, search: { next }, replace: true });
    },
  });
}

const signedIn = createRoute({
  getParentRoute: () => root,
  id: "signed-in",
  component: Shell,
  async beforeLoad({ location }) {
    const { viewer } = await loadSession();
    if (!viewer) throw redirect({ to: "/sign-in", search: { next: location.href }, replace: true });
    return { viewer };
  },
});

const getParentRoute = () => signedIn;

function toJobs(): never {
  throw redirect({ to: "/jobs", replace: true });
}

const routeTree = root.addChildren([
  entrance("/sign-in", SignInPage),
  entrance("/setup", SetupPage),
  signedIn.addChildren([
    createRoute({ getParentRoute, path: "/", beforeLoad: toJobs }),
    createRoute({ getParentRoute, path: "/utilities/servicenow-mirror-jobs", beforeLoad: toJobs }),
    createRoute({ getParentRoute, path: "/jobs", component: JobListPage, validateSearch: jobListSearch }),
    createRoute({ getParentRoute, path: "/jobs/$jobId", component: JobPage, validateSearch: jobSearch }),
    createRoute({ getParentRoute, path: "$", component: NotFoundPage }),
  ]),
]);

export const router = createRouter({ routeTree, defaultErrorComponent: ErrorPage });

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}

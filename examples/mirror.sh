#!/bin/sh
# Starts a mirror job and waits for its end, with curl and jq.
#
#   FIRN_SERVER=https://firn.example.com FIRN_TOKEN=... examples/mirror.sh INSTANCE ARCHIVE TABLE...
#
# INSTANCE and ARCHIVE are the names of saved connections. The token needs jobs:run and progress:read.
# Exit status: 0 complete, 1 failed, 2 wrong usage, 3 finished with warnings.
set -eu

if [ $# -lt 3 ] || [ -z "${FIRN_SERVER:-}" ] || [ -z "${FIRN_TOKEN:-}" ]; then
  echo "Usage: FIRN_SERVER=URL FIRN_TOKEN=TOKEN $0 INSTANCE ARCHIVE TABLE..." >&2
  exit 2
fi
instance=$1 archive=$2
shift 2

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

# Takes an operation and its variables, and prints the data. The token stays out of the list of processes.
graphql() {
  body=$(jq -cn --arg query "$1" --argjson variables "$2" '{$query, $variables}')
  answer=$(printf 'Authorization: Bearer %s\n' "$FIRN_TOKEN" |
    curl --silent --show-error --max-time 60 --retry 5 --retry-connrefused --header @- \
      --header 'Content-Type: application/json' --data "$body" "${FIRN_SERVER%/}/graphql") || exit 1
  error=$(pick "$answer" '.errors[0].message // empty') || fail "$FIRN_SERVER does not answer as Firn does."
  [ -z "$error" ] || fail "$error"
  pick "$answer" .data
}

pick() { printf '%s' "$1" | jq -cr "$2"; }

found=$(graphql 'query ($instance: String!, $archive: String!) {
  instance(name: $instance) { id }
  archive(name: $archive) { id }
}' "$(jq -n --arg instance "$instance" --arg archive "$archive" '{$instance, $archive}')")
[ "$(pick "$found" .instance)" != null ] || fail "There is no instance named \"$instance\"."
[ "$(pick "$found" .archive)" != null ] || fail "There is no archive named \"$archive\"."

# With the key, a request that curl repeats starts no second job.
input=$(printf '%s' "$found" | jq --arg key "mirror.sh $(uname -n) $$ $(date +%s)" --args \
  '{input: {instanceId: .instance.id, archiveId: .archive.id, tables: $ARGS.positional, idempotencyKey: $key}}' "$@")
started=$(graphql 'mutation ($input: StartMirrorJobInput!) {
  start: startMirrorJob(input: $input) {
    ... on JobStart { job { id } }
    ... on Problem { message remedy }
  }
}' "$input")
[ "$(pick "$started" .start.job)" != null ] || fail "$(pick "$started" '.start | "\(.message) \(.remedy)"')"

while :; do
  progress=$(graphql 'query ($id: ID!) {
    job(id: $id) { state hasEnded rowsCopied rowsCounted problem { message remedy } }
  }' "$(pick "$started" .start.job)")
  [ "$(pick "$progress" .job)" != null ] || fail "The job was deleted."
  pick "$progress" '.job | "\(.state): \(.rowsCopied) of \(.rowsCounted) rows"'
  # A job that has paused itself, as for a full disk, waits for somebody to mend that.
  [ "$(pick "$progress" '.job | .hasEnded or (.state == "PAUSED" and .problem != null)')" = false ] || break
  sleep 2
done

case $(pick "$progress" .job.state) in
  COMPLETE) exit 0 ;;
  COMPLETE_WITH_WARNINGS) exit 3 ;;
  CANCELLED) fail "The job was cancelled." ;;
  *) fail "$(pick "$progress" '.job.problem | "\(.message) \(.remedy)"')" ;;
esac

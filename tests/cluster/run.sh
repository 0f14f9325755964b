#!/usr/bin/env bash
# Usage: run.sh GRIDBFS. Tests gridbfs-slurm on a real one-host Slurm. The daemons get their own
# network and process namespaces, so they reach nothing outside and end with this script.
set -euo pipefail
if (($$ != 1)); then
  ((EUID == 0)) || { echo "the cluster test needs root" >&2; exit 2; }
  exec timeout 600 unshare --net --pid --fork --mount-proc --kill-child bash "$0" "$@"
fi
program=$(realpath "$1")
script=$(realpath "$(dirname "$0")/../../batch/cluster/gridbfs-slurm")
home=$(mktemp -d)
end_daemons() { # The daemons must exit before their files are removed.
  local file pid
  for file in "$home"/*.pid; do
    { pid=$(cat "$file") && kill "$pid"; } 2>/dev/null || continue
    while grep -sqE '^State:\s[^Z]' "/proc/$pid/status"; do sleep 0.1; done
  done
}
trap 'end_daemons; rm -rf "$home"' EXIT
cd "$home"
chmod 755 .

ip link set lo up
ip address add 127.0.0.2/8 dev lo
mungekey --create --keyfile=munge.key
munged --force --key-file="$home/munge.key" --socket="$home/munge.socket" --pid-file="$home/munge.pid" \
  --log-file="$home/munge.log" --seed-file="$home/munge.seed"
mkdir state spool
export SLURM_CONF=$home/slurm.conf
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MpiDefault=none
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
CONF
slurmctld
slurmd -N localhost
until [[ $(sinfo --noheader --format=%T) == idle ]]; do sleep 0.5; done

# A wrapper for the nodes to run: it logs each shard, and fails shard 2 the first time.
export GRIDBFS=$home/flaky
cat >flaky <<FLAKY
#!/bin/sh
echo "\$SLURM_ARRAY_TASK_ID" >>"$home/ran"
if [ "\$SLURM_ARRAY_TASK_ID" = 2 ] && mkdir "$home/failed-once"; then exit 70; fi
exec "$program" "\$@"
FLAKY
chmod +x flaky

expect() { # STATUS COMMAND...
  local status=0
  "${@:2}" || status=$?
  ((status == $1)) || { echo "expected status $1, not $status, from: ${*:2}" >&2; exit 1; }
}

"$program" gen shark --count 500 --out 'my data/shark'
"$program" gen tiles --family open --size 60 --count 30 --out 'my data/tiles'
echo 'not an input' >'my data/bad.in'
expect 1 "$program" batch 'my data' --format jsonl --report whole.jsonl

expect 2 "$script" run work 4 --cpus-per-task=1 -- 'my data'
expect 2 "$script" join work
expect 1 test -e work/report.jsonl
expect 2 "$script" run work 5 -- 'my data'
expect 1 env SBATCH_EXPORT=NONE "$script" run work 4 --cpus-per-task=1 -- 'my data'
cmp whole.jsonl work/report.jsonl
expect 0 test "$(sort ran | xargs)" = '0 1 2 2 3'

rm work/shard-0.jsonl 'my data/bad.in'
expect 2 "$script" run work 4 -- 'my data'
echo "cluster: 1 passed, 0 failed"

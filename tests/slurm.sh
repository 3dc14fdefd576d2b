#!/usr/bin/env bash
# Runs a job through a real one-node Slurm on loopback, checks its proof, and compares it with a
# single solve.
#
#     sudo apt-get install slurmctld slurmd slurm-client munge
#     cargo build --release
#     sudo tests/slurm.sh [BOARD [PARTS]]
#
# It needs root, as slurmd does. Its daemons, key and settings live in a temporary folder, apart
# from any Slurm that the machine has. CLOBBER names the binary, and PORT the first of two ports.
set -euo pipefail

board=${1:-6x5}
parts=${2:-16}
port=${PORT:-16817}
clobber=$(realpath "${CLOBBER:-$(dirname "$0")/../target/release/clobber}")
PATH=$PATH:/usr/sbin

fail() {
    echo "error: $1" >&2
    exit 1
}

for program in mungekey munged slurmctld slurmd sbatch sinfo; do
    command -v "$program" >/dev/null || fail "$program is missing; see the head of this script"
done
[ "$(id -u)" = 0 ] || fail "slurmd needs root"

work=$(mktemp -d)
daemons=()
finish() {
    local status=$?
    [ "$status" = 0 ] || tail -n 20 "$work"/*.log >&2
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    exit "$status"
}
trap finish EXIT
chmod 755 "$work"
cd "$work"
mkdir state spool

# Tries a command for up to half a minute.
await() {
    for _ in $(seq 60); do
        "$@" && return
        sleep 0.5
    done
    fail "gave up waiting for: $*"
}

host=$(hostname -s)
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=clobber
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=4096
PartitionName=all Nodes=$host Default=YES State=UP
END

mungekey --create --keyfile munge.key
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" >munged.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N "$host" >slurmd.log 2>&1 &
daemons+=($!)
is_idle() { [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]; }
await is_idle

"$clobber" job split "$board" job --parts "$parts" --first x --proof
for round in 1 2 3 4; do
    echo "Submitting round $round"
    sbatch --wait --mem=1G job/run.slurm
    status=0
    merged=$("$clobber" job merge job --json) || status=$?
    [ "$status" = 3 ] || break
done
[ "$status" = 0 ] || fail "the job did not merge"
"$clobber" check job/job.proof || fail "the proof was refused"
alone=$("$clobber" solve "$board" --first x --json)

field() { grep -o "\"$1\":[a-z0-9]*" <<<"$2" | head -n 1 | cut -d : -f 2; }
echo "Under Slurm: x wins is $(field wins "$merged"), in $(field nodes "$merged") nodes"
echo "In one run:  x wins is $(field wins "$alone"), in $(field nodes "$alone") nodes"
[ "$(field wins "$merged")" = "$(field wins "$alone")" ] || fail "the answers differ"

// Package slurm_test runs sweep.sbatch on a real Slurm cluster of one node,
// which it starts on the loopback interface and stops again.
package slurm_test

import (
	"crypto/rand"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var enabled = flag.Bool("slurm", false, "start a Slurm cluster (needs root, slurmctld, slurmd, slurm-client and munge)")

// configuration takes the host's name, a scratch folder and two free ports.
const configuration = `ClusterName=test
SlurmctldHost=%[1]s(127.0.0.1)
SlurmctldPort=%[3]d
SlurmdPort=%[4]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=%[2]s/munge.socket
SlurmUser=root
StateSaveLocation=%[2]s/state
SlurmdSpoolDir=%[2]s/spool
SlurmctldPidFile=%[2]s/slurmctld.pid
SlurmdPidFile=%[2]s/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=%[1]s NodeAddr=127.0.0.1 CPUs=1 RealMemory=4096
PartitionName=test Nodes=ALL Default=YES State=UP
`

// startCluster starts a cluster that runs one task at a time, and points
// Slurm's commands at it for the rest of the test.
func startCluster(t *testing.T) {
	t.Helper()
	if !*enabled {
		t.Skip("starts Slurm's daemons: run make slurm-test")
	}
	dir, host := t.TempDir(), loopbackHostname(t)
	ports := freePorts(t, 2)
	conf, key, socket := filepath.Join(dir, "slurm.conf"), filepath.Join(dir, "munge.key"), filepath.Join(dir, "munge.socket")
	write(t, conf, fmt.Sprintf(configuration, host, dir, ports[0], ports[1]))
	write(t, key, rand.Text()+rand.Text())
	t.Setenv("SLURM_CONF", conf)

	startDaemon(t, "munged", "--foreground", "--force", "--key-file="+key, "--socket="+socket,
		"--pid-file="+filepath.Join(dir, "munged.pid"), "--seed-file="+filepath.Join(dir, "munged.seed"))
	waitUntil(t, "munged listens", func() bool { _, err := os.Stat(socket); return err == nil })
	startDaemon(t, "slurmctld", "-D")
	startDaemon(t, "slurmd", "-D")
	waitUntil(t, "the node is idle", func() bool { return run(t, "sinfo", "--noheader", "--format=%T") == "idle" })
	t.Cleanup(func() {
		run(t, "scancel", "--partition=test")
		waitForEmptyQueue(t)
	})
}

// loopbackHostname refuses a machine on which the daemons, which listen on the
// address of the host's name, could be reached from outside.
func loopbackHostname(t *testing.T) string {
	t.Helper()
	host, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	addresses, err := net.LookupIP(host)
	if err != nil {
		t.Fatalf("map %s to 127.0.0.1 in /etc/hosts: %v", host, err)
	}
	for _, address := range addresses {
		if !address.IsLoopback() {
			t.Fatalf("Slurm would listen on %s: map %s to 127.0.0.1 in /etc/hosts", address, host)
		}
	}
	short, _, _ := strings.Cut(host, ".")
	return short
}

func freePorts(t *testing.T, n int) []int {
	t.Helper()
	ports := make([]int, n)
	for i := range ports {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = listener.Close() }() // Held to the end, so that the ports differ.
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports
}

func startDaemon(t *testing.T, name string, args ...string) {
	t.Helper()
	var log strings.Builder
	daemon := exec.Command(name, args...)
	daemon.Stdout, daemon.Stderr = &log, &log
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGTERM)
		_ = daemon.Wait()
		if t.Failed() {
			t.Logf("%s said:\n%s", name, &log)
		}
	})
}

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

func waitForEmptyQueue(t *testing.T) {
	t.Helper()
	waitUntil(t, "the queue is empty", func() bool { return run(t, "squeue", "--noheader") == "" })
}

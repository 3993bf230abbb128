import os
import socket
import tempfile
import uuid
from dataclasses import replace

import psutil
import pytest

from amr.catalog.profile import load_profile
from amr.sandbox.records import Limits, SandboxError
from amr.sandbox.sandbox import open_sandbox
from amr.snapshot.capture import snapshot_of
from tests.support import need_programs

MIB = 1 << 20
FILES = {"app/maths.py": "def double(n):\n    return 2 * n\n", "settings.py": 'KEY = "hunter2"\n'}


@pytest.fixture(scope="module")
def snapshot():
    return replace(snapshot_of(FILES, load_profile("security").walk), secrets={"settings.py": [(7, 14)]})


@pytest.fixture(scope="module")
def sandbox(snapshot):
    need_programs("bwrap", "prlimit", "setpriv")
    with open_sandbox(snapshot) as opened:
        yield opened


def shell(sandbox, script, **keywords):
    return sandbox.run(["sh", "-c", script], **keywords)


def python(sandbox, program, **keywords):
    return sandbox.run(["python", "-c", program], **keywords)


def processes_with(word):
    return [each for each in psutil.process_iter(["cmdline"]) if word in " ".join(each.info["cmdline"] or ())]


def test_a_check_runs_the_projects_code_and_the_engine_reads_the_marker(sandbox):
    check = "from app.maths import double\nopen('/markers/result', 'a').write(str(double(21)))\nexit(3)"
    outcome = sandbox.run(
        ["python", "/check/deep/check.py"],
        files={"deep/check.py": check},
        markers={"result": "is ", "untouched": "same"},
        environment={"PYTHONPATH": "/source"},
    )
    assert (outcome.exit_code, outcome.output, outcome.stopped_by) == (3, "", None)
    assert outcome.markers == {"result": "is 42", "untouched": "same"}


def test_node_runs_within_the_default_limits(sandbox):
    need_programs("node")
    assert sandbox.run(["node", "-p", "6 * 7"]).output == "42\n"


def test_the_source_is_the_masked_snapshot(sandbox):
    listed = shell(sandbox, "find . -type f | sort; cat settings.py").output
    assert listed == './app/maths.py\n./settings.py\nKEY = "*******"\n'


def test_there_is_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        socket.create_connection(address).close()
        outcome = python(
            sandbox, f"import socket; print(socket.if_nameindex()); socket.create_connection({address}, 2)"
        )
    assert "ConnectionRefusedError" in outcome.output
    assert "'eth" not in outcome.output


@pytest.mark.parametrize("path", ["settings.py", "new.py", "/check/new", "/markers/new", "/new", "/dev/new"])
def test_only_scratch_can_be_written(sandbox, path):
    outcome = shell(sandbox, f"echo changed > {path}", markers={"one": ""})
    assert outcome.exit_code != 0
    assert "Read-only file system" in outcome.output or "Permission denied" in outcome.output
    assert shell(sandbox, "grep -r changed .").exit_code == 1


def test_the_source_is_mounted_read_only(sandbox):
    assert python(sandbox, "import os; print(os.statvfs('.').f_flag & os.ST_RDONLY)").output == "1\n"


def test_runs_share_nothing(sandbox):
    assert shell(sandbox, "echo kept > /tmp/note && cat /tmp/note").output == "kept\n"
    assert shell(sandbox, "test -e /tmp/note").exit_code == 1


def test_a_file_outside_is_seen_only_when_the_user_shows_it(snapshot, sandbox, tmp_path):
    planted = tmp_path / "outside" / "planted"
    planted.parent.mkdir()
    planted.write_text("private")
    assert "No such file" in sandbox.run(["cat", str(planted)]).output
    with open_sandbox(snapshot, readable=[planted.parent]) as wider:
        assert wider.run(["cat", str(planted)]).output == "private"


def test_the_hosts_environment_stays_outside(sandbox, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "from-the-host")
    output = shell(sandbox, "env; cat /proc/[0-9]*/environ").output
    assert "HOME=/tmp" in output
    assert "from-the-host" not in output


def test_a_command_has_no_privileges_and_its_own_session(sandbox):
    status = dict(line.split(":", 1) for line in shell(sandbox, "cat /proc/self/status").output.splitlines())
    assert {int(status[name], 16) for name in ("CapEff", "CapPrm", "CapBnd", "CapAmb")} == {0}
    assert int(status["NoNewPrivs"]) == 1
    assert int(status["NSsid"]) != 0  # A session led from outside shows as 0.


def test_a_marker_cannot_be_swapped_for_a_link(sandbox, tmp_path):
    (tmp_path / "planted").write_text("private")
    outcome = shell(sandbox, f"ln -sf {tmp_path}/planted /markers/one", markers={"one": "mine"})
    assert outcome.markers == {"one": "mine"}


@pytest.mark.parametrize(("ending", "stopped_by"), [("true", None), ("sleep 20", "time")])
def test_no_process_is_left(sandbox, ending, stopped_by):
    word = uuid.uuid4().hex
    daemon = f"setsid sh -c 'touch /tmp/up; sleep 20; : {word}' >/dev/null 2>&1 &"
    script = f"{daemon} until test -e /tmp/up; do sleep 0.01; done; echo up; {ending}"
    outcome = shell(sandbox, script, limits=Limits(seconds=2 if stopped_by else 15))
    assert (outcome.output, outcome.stopped_by) == ("up\n", stopped_by)
    assert not processes_with(word)


def test_closing_its_output_does_not_free_a_command_from_the_clock(sandbox):
    assert shell(sandbox, "exec sleep 20 >&- 2>&-", limits=Limits(seconds=0.3)).stopped_by == "time"


def test_one_process_is_refused_more_memory(sandbox):
    limits = Limits(memory_bytes=64 * MIB)
    assert python(sandbox, f"bytearray({16 * MIB})", limits=limits).exit_code == 0
    assert "MemoryError" in python(sandbox, f"bytearray({128 * MIB})", limits=limits).output


def test_memory_is_summed_over_processes(sandbox):
    program = f"import os, time; os.fork(); os.fork(); held = b'x' * {30 * MIB}; time.sleep(20)"
    assert python(sandbox, program, limits=Limits(memory_bytes=64 * MIB)).stopped_by == "memory"


def test_processes_are_limited_even_for_root(sandbox):
    program = "import subprocess\nfor n in range(12):\n    subprocess.Popen(['sleep', '20'])\n    print(n)"
    output = python(sandbox, program, limits=Limits(processes=4)).output
    assert output.startswith("0\n1\n2\nTraceback")
    assert "BlockingIOError" in output


@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
def test_scratch_is_limited(sandbox, folder):
    script = f"for n in 1 2 3; do head -c 400000 /dev/zero > {folder}/$n && echo $n; done"
    output = shell(sandbox, script, limits=Limits(disk_bytes=MIB)).output
    assert output.startswith("1\n2\n")
    assert "No space left" in output


def test_a_marker_is_limited(sandbox):
    script = f"head -c {2 * MIB} /dev/zero > /markers/one; wc -c < /markers/one"
    outcome = shell(sandbox, script, markers={"one": ""}, limits=Limits(disk_bytes=MIB, output_bytes=200))
    assert outcome.output.endswith(f"{MIB}\n")
    assert len(outcome.markers["one"]) == 200


def test_output_is_limited(sandbox):
    outcome = sandbox.run(["yes"], limits=Limits(output_bytes=100))
    assert (outcome.output, outcome.stopped_by, outcome.exit_code) == ("y\n" * 50, "output", None)


def test_a_missing_program_is_an_outcome(sandbox):
    assert sandbox.run(["no-such-program"]).exit_code == 127


@pytest.mark.parametrize("path", ["../out.py", "{}/out.py", "", "a\0b"])
def test_a_checks_files_stay_in_their_folder(sandbox, tmp_path, path):
    with pytest.raises(SandboxError):
        sandbox.run(["true"], files={path.format(tmp_path): "text"})


def test_the_copy_is_removed_and_a_strict_umask_does_no_harm(snapshot, sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    umask = os.umask(0o077)
    try:
        with open_sandbox(snapshot) as opened:
            assert python(opened, "import app.maths").exit_code == 0
            assert list(tmp_path.iterdir())
    finally:
        os.umask(umask)
    assert not list(tmp_path.iterdir())


def test_without_bubblewrap_it_refuses(snapshot, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="`bwrap` was not found"), open_sandbox(snapshot):
        pass


def test_a_bubblewrap_that_cannot_work_is_refused_with_its_reason(snapshot, tmp_path, monkeypatch):
    need_programs("prlimit", "setpriv")
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1"
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="No permissions"), open_sandbox(snapshot):
        pass

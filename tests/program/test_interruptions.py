"""Whatever stops a run, nothing finished is lost and no published file is damaged."""

import os
import pty
import random
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

from harness import OCHRE, ProgramTest

STUDY = """
experiment = "ifs-hits"
replicates = 40
keep = ["hits"]
[params]
size = 64
iterations = 1e6
[sweep]
system = ["fern", "dragon", "carpet"]
"""
ENDLESS = 'experiment = "ifs-hits"\nreplicates = 100000\nparams = { size = 16, iterations = 1e7 }'
RUN = [OCHRE, "run", "study.toml", "-o", "out.h5"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def journal_records():
    """How many whole records the journal holds, read by its documented framing."""
    path = Path("out.h5.journal")
    data = path.read_bytes() if path.exists() else b""
    count, at = 0, len("ochre journal 1\n")
    while True:
        at += 24 + sum(int.from_bytes(data[at + i:at + i + 8], "little") for i in (0, 8))
        if at > len(data):
            return count
        count += 1


def file_size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Interruptions(ProgramTest):
    def resume(self, at_least):
        reused = int(re.search(r"(\d+) reused", self.study(STUDY).stderr)[1])
        self.assertGreaterEqual(reused, at_least)
        self.assert_same_data("out.h5", "whole.h5")
        self.assertEqual(sorted(os.listdir()), ["out.h5", "study.toml", "whole.h5"])

    def test_random_kills_lose_nothing(self):
        start = time.monotonic()
        self.study(STUDY, output="whole.h5")
        duration = time.monotonic() - start
        self.study(STUDY, "--set", "replicates=5")
        earlier = Path("out.h5").read_bytes()
        chance = random.Random(1)
        for attempt in range(120):
            Path("out.h5").write_bytes(earlier)
            with subprocess.Popen(RUN, **QUIET) as run:
                time.sleep(chance.uniform(0, duration))
                run.send_signal(signal.SIGINT if attempt % 6 == 0 else signal.SIGKILL)
            if Path("out.h5").read_bytes() != earlier:
                self.assert_same_data("out.h5", "whole.h5")
            self.resume(at_least=journal_records())

    def test_failed_writes_lose_nothing(self):
        self.study(STUDY, output="whole.h5")
        self.study(STUDY, "--set", "replicates=5")
        earlier = Path("out.h5").read_bytes()
        chance = random.Random(2)
        for _ in range(10):
            Path("out.h5").write_bytes(earlier)
            limit = file_size_limit(chance.randrange(120 * 64 * 64 * 8))
            self.assertIn("File too large", self.study(STUDY, status=1, preexec_fn=limit).stderr)
            self.assertEqual(Path("out.h5").read_bytes(), earlier)
            self.resume(at_least=journal_records())

    def test_a_failed_write_of_the_result_file_keeps_the_journal(self):
        small = STUDY.replace("size = 64", "size = 2").replace("replicates = 40", "replicates = 3")
        self.study(small, output="whole.h5")
        room_for_the_journal = 16384
        for size in range(room_for_the_journal, os.path.getsize("whole.h5"), 2999):
            failed = self.study(small, status=1, preexec_fn=file_size_limit(size))
            self.assertRegex(failed.stderr, "cannot write .*out.h5.*: File too large")
            self.assertEqual(journal_records(), 9)
            self.assertEqual(sorted(os.listdir()), ["out.h5.journal", "study.toml", "whole.h5"])
        self.assertIn("0 trials computed", self.study(small).stderr)
        self.assert_same_data("out.h5", "whole.h5")

    def test_a_second_run_on_the_same_file_is_refused(self):
        Path("study.toml").write_text(ENDLESS)
        with subprocess.Popen(RUN, **QUIET) as first:
            try:
                while journal_records() == 0 and first.poll() is None:
                    time.sleep(0.01)
                self.assertIn("another run", self.ochre(*RUN[1:], "--overwrite", status=2).stderr)
                self.assertIsNone(first.poll())
            finally:
                first.kill()

    def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(self):
        self.assertNotIn("\r", self.study(STUDY, output="piped.h5").stderr)
        Path("study.toml").write_text(ENDLESS)
        terminal, device = pty.openpty()
        with subprocess.Popen(RUN, stderr=device) as run:
            os.close(device)
            shown = b""
            while b"left" not in shown:
                shown += os.read(terminal, 1000)
            run.kill()
        os.close(terminal)
        self.assertRegex(shown.decode(), r"\[[#.]{20}\] \d+/100000 trials")

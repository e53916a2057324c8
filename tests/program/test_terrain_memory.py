"""The memory that --dry-run promises for terrain is enough, and not far more than enough."""

import os
import re
import subprocess

from harness import OCHRE, ProgramTest

JOBS = [
    'params = { size = 4096 }\nkeep = "height"',
    "params = { size = [4, 1000000] }",
    "params = { size = [999983, 5] }",
    'params = { size = 2048, method = "exact" }',
    'params = { size = 1500, method = "exact", hurst = 0.9 }',
    "params = { size = 2000003, dimensions = 1 }",
    'params = { size = 4194304, method = "walk" }',
    'params = { size = 64, method = "steps", steps = 5000000 }',
    f'params = {{ size = 1024, estimators = "creases" }}\nsweep.spacing = {[*range(1, 41)]}',
    f'params = {{ size = 1024, method = "exact" }}\nsweep.spacing = {[*range(1, 31)]}',
]


class TerrainMemory(ProgramTest):
    def test_the_estimate_covers_the_peak(self):
        options = ["--threads", "2", "--overwrite"]
        for job in JOBS:
            with self.subTest(job):
                plan = self.study('experiment = "terrain"\n' + job, "--dry-run", *options).stdout
                estimate = 1e6 * float(re.search(r"memory +about (\S+) MB", plan)[1])
                with subprocess.Popen([OCHRE, "run", "study.toml", "-o", "out.h5", *options],
                                      stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
                    _, status, usage = os.wait4(run.pid, 0)
                self.assertEqual(status, 0)
                self.assertLess(1024 * usage.ru_maxrss, estimate)
                self.assertGreater(1024 * usage.ru_maxrss, estimate / 2.5)

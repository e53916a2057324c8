"""--device cuda, where no card is to be seen."""

import os
from pathlib import Path

from harness import ProgramTest


class WithoutACard(ProgramTest):
    def test_cuda_is_an_error_that_leaves_no_file(self):
        hidden = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
        done = self.study("experiment = 'ifs-hits'", "--device", "cuda", status=2, env=hidden)
        self.assertRegex(done.stderr, "--device cuda: .*(without CUDA|no NVIDIA driver|a card)")
        self.assertFalse(Path("out.h5").exists())

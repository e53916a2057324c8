"""ochre bench, on JSON files and on a small project of its own with a git history."""

import json
import os
import random
import resource
import select
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import xarray as xr
from scipy import stats

from harness import OCHRE, ProgramTest

PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(tiny CXX)
find_package(benchmark REQUIRED)
add_executable(tiny main.cpp)
target_link_libraries(tiny benchmark::benchmark_main)
"""
# Its times are made up, so that no test depends on the machine's speed.
SOURCE = """
#include <benchmark/benchmark.h>
#include <cstdlib>
void timed(benchmark::State& state) { for (auto _ : state) state.SetIterationTime(%s); }
void answer(benchmark::State& state) { for (auto _ : state) {} state.SetLabel("%s"); }
void crash(benchmark::State&) { std::_Exit(3); }
BENCHMARK(timed)->Name("sort<a[1]>(x+y)")->UseManualTime()->Iterations(1);
BENCHMARK(answer)->Name("answers/count")->Iterations(1);
%s
"""
# A project whose program is a script, chosen by an option.
COPYING = """
cmake_minimum_required(VERSION 3.16)
project(tiny NONE)
set(KIND %s CACHE STRING "")
add_custom_target(tiny COMMAND cp ${PROJECT_SOURCE_DIR}/${KIND} tiny)
"""
TIMED = "sort<a[1]>(x+y)/iterations:1/manual_time"


def row(name, time, unit="ns", **more):
    return {"name": name, "run_name": name, "run_type": "iteration", "real_time": time,
            "cpu_time": time, "time_unit": unit, **more}


def aggregate(name, kind, time, **more):
    return {**row(name, time, **more), "name": f"{name}_{kind}", "run_type": "aggregate",
            "aggregate_name": kind, "repetitions": 9}


def save(path, rows, host="one"):
    context = {"host_name": host, "num_cpus": 4, "mhz_per_cpu": random.randrange(4000)}
    Path(path).write_text(json.dumps({"context": context, "benchmarks": rows}, indent=1))
    return path


def program(path, times):
    """A script in place of a benchmark program. A time may be None, to skip, or a command."""
    lines = ["#!/bin/sh", 'case "$1" in', f"*list*) printf '%s\\n' {' '.join(times)};;"]
    for name, value in times.items():
        results = json.dumps({"benchmarks": [row(name, value, skipped=value is None)]})
        action = value if isinstance(value, str) else f"echo '{results}' >\"${{3#*=}}\""
        lines.append(f"*^{name}?) {action};;")
    Path(path).write_text("\n".join([*lines, "esac\n"]))
    Path(path).chmod(0o755)
    return f"./{path}"


def commit_copying_project(kinds):
    git("init", "-b", "main")
    program("quick", {"crash": "exit 1", "x": 1})
    program("slow", {"crash": "exit 1", "x": 2})
    for kind in kinds:
        Path("CMakeLists.txt").write_text(COPYING % kind)
        git("add", ".")
        git("commit", "--allow-empty", "-m", kind)


def git(*arguments):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


class Bench(ProgramTest):
    def record(self, commit, rows, host="one", **options):
        return self.ochre("bench", "record", "--history", "h.h5", "--commit", commit,
                          "--from", save("run.json", rows, host), **options)

    def history(self, *arguments):
        done = self.ochre("bench", "history", "--history", "h.h5", "--json", *arguments)
        return json.loads(done.stdout)

    def compare(self, *arguments, status=0):
        done = self.ochre("bench", "compare", *arguments, "--json", status=status)
        return {case["benchmark"]: case for case in json.loads(done.stdout)["cases"]}

    def verdicts(self, *arguments, status=0):
        return {name: case["verdict"]
                for name, case in self.compare(*arguments, status=status).items()}

    def test_an_import_keeps_repetitions_in_seconds_and_notes_failures(self):
        self.record("a", [
            row("raw", 1500, items_per_second=7), row("raw", 2.5, "us"),
            aggregate("raw", "mean", 9e9), aggregate("raw", "cv", 0.1, odd=float("nan")),
            aggregate("summed", "mean", 5, unit="ms"), aggregate("summed", "median", 4, unit="ms"),
            aggregate("fitted", "BigO", 1), row("idle", 0, skipped=True),
            row("bad", 0, error_occurred=True, error_message='no "NaN" here')])
        with xr.open_dataset("h.h5") as data:
            self.assertEqual(list(data.name), ["bad", "raw", "summed"])
            np.testing.assert_allclose(data.seconds, [1.5e-6, 2.5e-6, 4e-3])
            np.testing.assert_array_equal(data.items_per_second, [7, np.nan, np.nan])
            self.assertEqual(list(data.error), ['no "NaN" here'])

    def test_machines_are_never_compared_as_one(self):
        for commit in range(12):
            host = "slow" if commit < 6 else "quick"
            self.record(f"c{commit}", [row("same", 200 if commit < 6 else 100),
                                       row("<b>", 10 if commit < 9 else 20)], host)
        (change,) = self.history()["changes"]
        self.assertEqual((change["benchmark"], change["commit"]), ("<b>", "c9"))
        self.assertAlmostEqual(change["ratio"], 2)
        self.ochre("bench", "history", "--history", "h.h5")
        page = Path("h.html").read_text()
        self.assertNotIn("<b>", page)
        self.assertIn("Slower from c9.", page)
        self.assertEqual(page.count("<img"), 4)
        files = save("a.json", [row("x", 1)]), save("b.json", [row("x", 1)], "two")
        self.assertIn("--same-machine", self.ochre("bench", "compare", *files, status=2).stderr)

    def test_times_that_flip_between_two_states_are_no_change(self):
        for commit in range(12):
            times = [100, 100, 135] if commit in (4, 5) else [100, 135, 135]
            self.record(f"c{commit}", [row("flips", time) for time in times]
                        + [row("steps", sorted(times)[1])] * 3)
        self.assertEqual([change["benchmark"] for change in self.history()["changes"]],
                         ["steps", "steps"])

    def test_commits_are_ordered_by_ancestry(self):
        git("init")
        hashes = []
        for _ in range(10):
            git("commit", "--allow-empty", "-m", "step")
            hashes.append(git("rev-parse", "HEAD"))
        for number in random.Random(1).sample(range(10), 10):
            name = "HEAD" if number == 9 else hashes[number][:8]
            self.record(name, [row("x", 10 if number < 6 else 13)])
        git("commit", "--allow-empty", "-m", "later")
        self.assertEqual([change["commit"] for change in self.history()["changes"]],
                         [hashes[6][:8]])
        with xr.open_dataset("h.h5") as data:
            self.assertIn(hashes[9], list(data.commit))

    def test_json_files_are_compared_by_welchs_interval(self):
        noise = np.exp(np.random.default_rng(1).normal(0, 0.01, (8, 6)))
        base = {"slower": 100, "faster": 100, "level": 100}
        candidate = {"slower": 120, "faster": 80, "level": 100}
        for path, times, draws, extra in [("a.json", base, noise, "old"),
                                          ("b.json", candidate, noise[4:], "new")]:
            save(path, [row(name, time * factor) for (name, time), factors
                        in zip(times.items(), draws) for factor in factors]
                 + [row(extra, 1), row("once", len(path) * times["slower"])])
        cases = self.compare("a.json", "b.json", status=1)
        self.assertEqual({name: case["verdict"] for name, case in cases.items()},
                         {"slower": "slower", "faster": "faster", "level": "equivalent",
                          "once": "inconclusive", "old": "removed", "new": "added"})
        logs = np.log([120 * noise[4], 100 * noise[0]])
        errors = logs.var(axis=1, ddof=1) / 6
        freedom = int(errors.sum() ** 2 / (errors ** 2 / 5).sum())
        margin = stats.t.ppf(1 - 0.025 / 4, freedom) * np.sqrt(errors.sum())
        self.assertAlmostEqual(cases["slower"]["high"],
                               np.exp(logs[0].mean() - logs[1].mean() + margin))
        self.compare("a.json", "b.json", "--exclude", "slower")
        table = self.ochre("bench", "compare", "a.json", "b.json", "--markdown", status=1).stdout
        self.assertIn("| slower | slower |", table)

    def test_summaries_alone_can_be_compared(self):
        for path, mean in [("a.json", 100), ("b.json", 115)]:
            save(path, [aggregate("x", "mean", mean), aggregate("x", "stddev", 2)])
        self.assertEqual(self.compare("a.json", "b.json", status=1)["x"]["verdict"], "slower")

    def test_old_versions_mark_aggregates_only_by_their_names(self):
        times = {"a": 5, "a_mean": 9, "a_stddev": 0, "b_mean": 7, "b_stddev": 1, "rolling_mean": 3}
        self.record("a", [{"name": name, "real_time": time, "iterations": 1000, "time_unit": "s"}
                          for name, time in times.items()]
                    + [{"name": "a_BigO", "big_o": "N"}, {"name": "a_RMS", "rms": 0.1}])
        with xr.open_dataset("h.h5") as data:
            self.assertEqual(list(data.name), ["a", "b", "rolling_mean"])
            self.assertEqual(list(data.seconds), [5, 7, 3])
            self.assertEqual(list(data.repetitions), [1, 2, 1])

    def test_namesakes_stay_apart_and_any_bytes_are_read(self):
        for path, second in [("a.json", 100), ("b.json", 130)]:
            save(path, [row("cafe", time + i / 10, family_index=family)
                        for i in range(5) for family, time in enumerate([1000, second])])
            text = Path(path).read_bytes().replace(b"cafe", b"caf\xe9").replace(b"\n", b"\r\n")
            Path(path).write_bytes(b"\xef\xbb\xbf" + text)
        self.assertEqual(self.verdicts("a.json", "b.json", status=1),
                         {"caf\ufffd": "equivalent", "caf\ufffd #2": "slower"})

    def test_a_gate_that_decides_nothing_says_so(self):
        files = save("a.json", [row("x", 100)]), save("b.json", [row("x", 130)])
        done = self.ochre("bench", "compare", *files)
        self.assertIn("Nothing was decided", done.stdout)
        self.assertIn("not ruled out", done.stderr)
        self.compare(*files, "--bisect", status=125)
        self.ochre("bench", "compare", *files, "--bisect", "--filter", "y", status=125)
        self.ochre("bench", "compare", "a.json", save("b.json", []), status=2)

    def test_skipped_cases_are_left_out_and_a_revision_wins_over_a_file(self):
        git("init", "-b", "main")
        git("commit", "--allow-empty", "-m", "empty")
        program("main", {"x": 1, "idle": None})
        self.assertEqual(self.verdicts("./main", "./main"), {"x": "equivalent"})
        self.assertIn("Building", self.ochre("bench", "compare", "main", "main", status=2).stderr)

    def test_a_case_that_hangs_fails(self):
        programs = program("a", {"x": 1}), program("b", {"x": "sleep 100"})
        self.assertEqual(self.verdicts(*programs, "--timeout", "1", status=1), {"x": "failed"})

    def test_a_signal_ends_every_tool_and_is_no_verdict(self):
        os.mkdir("temporary")
        os.mkfifo("alive")
        slow = program("slow", {"x": "sleep 100 >alive"})
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            process = subprocess.Popen(
                [OCHRE, "bench", "compare", slow, slow], stderr=subprocess.DEVNULL,
                env={**os.environ, "TMPDIR": "temporary"},
                preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            with open("alive") as pipe:
                process.send_signal(number)
                self.assertEqual(process.wait(20), -number)
                self.assertTrue(select.select([pipe], [], [], 20)[0])
            self.assertEqual(os.listdir("temporary"), [])

    def test_each_commit_is_recorded_once_with_its_own_defaults_and_options(self):
        commit_copying_project(["quick", "quick", "slow"])
        record = "bench", "record", "--history", "h.h5", "--target", "tiny", "--repetitions", "1"
        self.ochre(*record, "HEAD~2..", "HEAD", status=1)
        self.assertIn("already", self.ochre(*record, "HEAD").stdout)
        self.ochre(*record, "HEAD", "--cmake=-DKIND=quick", status=1)
        with xr.open_dataset("h.h5") as data:
            np.testing.assert_allclose(data.seconds, [1e-9, 2e-9, 1e-9])
            self.assertEqual(list(data["flags"]), ["", "", "-DKIND=quick"])

    def test_a_shallow_clone_and_its_linked_worktree_can_compare_what_they_fetched(self):
        commit_copying_project(["quick", "quick", "slow"])
        git("branch", "old", "HEAD~")
        git("clone", "--depth", "1", Path.cwd().as_uri(), "shallow")
        git("-C", "shallow", "fetch", "--depth", "1", "origin", "old:refs/remotes/origin/old")
        git("-C", "shallow", "worktree", "add", "../linked")
        os.mkdir("linked/inner")
        for folder in "shallow", "../linked/inner":
            os.chdir(folder)
            self.assertEqual(self.verdicts("origin/old", "HEAD", "--target", "tiny", status=1),
                             {"x": "slower", "crash": "broken"})

    def test_a_difference_between_branches_is_noted_and_one_can_be_followed(self):
        def add(times):
            for value in times:
                git("commit", "--allow-empty", "-m", git("branch", "--show-current"))
                self.record("HEAD", [row("x", value)])

        git("init", "-b", "main")
        add([10] * 3)
        git("branch", "side")
        add([20] * 3)
        step = git("rev-parse", "HEAD~2")
        git("switch", "side")
        add([10] * 3)
        git("switch", "main")
        git("merge", "--no-edit", "side")
        add([20] * 3)
        self.assertIn("--branch", self.ochre("bench", "history", "--history", "h.h5").stdout)
        (change,) = self.history("--branch", "main")["changes"]
        self.assertEqual(change["commit"], step)

    def test_a_failure_is_forgotten_once_its_commit_passes(self):
        self.record("a", [row("x", 0, error_occurred=True)])
        self.record("a", [row("x", 1)])
        self.assertNotIn("failed", self.ochre("bench", "history", "--history", "h.h5").stdout)

    def test_a_build_number_is_not_taken_for_the_start_of_a_hash(self):
        git("init", "-b", "main")
        number = ""
        while not number.isdigit():
            git("commit", "--allow-empty", "-m", "step")
            number = git("rev-parse", "HEAD")[:5]
        self.record(number, [row("x", 1)])
        done = self.ochre("bench", "history", "--history", "h.h5", "--branch", "main", status=2)
        self.assertIn("no run", done.stderr)

    def test_bad_input_is_refused_and_harms_nothing(self):
        self.record("a", [row("x", 1)])
        before = Path("h.h5").read_bytes()
        for text in ["", "[]", '{"benchmarks": [{"name": 3}]}', '{"benchmarks": []}', "[" * 9999,
                     json.dumps({"benchmarks": [row("x", 1, "days")]})]:
            Path("bad.json").write_text(text)
            self.ochre("bench", "record", "--history", "h.h5", "--from", "bad.json",
                       "--commit", "b", status=2)
        self.assertEqual(Path("h.h5").read_bytes(), before)
        Path("h.h5").write_bytes(before[:900] + b"?" + before[901:])
        self.assertIn("damaged", self.record("b", [row("x", 1)], status=2).stderr)
        self.assertEqual(Path("h.h5").stat().st_size, len(before))

    def test_kills_full_disks_and_other_writers_lose_no_history(self):
        rows = [row(f"case {i}", 1 + i) for i in range(3000)]
        command = [OCHRE, "bench", "record", "--history", "h.h5", "--from", save("r.json", rows)]

        def start(commit, **options):
            return subprocess.Popen([*command, "--commit", commit], stdout=subprocess.DEVNULL,
                                    stderr=subprocess.DEVNULL, **options)

        began = time.monotonic()
        for process in [start(f"c{i}") for i in range(4)]:
            self.assertEqual(process.wait(), 0)
        each = (time.monotonic() - began) / 2
        kept = {f"c{i}" for i in range(4)}
        for attempt in range(20):
            process = start(f"k{attempt}")
            time.sleep(each * attempt / 20)
            process.kill()
            if process.wait() == 0:
                kept.add(f"k{attempt}")
        limited = start("full", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (20000, 20000)))
        self.assertEqual(limited.wait(), 1)
        self.assertEqual(start("last").wait(), 0)
        with xr.open_dataset("h.h5") as data:
            self.assertLessEqual(kept | {"last"}, set(data.commit.values))
            self.assertEqual(data.seconds.size, 3000 * data.commit.size)
        self.assertEqual(sorted(os.listdir()), ["h.h5", "r.json"])

    def test_revisions_are_built_aside_compared_and_filled_in(self):
        os.mkdir("project")
        os.mkdir("temporary")
        environment = {**os.environ, "TMPDIR": str(Path("temporary").resolve())}
        os.chdir("project")
        git("init")
        Path("CMakeLists.txt").write_text(PROJECT)
        hashes = []
        for source in [(1, 7, ""), (1, 7, "//"), (1, 7, "#error"), (2, 7, ""), (2, 8, "")]:
            Path("main.cpp").write_text(SOURCE % source)
            git("add", ".")
            git("commit", "-m", "change")
            hashes.append(git("rev-parse", "HEAD"))
        Path("main.cpp").write_text(SOURCE % (2, 8, "BENCHMARK(crash);"))
        untouched = git("status", "--porcelain"), git("worktree", "list"), git("reflog")

        def bench(*arguments, status=0):
            return self.ochre("bench", *arguments, "--target", "tiny", status=status,
                              env=environment)

        cases = json.loads(bench("compare", "HEAD~4", ".", "--json", status=1).stdout)["cases"]
        self.assertEqual([(case["benchmark"], case["verdict"]) for case in cases],
                         [(TIMED, "slower"), ("answers/count/iterations:1", "changed"),
                          ("crash", "failed")])
        self.assertIn("#error", bench("compare", "HEAD~2", "HEAD", "--bisect", status=125).stderr)
        bench("compare", "HEAD", "nowhere", status=2)

        history = "--history", "../h.h5"
        self.assertIn("left out", bench("record", "HEAD~4..", hashes[0], *history, status=1).stderr)
        self.assertIn("already", bench("record", "HEAD", *history).stdout)
        self.assertIn("(dirty)", bench("record", "--exclude", "crash", *history).stdout)
        found = json.loads(self.ochre("bench", "history", "--json", *history).stdout)
        self.assertEqual([(one["commit"], one["after"]) for one in found["changes"]],
                         [(hashes[3], hashes[1])])
        self.assertEqual([(one["commit"], one["new"]) for one in found["answers"]],
                         [(hashes[4], "8")])
        self.assertIn("-O3", found["changes"][0]["flags"])
        self.assertEqual(
            (git("status", "--porcelain"), git("worktree", "list"), git("reflog")), untouched)
        self.assertEqual(os.listdir("../temporary"), [])

#include <map>

#include "harness/run/shard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

using Words = std::vector<std::string>;

struct Shards : Workspace {
  Shards() {
    replace_file("study.toml",
                 "experiment = 'toy'\nkeep = ['picture']\nreplicates = 2\nsweep = { n = [1, 2], "
                 "size = [2, [1, 3]] }");
  }

  void make(const std::string& shard, const std::string& name, Words more = {}) const {
    more.insert(more.begin(), {"run", "study.toml", "--shard", shard, "-o", name});
    REQUIRE(ochre(more).status == 0);
  }
  Outcome merge(Words shards) const {
    shards.insert(shards.begin(), {"merge", "-o", "out.h5"});
    return ochre(shards);
  }
};

std::string found(const std::map<std::string, const char*>& variables) {
  return launcher_shard([&](const char* name) {
           return variables.contains(name) ? variables.at(name) : nullptr;
         })
      .text();
}

}  // namespace

TEST_CASE_METHOD(Shards, "merged shards are the whole study, also when some have no trials") {
  const int count = GENERATE(1, 3, 10);
  Words names;
  for (int index = count - 1; index >= 0; --index) {
    names.push_back(std::to_string(index) + ".h5");
    make(std::to_string(index) + "/" + std::to_string(count), names.back());
    CHECK(ochre({"verify", names.back()}).status == 0);
  }
  CHECK(Toy::runs == 16);  // Each trial once, and once to verify.
  CHECK(merge(names).status == 0);
  CHECK(merge(names).status == 0);
  CHECK(cells(ResultFile("out.h5").summary(), "total") == "20.0");
  CHECK(ResultFile("out.h5").header()["shard"].is_missing());
  CHECK_THAT(ochre({"verify", "out.h5"}).out, mentions("8 of 8 trials were rerun, and all match"));
  CHECK_THAT(ochre({"run", "study.toml", "-o", "out.h5", "--set", "replicates=3"}).err,
             mentions("4 trials computed, 8 reused"));
  CHECK_THAT(merge(names).err, mentions("out.h5 holds results of another config"));
}

TEST_CASE_METHOD(Shards, "merge names every missing, duplicate and foreign shard") {
  make("0/4", "a.h5");
  make("2/4", "c.h5");
  make("0/4", "again.h5");
  make("1/4", "seed.h5", {"--set", "seed=2"});
  make("1/2", "half.h5");
  ochre({"run", "study.toml", "-o", "whole.h5"});
  const Outcome outcome = merge({"seed.h5", "a.h5", "c.h5", "again.h5", "half.h5", "whole.h5"});
  CHECK(outcome.status == 2);
  CHECK(outcome.err ==
        "ochre: cannot merge:\n"
        "  seed.h5 is foreign: its config differs from that of a.h5\n"
        "  again.h5 is a duplicate: a.h5 is shard 0/4 too\n"
        "  half.h5 is foreign: it is shard 1/2, and the others are of 4\n"
        "  whole.h5 is foreign: it is a whole study, not a shard\n"
        "  missing: shard 1/4, 3/4\n");
  CHECK_FALSE(exists(Path("out.h5")));
  CHECK(ochre({"run", "study.toml", "--shard", "1/4", "-o", "a.h5"}).status == 2);
}

TEST_CASE("a launcher's variables give the shard") {
  CHECK(found({{"OMPI_COMM_WORLD_RANK", "2"},
               {"OMPI_COMM_WORLD_SIZE", "3"},
               {"SLURM_PROCID", "0"},
               {"SLURM_NTASKS", "8"}}) == "2/3");
  CHECK(found({{"PMI_RANK", "1"}, {"PMI_SIZE", "2"}}) == "1/2");
  CHECK(found({{"SLURM_PROCID", "1"}, {"SLURM_STEP_NUM_TASKS", "2"}, {"SLURM_NTASKS", "8"}}) ==
        "1/2");

  std::map<std::string, const char*> array{{"SLURM_ARRAY_TASK_ID", "7"},
                                           {"SLURM_ARRAY_TASK_MIN", "1"},
                                           {"SLURM_ARRAY_TASK_MAX", "10"},
                                           {"SLURM_ARRAY_TASK_STEP", "3"},
                                           {"SLURM_ARRAY_TASK_COUNT", "4"},
                                           {"SLURM_PROCID", "0"},
                                           {"SLURM_NTASKS", "2"}};
  CHECK(found(array) == "2/4");
  array["SLURM_STEP_NUM_TASKS"] = "2";
  array["SLURM_PROCID"] = "1";
  CHECK(found(array) == "5/8");
  array["SLURM_ARRAY_TASK_MAX"] = "20";
  CHECK_THROWS_WITH(found(array), mentions("evenly spaced"));
  CHECK_THROWS_WITH(found({}), mentions("found no Slurm job array, srun or mpirun"));
}

}  // namespace ochre

// An experiment outside ochre's tree: how far does a random walk get?

#include "harness/cli/cli.hpp"

using namespace ochre;

struct Walk final : Experiment {
  Walk() : Experiment({"walk", "A walker who steps left or right at random", 1}) {}

  Parameter<std::int64_t> steps{schema,
                                {.name = "steps", .meaning = "how many", .default_value = 100},
                                whole_number(1, 1'000'000'000)};
  Scalar<double> square{schema.outputs, {"square", "the squared distance from the start"}};

  void run(const Trial& trial, Results& results) const override {
    const Stream coin = trial.stream("coin");
    double place = 0;
    for (std::int64_t i = trial[steps]; i > 0; --i) place += coin.uniform(i) < 0.5 ? -1 : 1;
    results.set(square, place * place);
  }
};

int main(int argc, char** argv) {
  Experiments experiments;
  experiments.push_back(std::make_unique<Walk>());
  return run_program(argc, argv, experiments);
}

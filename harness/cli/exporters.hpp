// The things that `ochre export` can write. Each reads the options that bear on it.
#pragma once

#include "harness/answers/styling.hpp"
#include "harness/cli/command.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Adds the options that say how a field is drawn.
Styling chosen_styling(const Invocation& call, Styling styling);

/// CSV of the trials or the summary.
void export_table(const Invocation& call, const ResultFile& file, const Path& output);
void export_array_csv(const Invocation& call, const ResultFile& file, const Path& output);
void export_npy(const Invocation& call, const ResultFile& file, const Path& output);
void export_picture(const Invocation& call, const ResultFile& file, const Path& output);
void export_figure(const Invocation& call, const ResultFile& file, const Path& output);
void export_sheet(const Invocation& call, const ResultFile& file, const Path& output);
/// One trial's mesh, which is computed again if it was not kept.
void export_mesh(const Invocation& call, const ResultFile& file, const Path& output);
/// The trials, in a format of their experiment's own.
void export_description(const Invocation& call, const ResultFile& file, const Path& output);

}  // namespace ochre

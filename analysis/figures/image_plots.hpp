// Draws the figures that are grids of coloured cells.
#pragma once

#include "analysis/figures/panel.hpp"

namespace ochre::analysis {

void plot_heat_map(const Figure& figure, Panel& panel);
void plot_stack(const Figure& figure, Panel& panel);

}  // namespace ochre::analysis

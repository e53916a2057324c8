// Draws the figures whose traces are lines, points or dots.
#pragma once

#include "analysis/figures/panel.hpp"

namespace ochre::analysis {

void plot_lines(const Figure& figure, Panel& panel);
void plot_points(const Figure& figure, Panel& panel);
void plot_dots(const Figure& figure, Panel& panel);

}  // namespace ochre::analysis

#pragma once

#include <functional>
#include <lightbake/moment.hpp>

#include "render/render.hpp"

namespace lightbake::preview {

/// Small pictures of a level at several moments, each under a label.
class Sheet {
public:
    /// Each keyframe in the state of `chosen`, and each state at its hour. `frame` is of one picture at the scale that
    /// was asked for. Throws a `Failure` if the sheet would be too large.
    Sheet(const Level& level, const Moment& chosen, const render::Frame& frame);

    /// Of each picture. Unless one was asked for, the sheet is about as wide as a screen.
    [[nodiscard]] double scale() const { return m_scale; }

    [[nodiscard]] image::Image draw(const std::function<image::Image(const Moment&)>& pictureAt) const;

private:
    struct Cell {
        Moment moment;
        std::string label;
    };

    std::vector<Cell> m_cells;
    int m_columns = 1;
    double m_scale = 1;
};

}  // namespace lightbake::preview

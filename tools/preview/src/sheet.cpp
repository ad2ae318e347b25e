#include "sheet.hpp"

#include <fmt/core.h>

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>

#include "overlay/drawing.hpp"
#include "preview/animation.hpp"

namespace lightbake::preview {
namespace {

constexpr int sheetGutter = 10;
constexpr int labelSize = 18;
constexpr int labelHeight = 26;
constexpr int minCellWidth = 160;

std::string clockTimeOf(float hour) {
    const long minutes = std::lround(hour * 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

}  // namespace

Sheet::Sheet(const Level& level, const Moment& chosen, const render::Frame& frame) {
    const auto add = [&](const std::optional<std::string>& state, float hour) {
        std::string label = state.value_or(level.day.empty() ? std::string(noState) : "");
        if (!level.day.empty()) label += (label.empty() ? "" : ", ") + clockTimeOf(hour);
        m_cells.push_back({{state, hour}, printable(label)});
    };
    const float hour = chosen.hour.value_or(level.hour);
    for (const State& keyframe : level.day) add(chosen.state, keyframe.hour);
    const bool showsNoState = !chosen.state && std::ranges::count(level.day, hour, &State::hour) > 0;
    if (!showsNoState && (level.day.empty() || !level.states.empty())) add({}, hour);
    for (const State& state : level.states) add(state.name, hour);

    const auto count = static_cast<double>(m_cells.size());
    const Region& area = frame.area;
    constexpr double sheetWidth = 1920;
    constexpr double aspect = 1.5;
    const double rows = std::clamp(std::round(std::sqrt(count * area.width / area.height / aspect)), 1.0, count);
    m_columns = static_cast<int>(std::ceil(count / rows));
    const bool isScaled = frame.width != area.width || frame.height != area.height;
    m_scale =
        isScaled
            ? 1.0 * std::max(frame.width, frame.height) / std::max(area.width, area.height)
            : std::min(std::max(sheetWidth / m_columns, 1.0 * minCellWidth) / std::max(area.width, area.height), 1.0);
    const double cellPixels = (std::max(area.width * m_scale, 1.0 * minCellWidth) + sheetGutter) *
                              (area.height * m_scale + labelHeight + sheetGutter);
    if (count * area.width * area.height > limits::pixelsWritten || count * cellPixels > 2 * maxPixelsHeld) {
        throw Failure(codes::limitExceeded, level.path,
                      fmt::format("these {} pictures are past the limit of {} pixels before --scale, or {} after it",
                                  m_cells.size(), limits::pixelsWritten, 2 * maxPixelsHeld),
                      "draw a part of the map with --crop, or use a smaller --scale");
    }
}

image::Image Sheet::draw(const std::function<image::Image(const Moment&)>& pictureAt) const {
    image::Image picture = pictureAt(m_cells.front().moment);
    const int across = std::max(picture.width, minCellWidth) + sheetGutter;
    const int down = picture.height + labelHeight + sheetGutter;
    const int count = static_cast<int>(m_cells.size());
    image::Image sheet{sheetGutter + across * m_columns, sheetGutter + down * ((count + m_columns - 1) / m_columns),
                       picture.alpha};
    sheet.rgba.resize(std::size_t{4} * sheet.width * sheet.height);
    const Rgba8 paper = toRgba8(overlay::palette::ground);
    for (std::size_t at = 0; at < sheet.rgba.size(); ++at) sheet.rgba[at] = paper[at % paper.size()];

    overlay::Drawing labels(sheet.width, sheet.height);
    for (int cell = 0; cell < count; ++cell) {
        if (cell > 0) picture = pictureAt(m_cells[cell].moment);
        const int x = sheetGutter + cell % m_columns * across;
        const int y = sheetGutter + cell / m_columns * down;
        image::copyRows(picture.rows(), sheet.rows().part({x, y + labelHeight, picture.width, picture.height}));
        labels.text({1.0 * x, y + 2.0}, overlay::shortened(m_cells[cell].label, labelSize, across - sheetGutter),
                    labelSize, overlay::palette::text);
    }
    labels.paint(0, sheet.rows());
    return sheet;
}

}  // namespace lightbake::preview

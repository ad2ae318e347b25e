#include "diff/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "check/cells.hpp"
#include "check/words.hpp"

namespace lightbake::diff {
namespace {

/// Gathers pixels that differ in squares, so that changes close together make one patch.
class PatchGrid {
public:
    explicit PatchGrid(const Region& whole)
        : m_whole(whole),
          m_side(std::max(32, std::max(whole.width, whole.height) / 1024)),
          m_columns((whole.width + m_side - 1) / m_side),
          m_squares(static_cast<std::size_t>(m_columns) * ((whole.height + m_side - 1) / m_side)) {}

    void mark(int left, int right, int y) {
        while (left < right) {
            const int column = (left - m_whole.x) / m_side;
            const int end = std::min(right, m_whole.x + (column + 1) * m_side);
            PictureDiff::Change& square =
                m_squares[static_cast<std::size_t>((y - m_whole.y) / m_side) * m_columns + column];
            square = {joined(square.area, {left, y, end - left, 1}), square.pixels + (end - left)};
            left = end;
        }
    }

    void markOutside(const Region& area, const Region& other) {
        const Region both = area.clipped(other);
        for (int y = area.y; y < area.bottom(); ++y) {
            const bool shared = !both.empty() && y >= both.y && y < both.bottom();
            mark(area.x, shared ? both.x : area.right(), y);
            if (shared) mark(both.right(), area.right(), y);
        }
    }

    [[nodiscard]] PictureDiff finish() const {
        std::vector<bool> marked(m_squares.size());
        for (std::size_t square = 0; square < marked.size(); ++square) marked[square] = m_squares[square].pixels > 0;
        PictureDiff diff{m_whole};
        for (const std::vector<std::size_t>& squares : check::connectedComponents(std::move(marked), m_columns)) {
            PictureDiff::Change& change = diff.changes.emplace_back();
            for (const std::size_t square : squares)
                change = {joined(change.area, m_squares[square].area), change.pixels + m_squares[square].pixels};
            diff.pixels += change.pixels;
        }
        std::ranges::stable_sort(diff.changes, std::greater{}, &PictureDiff::Change::pixels);
        return diff;
    }

private:
    Region m_whole;
    int m_side;
    int m_columns;
    std::vector<PictureDiff::Change> m_squares;
};

bool differ(const std::uint8_t* one, const std::uint8_t* other) {
    if (one[3] == 0 && other[3] == 0) return false;
    return !std::equal(one, one + 4, other, [](int left, int right) { return std::abs(left - right) <= 1; });
}

/// Takes the new picture of an area, and reads the old one in step with it.
class Comparer final : public render::Sink {
public:
    Comparer(image::RowSource& before, const Region& area, PatchGrid& grid)
        : m_before(before), m_area(area), m_grid(grid) {}

    void begin(const image::Info& /*info*/) override {}

    void take(const render::Band& band) override {
        const Region strip{0, band.top, m_area.width, band.rows.height};
        const image::Rows old = m_rows.reserveRows(strip.width, strip.height);
        m_before.fetch(strip, m_fetched);
        m_before.draw(strip, m_fetched, old);
        for (int y = 0; y < strip.height; ++y) {
            if (std::memcmp(old.row(y), band.rows.row(y), static_cast<std::size_t>(strip.width) * 4) == 0) continue;
            for (int x = 0; x < strip.width; ++x) {
                const int start = x;
                while (x < strip.width && differ(old.at(x, y), band.rows.at(x, y))) ++x;
                m_grid.mark(m_area.x + start, m_area.x + x, m_area.y + band.top + y);
            }
        }
    }

private:
    image::RowSource& m_before;
    Region m_area;
    PatchGrid& m_grid;
    image::Buffer m_fetched;
    image::Buffer m_rows;
};

}  // namespace

Region joined(const Region& one, const Region& other) {
    if (one.empty() || other.empty()) return one.empty() ? other : one;
    const int left = std::min(one.x, other.x);
    const int top = std::min(one.y, other.y);
    return {left, top, std::max(one.right(), other.right()) - left, std::max(one.bottom(), other.bottom()) - top};
}

PictureDiff comparePictures(const engine::Scene& before, const engine::Scene& after, render::Look look) {
    const Region oldArea = render::frameOf(before.level(), {.look = look}).area;
    const Region newArea = render::frameOf(after.level(), {.look = look}).area;
    PatchGrid grid(joined(oldArea, newArea));
    grid.markOutside(oldArea, newArea);
    grid.markOutside(newArea, oldArea);
    if (const Region both = oldArea.clipped(newArea); !both.empty()) {
        image::Budget budget;
        std::string png;
        render::renderToPng(before, {.crop = both, .look = look}, budget, [&png](std::span<const unsigned char> bytes) {
            png.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        });
        const auto old = image::openRows(std::string_view(png), before.level().path, budget);
        Comparer comparer(*old, both, grid);
        render::render(after, {.crop = both, .look = look}, budget, comparer);
    }
    return grid.finish();
}

std::string describePicture(const PictureDiff& diff) {
    constexpr std::size_t maxShown = 20;
    if (diff.pixels == 0) return "picture: the same\n";
    const double percent = 100 * static_cast<double>(diff.pixels) / diff.whole.width / diff.whole.height;
    std::string text =
        fmt::format("picture: {}% differs, in {} (x,y,width,height)\n",
                    percent < 0.01 ? "under 0.01" : formatShort(percent), counted(diff.changes.size(), "region"));
    for (std::size_t at = 0; at < std::min(diff.changes.size(), maxShown); ++at) {
        const Region& area = diff.changes[at].area;
        text += fmt::format("  {},{},{},{}: {}\n", area.x, area.y, area.width, area.height,
                            counted(diff.changes[at].pixels, "pixel"));
    }
    if (diff.changes.size() > maxShown) text += fmt::format("  and {} smaller\n", diff.changes.size() - maxShown);
    return text;
}

}  // namespace lightbake::diff

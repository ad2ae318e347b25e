#include "flashing/any_switches.hpp"

#include <algorithm>

#include "flashing/draft.hpp"

namespace lightbake::check::flashing {
namespace {

/// One row of light, with a column for each subset at each cell.
class SubsetRow {
public:
    struct Term {
        std::size_t light = 0;
        float shape = 0;
    };

    SubsetRow(std::span<const TimedLight* const> lights, SearchContext& context)
        : m_lights(lights), m_context(context), m_colors(lights.size()) {}

    /// Returns the new column's index.
    int add(const Color& steady, std::span<const Term> always, std::span<const Term> optional, unsigned subset) {
        m_context.work.spend(100 + 20 * static_cast<double>(always.size()));  // Bounds the memory.
        m_terms.insert(m_terms.end(), always.begin(), always.end());
        for (std::size_t bit = 0; bit < optional.size(); ++bit) {
            if ((subset >> bit & 1) != 0) m_terms.push_back(optional[bit]);
        }
        m_ends.push_back(m_terms.size());
        m_steady.push_back({steady.r, steady.g, steady.b});
        return static_cast<int>(m_ends.size()) - 1;
    }

    const lighting::LightRows& frameAt(double seconds) {
        m_context.work.spend(static_cast<double>(m_terms.size() + 20 * m_lights.size()));
        for (std::size_t light = 0; light < m_lights.size(); ++light)
            m_colors[light] = m_lights[light]->colorAt(seconds);
        sumTerms();
        lighting::ShadeParams params = lighting::shadeParamsOf(m_context.level.settings, nullptr);
        params.base = &m_base;
        lighting::shade(params, {}, {0, 0, static_cast<int>(m_ends.size()), 1}, m_frame);
        return m_frame;
    }

private:
    void sumTerms() {
        m_base.reset(static_cast<int>(m_ends.size()), 1);
        std::size_t term = 0;
        for (std::size_t column = 0; column < m_ends.size(); ++column) {
            for (int channel = 0; channel < 3; ++channel) m_base.row(channel, 0)[column] += m_steady[column][channel];
            for (; term < m_ends[column]; ++term) {
                for (int channel = 0; channel < 3; ++channel)
                    m_base.row(channel, 0)[column] += m_terms[term].shape * m_colors[m_terms[term].light][channel];
            }
        }
    }

    std::span<const TimedLight* const> m_lights;
    SearchContext& m_context;
    std::vector<std::array<float, 3>> m_colors;
    std::vector<Term> m_terms;
    std::vector<std::size_t> m_ends;             ///< Where each column's terms end.
    std::vector<std::array<float, 3>> m_steady;  ///< The sky and bounce of each column.
    lighting::LightRows m_base;
    lighting::LightRows m_frame;
};

}  // namespace

std::optional<std::vector<TimeRange>> timesWithAnySwitches(std::span<const PlacedLight* const> lights,
                                                           const Region& grid, std::span<const std::size_t> cells,
                                                           const lighting::Bounce* bounce, SearchContext& context) {
    constexpr std::size_t maxOptional = 8;
    if (context.level.settings.mode != Mode::Multiply) return std::nullopt;
    std::vector<const TimedLight*> timed;
    std::vector<std::vector<SubsetRow::Term>> always(static_cast<std::size_t>(grid.width) * grid.height);
    auto optional = always;
    for (const PlacedLight* placed : lights) {
        const Light& light = *placed->timed.light;
        if (placed->timed.movesOrTurns() || light.blend != Blend::Add || light.shape == Shape::Image)
            return std::nullopt;
        context.work.spend(8 * stepsToShade(placed->footprint->region.clipped(grid)));
        placed->footprint->forEachLit(grid, [&](int x, int y, const Footprint::Cell& cell) {
            auto& terms = cell.behindDoor || placed->timed.isSwitched() ? optional : always;
            terms[cellIndexIn(grid, x, y)].push_back({timed.size(), cell.peak});
        });
        timed.push_back(&placed->timed);
    }
    const Draft draft(timed, context);
    const auto isCrowded = [&](std::size_t cell) { return optional[cell].size() > maxOptional; };
    if (draft.conjunctionPeriod() > 0 || std::ranges::any_of(cells, isCrowded)) return std::nullopt;

    SubsetRow row(timed, context);
    std::vector<Probe> probes;
    lighting::LightRows steady;
    lighting::shade({.sky = &context.sky, .top = lighting::unclipped, .bounce = bounce}, {}, grid, steady);
    for (const Probe& probe : probesAt(cells, grid)) {
        const std::size_t cell = probe.cell;
        for (unsigned subset = 0; subset < 1U << optional[cell].size(); ++subset)
            probes.push_back({cell, row.add(steady.at(probe.x, probe.y), always[cell], optional[cell], subset), 0});
    }
    std::vector<TimeRange> times;
    for (const TimeRange& range : draft.timeRanges()) {
        draft.screen(
            range, grid, probes, [&](double seconds) -> const lighting::LightRows& { return row.frameAt(seconds); },
            [&](const TimeRange& stretch, const Box& /*area*/) {
                times.push_back(stretch);
                return true;
            });
    }
    return times;
}

}  // namespace lightbake::check::flashing

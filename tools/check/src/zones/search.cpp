#include "check/zones/search.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <numeric>
#include <utility>

#include "zones/light_probe.hpp"

namespace lightbake::check {
namespace {

// Resolutions are in the pixels of `PhasedLight::changeOf`. Each pass is four times as fine as the last.
constexpr double firstResolution = 256;
constexpr double lastResolution = 1.0 / 256;
constexpr int refinement = 4;

/// Bounds the memory of a pass: its blocks times the components.
constexpr std::size_t partsPerPass = 1 << 14;

/// A point on each axis of one component.
using Instant = std::shared_ptr<const std::vector<double>>;

/// What is known of one component in one block.
struct Part {
    LightBound bound;    ///< Bounds every moment that may be part of a breach.
    LightBound sample;   ///< The worst sample at the block's probe pixel.
    Instant moment;      ///< When `sample` was taken. Null before the first.
    LightBound sampled;  ///< Bounds all samples there.
};

struct Block {
    std::span<OpenPixel> pixels;
    Region cells;
    OpenPixel probe;    ///< The pixel that is sampled.
    LightBound bound;   ///< The still light plus every part except the one being searched.
    LightBound sample;  ///< The same sum, of samples.
    std::vector<Part> parts;
    std::optional<LightBound> open;  ///< Bounds that part's moments that are not yet cleared.
};

using Blocks = std::vector<Block*>;

class Search {
public:
    Search(const Settings& settings, const geometry::Walls& walls, Schedule schedule, const LightSum& still,
           const SearchGoal& goal, WorkBudget& budget)
        : m_schedule(std::move(schedule)),
          m_still(still),
          m_goal(goal),
          m_budget(budget),
          m_model(settings, goal.extreme, still.darkestSky()),
          m_threshold(m_model.withSign(goal.threshold)),
          m_probes(m_schedule.members().size()),
          m_times(m_schedule.allTimes()) {
        for (const Schedule::Component& component : components()) {
            for (const std::size_t member : component.members)
                m_probes[member].emplace(m_schedule.members()[member], walls, settings, m_model, budget);
        }
    }

    std::optional<Breach> run(std::vector<OpenPixel> pixels) {
        try {
            if (components().empty()) {
                scan(pixels);
            } else {
                if (m_goal.hint) m_worstTimes = m_schedule.timesNear(m_goal.hint->phases, m_budget);
                searchAll(pixels);
                // Clipped sums of colours cannot always be bounded one component at a time.
                pixels.clear();
                for (const auto& [cell, pixel] : m_unsettled) pixels.push_back(pixel);
                if (!pixels.empty() && m_schedule.joinColorChanges()) searchAll(pixels);
            }
        } catch (const OutOfWork&) {
            if (!isBroken()) throw;
        }
        if (!isBroken()) return std::nullopt;
        Breach breach{m_worstPixel, static_cast<float>(m_model.withSign(m_worst)), m_schedule.secondsAt(m_worstTimes)};
        for (const Schedule::Member& member : m_schedule.members()) {
            breach.phases[member.index] = member.phasesAt(m_worstTimes);
            breach.poses[member.index] = member.animation.poseAt(breach.phases[member.index]);
        }
        return breach;
    }

private:
    [[nodiscard]] const std::vector<Schedule::Component>& components() const { return m_schedule.components(); }
    [[nodiscard]] bool isBroken() const { return m_worst > m_threshold + zoneTolerance; }

    /// Whether nothing within the bound misses the threshold, or is worse than the known breach.
    [[nodiscard]] bool isClear(const LightBound& bound) const {
        if (!isBroken()) return m_model.badnessOf(bound) <= m_threshold + 2 * zoneTolerance;
        // A large breach needs less precision.
        return m_model.badnessOf(bound) <=
               m_worst + std::clamp<double>((m_worst - m_threshold) / 200, zoneTolerance, 1e-3);
    }

    [[nodiscard]] float valueAt(const lighting::LightRows& rows, std::size_t channel, const OpenPixel& pixel) const {
        return rows.row(static_cast<int>(channel), pixel.cellY - m_still.region().y)[pixel.cellX - m_still.region().x];
    }

    void scan(std::span<const OpenPixel> pixels) {
        const lighting::LightRows rows = m_still.light();
        for (const OpenPixel& pixel : pixels) {
            const Color light = rows.at(pixel.cellX - m_still.region().x, pixel.cellY - m_still.region().y);
            const double badness = m_model.withSign(lighting::brightnessOf(light));
            if (badness <= m_worst) continue;
            m_worst = badness;
            m_worstPixel = pixel;
        }
    }

    [[nodiscard]] LightBound stillLightOn(std::span<const OpenPixel> pixels) const {
        const float sign = m_model.moreIsWorse(false) ? 1 : -1;
        BrightnessModel::Channels added;
        BrightnessModel::Channels taken;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            float worstAdded = -HUGE_VALF;
            float worstTaken = -HUGE_VALF;
            for (const OpenPixel& pixel : pixels) {
                worstAdded = std::max(worstAdded, sign * valueAt(m_added, channel, pixel));
                worstTaken = std::max(worstTaken, -sign * valueAt(m_taken, channel, pixel));
            }
            added[channel] = sign * worstAdded;
            taken[channel] = -sign * worstTaken;
        }
        return m_model.ofLight(added, false) + m_model.ofLight(taken, true);
    }

    /// The bounds in `parent.parts` are valid for any subset of its pixels.
    [[nodiscard]] Block blockOf(std::span<OpenPixel> pixels, const Block& parent) const {
        m_budget.spend(4 + pixels.size() / 2 + 2 * parent.parts.size());
        const auto distanceFromWorst = [&](const OpenPixel& pixel) {
            return std::abs(pixel.x - m_worstPixel.x) + std::abs(pixel.y - m_worstPixel.y);
        };
        Block block{pixels, cellsHolding(pixels, m_still.region().step),
                    std::ranges::min(pixels, {}, distanceFromWorst), stillLightOn(pixels)};
        block.sample = stillLightOn({&block.probe, 1});
        for (const Part& part : parent.parts) {
            block.parts.push_back({part.bound});
            block.bound += part.bound;
        }
        return block;
    }

    void searchAll(std::span<OpenPixel> pixels) {
        std::vector<Block> whole{blockOf(pixels, {})};
        for (const Schedule::Component& component : components()) {
            whole[0].parts.push_back({measure(component, {whole.data()}, false).front().light});
            whole[0].bound += whole[0].parts.back().bound;
        }
        m_times = m_worstTimes;
        sampleAtWorstMoment({whole.data()});
        m_times = m_schedule.allTimes();
        whole[0] = blockOf(pixels, whole[0]);
        refine(whole, firstResolution);
    }

    /// Splits the blocks to suit the resolution, and takes them through this pass and all finer ones.
    void refine(std::vector<Block>& parents, double resolution) {
        const int side = std::max(static_cast<int>(resolution / refinement), 1);
        std::vector<Block> blocks;
        const auto flush = [&] {
            runPass(blocks, resolution);
            branchOnCutset(blocks, resolution);
            blocks.clear();
        };
        const auto badnessOf = [&](const Block& block) { return m_model.badnessOf(block.bound); };
        // The most suspect go first, since a bad breach clears more of the others.
        if (parents.size() * components().size() * refinement * refinement > partsPerPass)
            std::ranges::stable_sort(parents, std::greater{}, badnessOf);
        for (Block& parent : parents) {
            if (isClear(parent.bound)) continue;
            if (resolution < lastResolution) {
                m_unsettled[{parent.probe.cellY, parent.probe.cellX}] = parent.probe;
            } else if (parent.pixels.size() == 1) {
                blocks.push_back(std::move(parent));
            } else {
                split(parent, parent.pixels, side, blocks);
            }
            if (blocks.size() * components().size() >= partsPerPass) flush();
        }
        if (!blocks.empty()) flush();
    }

    /// The axis of these along which `m_times` changes the light most, and by how much.
    [[nodiscard]] std::pair<std::size_t, double> widestOf(std::span<const std::size_t> axes) const {
        std::pair<std::size_t, double> widest;
        for (const std::size_t axis : axes) {
            const double change = m_schedule.changeAlong(axis) * m_times[axis].width();
            if (change > widest.second) widest = {axis, change};
        }
        return widest;
    }

    static std::array<Interval, 2> halvesOf(Interval whole) {
        const double middle = std::midpoint(whole.low, whole.high);
        return {{{whole.low, middle}, {middle, whole.high}}};
    }

    /// Halves the cutset's times down to the resolution, with a pass over each half, and refines what is left.
    void branchOnCutset(std::vector<Block>& blocks, double resolution) {
        if (blocks.empty()) return;
        const auto [axis, change] = widestOf(m_schedule.cutset());
        if (change <= resolution) return refine(blocks, resolution / refinement);
        const Interval whole = m_times[axis];
        std::array<std::vector<Block>, 2> halves;
        std::array worst{-HUGE_VAL, -HUGE_VAL};
        for (const std::size_t half : {0, 1}) {
            m_times[axis] = halvesOf(whole)[half];
            for (const Block& block : blocks) {
                if (!isClear(block.bound)) halves[half].push_back(half == 0 ? block : blockOf(block.pixels, block));
            }
            runPass(halves[half], resolution);
            for (const Block& block : halves[half]) worst[half] = std::max(worst[half], m_model.badnessOf(block.bound));
        }
        blocks = {};
        const std::size_t first = worst[1] > worst[0] ? 1 : 0;
        for (const std::size_t half : {first, 1 - first}) {
            m_times[axis] = halvesOf(whole)[half];
            branchOnCutset(halves[half], resolution);
        }
        m_times[axis] = whole;
    }

    void split(const Block& parent, std::span<OpenPixel> pixels, int side, std::vector<Block>& blocks) const {
        const Region cells = cellsHolding(pixels, 1);
        if (std::max(cells.width, cells.height) <= side) {
            blocks.push_back(blockOf(pixels, parent));
            if (isClear(blocks.back().bound)) blocks.pop_back();
            return;
        }
        const auto second = std::partition(pixels.begin(), pixels.end(), [&](const OpenPixel& pixel) {
            return cells.width > cells.height ? pixel.cellX < cells.x + cells.width / 2
                                              : pixel.cellY < cells.y + cells.height / 2;
        });
        split(parent, {pixels.begin(), second}, side, blocks);
        split(parent, {second, pixels.end()}, side, blocks);
    }

    /// Tightens the bound of each component in turn, and erases the blocks that are cleared.
    void runPass(std::vector<Block>& blocks, double resolution) {
        m_resolution = resolution;
        const auto pointersTo = [&](const auto& isWanted) {
            Blocks found;
            for (Block& block : blocks) {
                if (isWanted(block)) found.push_back(&block);
            }
            return found;
        };
        sampleAtWorstMoment(pointersTo([](const Block& block) { return !block.parts.front().moment; }));
        for (m_part = 0; m_part < components().size() && !blocks.empty(); ++m_part) {
            m_budget.spend(2 * blocks.size());
            for (Block& block : blocks) {
                block.bound = block.bound - block.parts[m_part].bound;
                block.sample = block.sample - block.parts[m_part].sample;
                block.open.reset();
            }
            bisect(pointersTo([](const Block&) { return true; }), false);
            for (const std::size_t member : components()[m_part].members) m_probes[member]->forgetCells();
            for (Block& block : blocks) {
                Part& part = block.parts[m_part];
                part.bound = block.open.value_or(part.bound);
                block.bound += part.bound;
                block.sample += part.sample;
            }
            std::erase_if(blocks, [&](const Block& block) { return !block.open || isClear(block.bound); });
        }
    }

    /// The bounds of a component on the blocks during `m_times`, or its samples at their low end.
    std::vector<LightProbe::Target> measure(const Schedule::Component& component, const Blocks& blocks, bool samples) {
        std::vector<LightProbe::Target> targets;
        targets.reserve(blocks.size());
        Box box;
        for (const Block* block : blocks) {
            const Region cells = samples ? cellsHolding({&block->probe, 1}, block->cells.step) : block->cells;
            targets.push_back({cells, discAround(cells), {}, HUGE_VAL});
            box = box.joined(cells.box());
        }
        m_budget.spend(4 + blocks.size());
        const Region area = Region::within(box, m_still.region().step);
        for (const std::size_t member : component.members)
            (*m_probes[member].*(samples ? &LightProbe::addSamples : &LightProbe::addBounds))(m_times, area, targets);
        for (LightProbe::Target& target : targets) {
            if (target.greatest != BrightnessModel::Channels{0, 0, 0})
                target.light += m_model.ofLight(target.greatest, false);
        }
        return targets;
    }

    [[nodiscard]] Instant momentOf(const Schedule::Component& component) const {
        std::vector<double> moment;
        moment.reserve(component.axes.size());
        for (const std::size_t axis : component.axes) moment.push_back(m_times[axis].low);
        return std::make_shared<const std::vector<double>>(std::move(moment));
    }

    /// Gives new blocks their first samples.
    void sampleAtWorstMoment(const Blocks& blocks) {
        if (blocks.empty()) return;
        const Schedule::Times times = std::exchange(m_times, m_worstTimes);
        for (const std::size_t axis : m_schedule.cutset()) m_times[axis] = times[axis];
        for (std::size_t part = 0; part < components().size(); ++part) {
            const Instant moment = momentOf(components()[part]);
            const std::vector<LightProbe::Target> samples = measure(components()[part], blocks, true);
            for (std::size_t at = 0; at < blocks.size(); ++at) {
                Part& known = blocks[at]->parts[part];
                known = {known.bound, samples[at].light, moment, samples[at].light};
                blocks[at]->sample += known.sample;
            }
        }
        m_times = times;
        for (const Block* block : blocks) noteSample(*block, m_model.badnessOf(block->sample));
    }

    void noteSample(const Block& block, double badness) {
        if (badness <= m_worst) return;
        const bool wasBroken = isBroken();
        m_worst = badness;
        m_worstPixel = block.probe;
        if (isBroken() && !wasBroken) m_giveUpAt = m_budget.spent() + m_goal.stepsAfterBreach;
        for (std::size_t part = 0; part < components().size(); ++part) {
            const std::vector<std::size_t>& axes = components()[part].axes;
            for (std::size_t at = 0; at < axes.size(); ++at)
                m_worstTimes[axes[at]].low = (*block.parts[part].moment)[at];
        }
        for (const std::size_t axis : m_schedule.cutset()) m_worstTimes[axis] = m_times[axis];
        m_budget.spend(components().size() / 8);
    }

    static void keepOpen(Block& block, const LightBound& light) {
        if (!block.open) block.open = light;
        block.open->join(light);
    }

    void sample(const Blocks& blocks) {
        const Instant moment = momentOf(components()[m_part]);
        const std::vector<LightProbe::Target> samples = measure(components()[m_part], blocks, true);
        for (std::size_t at = 0; at < blocks.size(); ++at) {
            Block& block = *blocks[at];
            Part& part = block.parts[m_part];
            const LightBound& light = samples[at].light;
            part.sampled.join(light);
            const double badness = m_model.badnessOf(block.sample + light);
            // The unclipped totals break ties between clipped values.
            if (std::pair(badness, light.total()) >
                std::pair(m_model.badnessOf(block.sample + part.sample), part.sample.total())) {
                part.sample = light;
                part.moment = moment;
                noteSample(block, badness);
            }
            if (!isClear(block.bound + light)) keepOpen(block, light);
        }
    }

    /// Searches `m_times` of the current component. `isSampled` says that the blocks have been sampled at its low end.
    void bisect(const Blocks& blocks, bool isSampled) {
        if (m_budget.spent() > m_giveUpAt) throw OutOfWork();
        const Schedule::Component& component = components()[m_part];
        const auto [widest, change] = widestOf(component.axes);
        const double anyChange = std::max(change, widestOf(m_schedule.cutset()).second);
        // One component that changes colour is searched against the true brightness, and not just for its bound.
        const bool isExact = component.changesColor && m_part + 1 == components().size() &&
                             (m_part == 0 || !components()[m_part - 1].changesColor);
        const double slack = zoneTolerance / 4 / static_cast<double>(components().size());

        Blocks toSample;
        Blocks toSplit;
        {
            const std::vector<LightProbe::Target> bounds = measure(component, blocks, false);
            for (std::size_t at = 0; at < blocks.size(); ++at) {
                Block& block = *blocks[at];
                const LightBound& light = bounds[at].light;
                if (isClear(block.bound + light)) continue;
                if (!isExact && block.parts[m_part].sampled.holds(light, slack)) {
                    keepOpen(block, light);
                    continue;
                }
                toSample.push_back(&block);
                const double spacing = bounds[at].sampleSpacing;
                if (block.pixels.size() == 1 && spacing < HUGE_VAL && anyChange <= spacing) continue;
                if (change <= m_resolution) {
                    keepOpen(block, light);
                } else {
                    toSplit.push_back(&block);
                }
            }
        }
        if (!isSampled && !toSample.empty()) sample(toSample);
        if (toSplit.empty()) return;
        const Interval whole = m_times[widest];
        m_times[widest] = halvesOf(whole)[0];
        bisect(toSplit, true);
        m_times[widest] = halvesOf(whole)[1];
        bisect(toSplit, false);
        m_times[widest] = whole;
    }

    Schedule m_schedule;
    const LightSum& m_still;
    lighting::LightRows m_added = m_still.added();
    lighting::LightRows m_taken = m_still.taken();
    SearchGoal m_goal;
    WorkBudget& m_budget;
    BrightnessModel m_model;
    double m_threshold;                               ///< As a badness, like `m_worst`.
    std::vector<std::optional<LightProbe>> m_probes;  ///< Empty for fixed members.

    Schedule::Times m_times;
    std::size_t m_part = 0;
    double m_resolution = 0;
    std::map<std::pair<int, int>, OpenPixel> m_unsettled;  ///< Pixels that the last pass did not clear, by cell.

    double m_worst = -HUGE_VAL;
    OpenPixel m_worstPixel;
    Schedule::Times m_worstTimes = m_times;  ///< Only the low ends are used.
    std::uint64_t m_giveUpAt = UINT64_MAX;
};

}  // namespace

std::optional<Breach> findBreach(const Settings& settings, const geometry::Walls& walls, Schedule schedule,
                                 const LightSum& still, std::vector<OpenPixel> pixels, const SearchGoal& goal,
                                 WorkBudget& budget) {
    return Search(settings, walls, std::move(schedule), still, goal, budget).run(std::move(pixels));
}

Region cellsHolding(std::span<const OpenPixel> pixels, double step) {
    assert(!pixels.empty());
    const auto [left, right] = std::ranges::minmax(pixels, {}, &OpenPixel::cellX);
    const auto [top, bottom] = std::ranges::minmax(pixels, {}, &OpenPixel::cellY);
    return {left.cellX, top.cellY, right.cellX + 1 - left.cellX, bottom.cellY + 1 - top.cellY, step};
}

}  // namespace lightbake::check

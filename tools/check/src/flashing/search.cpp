#include "flashing/search.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "check/inspection.hpp"
#include "check/light_sum.hpp"
#include "flashing/any_switches.hpp"
#include "flashing/draft.hpp"
#include "flashing/envelope.hpp"
#include "flashing/switches.hpp"

namespace lightbake::check::flashing {
namespace {

/// The world is searched in tiles this many fields of view a side, which overlap by one more.
constexpr int fieldsPerTile = 6;

constexpr double fewCombinations = 16;

struct Tile {
    Region grid;
    std::deque<PlacedLight> lights;
    std::vector<bool> suspects;
};

/// Some fields of view, with the lights and switches that affect them.
struct Place {
    Region grid;
    std::vector<bool> isSuspect;
    std::vector<std::size_t> suspects;
    std::vector<const PlacedLight*> lights;
    Switches switches;
    std::optional<std::vector<TimeRange>> times;  ///< If known, the only times at which it may flash.
};

class LevelSearch {
public:
    LevelSearch(Inspection& inspection, const Level& level, const Listener& listener)
        : m_inspection(inspection),
          m_listener(listener),
          m_level(level),
          m_context(m_level, inspection.sky(), inspection.walls(),
                    [&inspection] { return inspection.mayStopCounting(); }),
          m_field(fieldOn(m_context.coarseStep)) {}

    void run() {
        try {
            for (const auto& [row, column] : tilesWithAnimation()) searchTile(column, row);
        } catch (const OutOfWork&) {
            m_listener.givesUp(m_current, 0);
        } catch (const Stopped&) {
            return;
        }
    }

private:
    [[nodiscard]] bool isIgnored(std::uint32_t index) const {
        return m_inspection.skips(m_inspection.origins().lights[index]);
    }

    [[nodiscard]] bool isUnreported(const TimedLight& timed) const {
        return timed.canBeBlamed() && !m_reported.contains(timed.index);
    }

    std::set<std::pair<int, int>> tilesWithAnimation() {
        std::vector<Region> lit;
        double steps = 0;
        for (std::uint32_t index = 0; index < m_level.lights.size(); ++index) {
            const Light& light = m_level.lights[index];
            if (!lighting::isAnimated(light) || isIgnored(index)) continue;
            const Region cells = Region::within(lighting::boundsOverTime(light), m_context.coarseStep);
            if (cells.empty()) continue;
            m_current = index;
            m_context.work.expect(steps += 2 * stepsToShade(cells));
            lit.push_back(cells);
        }
        const auto tileOf = [](int cell, int field) {
            return static_cast<int>(std::floor(static_cast<double>(cell) / (fieldsPerTile * field)));
        };
        std::set<std::pair<int, int>> tiles;
        for (const Region& cells : lit) {
            for (int row = tileOf(cells.y - m_field.height, m_field.height);
                 row <= tileOf(cells.bottom(), m_field.height); ++row) {
                for (int column = tileOf(cells.x - m_field.width, m_field.width);
                     column <= tileOf(cells.right(), m_field.width); ++column)
                    tiles.emplace(row, column);
            }
        }
        return tiles;
    }

    TimedLight timedLight(std::uint32_t index) {
        const Light& light = m_level.lights[index];
        m_context.work.spend(200 + 10 * static_cast<double>(light.route.points.size() + light.cycle.colors.size()));
        TimedLight timed{index,
                         &light,
                         m_inspection.imageOf(light),
                         lighting::flickerSeed(light),
                         isIgnored(index),
                         animationsOf(light)};
        // A light that ignores the rule cannot flash, but a slow one still hides and shows others.
        if (timed.ignored && (timed.movesOrTurns() || shimmerTurnsOf(timed.animations) > safeTurnsPerSecond))
            timed.animations.clear();
        return timed;
    }

    std::shared_ptr<const Footprint> footprintOf(const TimedLight& timed, const Region& area) {
        if (timed.canBeBlamed()) m_current = timed.index;
        if (!timed.movesOrTurns()) return std::make_shared<Footprint>(stillFootprint(timed, area, m_context));
        std::shared_ptr<const Footprint>& swept = m_swept[timed.index];
        if (!swept) swept = std::make_shared<Footprint>(sweptFootprint(timed, m_context));
        m_context.work.spend(2 * stepsToShade(swept->region.clipped(area)));
        return swept;
    }

    /// From boxes and speeds alone: false if the animated lights cover too little, or are slow and all apart.
    bool needsShading(const Tile& tile) {
        std::vector<bool> lit(static_cast<std::size_t>(tile.grid.width) * tile.grid.height);
        std::vector<bool> marked(lit.size());
        bool anyUnreported = false;
        for (const PlacedLight& placed : tile.lights) {
            const TimedLight& timed = placed.timed;
            if (timed.animations.empty()) continue;
            anyUnreported = anyUnreported || isUnreported(timed);
            const bool isSlow = !timed.movesOrTurns() && shimmerTurnsOf(timed.animations) <= safeTurnsWhenClipped;
            const Region cells =
                Region::within(lighting::boundsOverTime(*timed.light), tile.grid.step).clipped(tile.grid);
            m_context.work.spend(stepsToShade(cells));
            for (int y = cells.y; y < cells.bottom(); ++y) {
                for (int x = cells.x; x < cells.right(); ++x) {
                    const std::size_t cell = cellIndexIn(tile.grid, x, y);
                    if (!isSlow || lit[cell]) marked[cell] = true;
                    lit[cell] = true;
                }
            }
        }
        return anyUnreported && !suspectFields(tile.grid, marked).empty();
    }

    /// The top left cells of the tile's own fields of view that hold enough marked cells.
    std::vector<std::size_t> suspectFields(const Region& grid, const std::vector<bool>& marked) {
        m_context.work.spend(4 * stepsToShade(grid));
        const std::vector<float> shares = fieldShares(grid, marked);
        std::vector<std::size_t> corners;
        for (int y = 0; y < fieldsPerTile * m_field.height; ++y) {
            for (int x = 0; x < fieldsPerTile * m_field.width; ++x) {
                const std::size_t corner = cellIndexIn(grid, grid.x + x, grid.y + y);
                if (shares[corner] > suspectShare) corners.push_back(corner);
            }
        }
        return corners;
    }

    [[nodiscard]] static Region boundsOfFields(const Region& grid, std::span<const std::size_t> corners) {
        Box box;
        for (const std::size_t corner : corners) box = box.joined(fieldAt(grid, corner).box());
        return Region::within(box, grid.step);
    }

    /// Tightens the bounds in three steps, each only where the previous one is inconclusive. Sets `tile.suspects`.
    std::vector<std::size_t> fieldsInDoubt(Tile& tile) {
        Envelope envelope(m_level.settings, m_context.sky, tile.grid);
        double cells = 0;
        const auto shade = [&](bool steady, const Region& area) {
            for (PlacedLight& placed : tile.lights) {
                if (placed.timed.animations.empty() != steady) continue;
                placed.footprint = footprintOf(placed.timed, area);
                if (!placed.timed.movesOrTurns()) cells += static_cast<double>(placed.footprint->cells.size());
                m_context.work.expect(50 * cells);  // Bounds the memory.
                envelope.add(placed.timed, *placed.footprint, strokesBySpeed(placed.timed));
            }
        };
        shade(false, tile.grid);
        std::vector<std::size_t> corners = suspectFields(tile.grid, envelope.mayFlash(false));
        const auto narrow = [&](const Envelope& tighter) {
            tile.suspects = tighter.mayFlash(true);
            const std::vector<std::size_t> left = suspectFields(tile.grid, tile.suspects);
            std::erase_if(corners, [&](std::size_t corner) { return !std::ranges::binary_search(left, corner); });
        };
        if (corners.empty()) return corners;

        shade(true, boundsOfFields(tile.grid, corners));
        narrow(envelope);
        if (corners.empty()) return corners;

        const Region area = boundsOfFields(tile.grid, corners);
        Envelope measured(m_level.settings, m_context.sky, tile.grid);
        for (const PlacedLight& placed : tile.lights) {
            if (!placed.footprint->region.clipped(area).empty())
                measured.add(placed.timed, *placed.footprint, measuredStrokes(placed.timed, m_context.work));
        }
        narrow(measured);
        return corners;
    }

    void searchTile(int column, int row) {
        Tile tile{{column * fieldsPerTile * m_field.width, row * fieldsPerTile * m_field.height,
                   (fieldsPerTile + 1) * m_field.width, (fieldsPerTile + 1) * m_field.height, m_context.coarseStep}};
        m_context.shadows.trim();
        std::vector<std::uint32_t> near;
        m_inspection.lightIndex().find(tile.grid.box(), near);
        for (const std::uint32_t index : near) {
            if (m_level.settings.mode == Mode::Multiply || m_level.lights[index].blend != Blend::Subtract)
                tile.lights.push_back({timedLight(index)});
        }
        if (!needsShading(tile)) return;

        const std::vector<std::size_t> corners = fieldsInDoubt(tile);
        std::vector<bool> marked(tile.suspects.size());
        for (const std::size_t corner : corners) marked[corner] = true;
        for (std::vector<std::size_t>& patch : connectedComponents(std::move(marked), tile.grid.width))
            searchFields(tile, patch);
    }

    Place placeOf(const Tile& tile, std::span<const std::size_t> corners) {
        Place place{boundsOfFields(tile.grid, corners)};
        const Region& grid = place.grid;
        m_context.work.spend(static_cast<double>(corners.size()) * m_field.width * m_field.height / 4);
        place.isSuspect.resize(static_cast<std::size_t>(grid.width) * grid.height);
        for (const std::size_t corner : corners) {
            const Region field = fieldAt(tile.grid, corner);
            for (int y = field.y; y < field.bottom(); ++y)
                std::fill_n(place.isSuspect.begin() + static_cast<std::ptrdiff_t>(cellIndexIn(grid, field.x, y)),
                            field.width, true);
        }
        for (int y = grid.y; y < grid.bottom(); ++y) {
            for (int x = grid.x; x < grid.right(); ++x) {
                const std::size_t cell = cellIndexIn(grid, x, y);
                place.isSuspect[cell] = place.isSuspect[cell] && tile.suspects[cellIndexIn(tile.grid, x, y)];
                if (place.isSuspect[cell]) place.suspects.push_back(cell);
            }
        }
        for (const PlacedLight& placed : tile.lights) addTo(place, placed);
        return place;
    }

    /// Adds the light if it falls on a suspect cell, with its switch and the doors that may stand in its way.
    void addTo(Place& place, const PlacedLight& placed) {
        bool matters = false;
        Box behindDoors;
        m_context.work.spend(stepsToShade(placed.footprint->region.clipped(place.grid)));
        placed.footprint->forEachLit(place.grid, [&](int x, int y, const Footprint::Cell& cell) {
            if (!place.isSuspect[cellIndexIn(place.grid, x, y)]) return;
            matters = true;
            if (cell.behindDoor) behindDoors = behindDoors.joined(Region{x, y, 1, 1, place.grid.step}.box());
        });
        if (!matters) return;
        place.lights.push_back(&placed);
        place.switches.addLight(placed.timed);
        if (behindDoors.empty()) return;
        const Light& light = *placed.timed.light;
        const lighting::Pose pose = placed.timed.poseAt(0);
        const Box rays = placed.timed.movesOrTurns() && lighting::moves(light)
                             ? behindDoors.grown(lighting::reachOf(pose)).clipped(lighting::boundsOverTime(light))
                             : behindDoors.joined(Box::around(pose.center, 0));
        for (const std::uint32_t door :
             m_context.doors.touching(rays.grown(lighting::viewpointOf(pose, 0).softness + 1))) {
            m_context.work.spend(100);
            place.switches.addDoor(door, m_context);
        }
    }

    void searchFields(const Tile& tile, std::span<std::size_t> corners) {
        Place place = placeOf(tile, corners);
        const double wide = static_cast<double>(place.grid.width) / m_field.width;
        const double tall = static_cast<double>(place.grid.height) / m_field.height;
        if (place.switches.combinations() <= fewCombinations || std::max(wide, tall) <= 1.75) return searchPlace(place);

        // Each half has fewer switches, and their combinations multiply.
        const auto second = std::partition(corners.begin(), corners.end(), [&](std::size_t corner) {
            const Region field = fieldAt(tile.grid, corner);
            return wide > tall ? field.x + field.right() <= place.grid.x + place.grid.right()
                               : field.y + field.bottom() <= place.grid.y + place.grid.bottom();
        });
        searchFields(tile, {corners.begin(), second});
        searchFields(tile, {second, corners.end()});
    }

    void searchPlace(Place& place) {
        const auto unreported =
            std::ranges::find_if(place.lights, [&](const PlacedLight* placed) { return isUnreported(placed->timed); });
        if (unreported == place.lights.end()) return;
        m_current = (*unreported)->timed.index;
        if (const lighting::Bounce* bounce = m_inspection.bounce()) {
            const Box box = place.grid.box();
            bounce->checkLimits(Region::within(box, 1));
            m_context.work.spend(10 * box.width() * box.height());
        }
        double before = m_context.work.spent();
        const double combinations = place.switches.combinations();
        double tried = 0;
        do {
            if (tried >= 3 && combinations > fewCombinations &&
                (m_context.work.spent() - before) / (tried - 1) * combinations > FlashBudget::limit / 4) {
                m_listener.givesUp(m_current, combinations);
                for (const PlacedLight* placed : place.lights) m_reported.insert(placed->timed.index);
                return;
            }
            ++tried;
            if (findsFlash(place)) return;
            if (tried == 1 && combinations > 4) {
                place.times =
                    timesWithAnySwitches(place.lights, place.grid, place.suspects, m_inspection.bounce(), m_context);
                if (place.times && place.times->empty()) return;
                before = m_context.work.spent();
            }
        } while (place.switches.next());
    }

    bool findsFlash(const Place& place) {
        const Doors::States doors = place.switches.doorStates();
        double steps = 1000;
        for (const auto& door : doors)
            steps += 20'000 + 500 * static_cast<double>(m_context.doors.all()[door.first].walls.size());
        m_context.work.spend(steps);
        Situation situation{place.grid,           place.suspects, {}, place.times, m_context.doors.switched(doors),
                            m_inspection.bounce()};
        for (const PlacedLight* placed : place.lights) {
            if (place.switches.isOn(placed->timed)) situation.lights.push_back(&placed->timed);
        }
        const std::optional<FlashVerdict> verdict = watch(situation, m_context);
        if (!verdict || verdict->causes.empty()) return false;
        // One flashing area may lie in several places.
        bool isNew = true;
        for (const TimedLight* cause : verdict->causes) isNew = m_reported.insert(cause->index).second && isNew;
        if (isNew) m_listener.flashes(*verdict, place.switches.changes());
        return true;
    }

    Inspection& m_inspection;
    const Listener& m_listener;
    const Level& m_level;
    SearchContext m_context;
    Region m_field;
    std::map<std::uint32_t, std::shared_ptr<const Footprint>> m_swept;
    std::set<std::uint32_t> m_reported;
    std::uint32_t m_current = 0;  ///< The light to report if the budget runs out.
};

}  // namespace

void search(Inspection& inspection, const Listener& listener) {
    const Level& level = inspection.level();
    const auto glows = [&](const Light& light) {
        return light.glow > 0 && light.blend == Blend::Add && level.settings.mode == Mode::Multiply;
    };
    if (std::ranges::none_of(level.lights, glows)) return LevelSearch(inspection, level, listener).run();
    // On white art, which is what is judged, glow is that much more light.
    Level brightened = level;
    for (Light& light : brightened.lights) light.intensity *= glows(light) ? 1 + light.glow : 1;
    LevelSearch(inspection, brightened, listener).run();
}

}  // namespace lightbake::check::flashing

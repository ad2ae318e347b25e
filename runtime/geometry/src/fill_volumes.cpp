// Fills hard shadow volumes as polygons, and narrows soft ones down to the blocks of cells that they may touch.
#include "fill_volumes.hpp"

#include <algorithm>

#include "convex_shape.hpp"

namespace lightbake::geometry {
namespace {

void paintShadow(const ShadowVolume& volume, BitRows& shadow) {
    const Box box = shadow.region().box();
    ConvexShape shape(volume.bounds.top, volume.bounds.bottom);
    for (const VolumePlane& plane : volume.usedPlanes()) {
        const auto& [slope, offset] = plane.center;
        const double swing = (std::abs(slope.x) * box.width() + std::abs(slope.y) * box.height()) / 2;
        const double middle = plane.center.at(box.middle());
        if (middle + swing < 0) return;
        if (middle - swing >= 0) continue;
        shape.cut(slope * (-offset / dot(slope, slope)), {slope.y, -slope.x});
    }
    shape.forEachSpan(shadow.region(), [&](int row, int begin, int end) { shadow.insert(row, begin, end); });
}

void fillHard(Volumes volumes, const Receivers& receivers, Visibility& visibility) {
    thread_local BitRows scratch;
    BitRows& shadow = scratch;
    while (!volumes.empty()) {
        const Volumes group = takeGroup(volumes);
        const ShadowVolume& model = *group.front();
        Box bounds;
        for (const ShadowVolume* volume : group) bounds = bounds.joined(volume->bounds);
        const Region cells = receivers.bounds.clipped(Region::within(bounds, receivers.bounds.step));
        if (cells.empty()) continue;
        shadow.reset(cells);
        for (const ShadowVolume* volume : group) paintShadow(*volume, shadow);
        const auto hitAt = [&](int row, int word) { return shadow.at(row, word) & receivers.cells->at(row, word); };
        if (model.role == ShadowVolume::Role::Glass) {
            BitRows::forEachWord(cells, [&](int row, int word, BitRows::Word /*mask*/) {
                visibility.multiply(row, word, hitAt(row, word), model.tint);
            });
        } else {
            BitRows::forEachWord(cells, [&](int row, int word, BitRows::Word /*mask*/) {
                visibility.hide(row, word, hitAt(row, word));
            });
        }
    }
}

/// Halves the receivers' bounds again and again, keeping in each half the volumes that may touch it.
class SoftFiller {
public:
    SoftFiller(const RayBundle& rays, const BitRows& cells, Visibility& visibility,
               std::vector<const ShadowVolume*>& stack)
        : m_rays(rays), m_cells(cells), m_visibility(visibility), m_stack(stack) {}

    /// The volumes are those of the stack from `first` on.
    void fill(const Region& within, std::size_t first) {
        const Region part = Receivers(m_cells, within, m_visibility).bounds;
        if (part.empty()) return;
        const std::size_t last = m_stack.size();
        const Box centers = part.box().grown(-part.step / 2);
        bool isHidden = false;
        for (std::size_t index = first; index < last && !isHidden; ++index) {
            const ShadowVolume* volume = m_stack[index];
            const Cover cover = volume->coverOf(centers, m_rays);
            if (cover != Cover::None) m_stack.push_back(volume);
            isHidden = cover == Cover::Whole && volume->role == ShadowVolume::Role::Opaque;
        }
        if (isHidden) {
            BitRows::forEachWord(part, [&](int row, int word, BitRows::Word mask) {
                m_visibility.hide(row, word, m_cells.at(row, word) & mask);
            });
        } else if (m_stack.size() > last && m_stack.back()->role != ShadowVolume::Role::United) {
            split(part, last);
        }
        m_stack.resize(last);
    }

private:
    void split(const Region& part, std::size_t first) {
        constexpr int blockHeight = 8;
        const Region blocks = part.coarsened(volumeBlockWidth);
        if (blocks.width > 1 && (part.width >= part.height || part.height <= blockHeight)) {
            const int middle = (blocks.x + blocks.width / 2) * volumeBlockWidth;
            fill({part.x, part.y, middle - part.x, part.height, part.step}, first);
            fill({middle, part.y, part.right() - middle, part.height, part.step}, first);
        } else if (part.height > blockHeight) {
            const int half = part.height / 2;
            fill({part.x, part.y, part.width, half, part.step}, first);
            fill({part.x, part.y + half, part.width, part.height - half, part.step}, first);
        } else {
            shadeVolumeBlock(m_rays, Volumes(m_stack).subspan(first), m_cells, part, m_visibility);
        }
    }

    const RayBundle& m_rays;
    const BitRows& m_cells;
    Visibility& m_visibility;
    std::vector<const ShadowVolume*>& m_stack;
};

/// Removes the cells inside a closed chain.
void cutOut(std::span<const Point> chain, BitRows& cells) {
    thread_local std::vector<std::pair<int, int>> crossings;
    const Region region = cells.region().clipped(Region::within(Box::holding(chain), cells.region().step));
    if (region.empty()) return;
    const Scanner scanner(region);
    for (int row = region.y; row < region.bottom(); ++row) {
        const double y = region.centerOf(row);
        crossings.clear();
        for (std::size_t i = 1; i < chain.size(); ++i) {
            const int direction = int{chain[i - 1].y <= y} - int{chain[i].y <= y};
            if (direction != 0)
                crossings.emplace_back(scanner.columnFrom(Slant::through(chain[i], chain[i] - chain[i - 1]).xAt(y)),
                                       direction);
        }
        std::ranges::sort(crossings);
        int winding = 0;
        for (std::size_t i = 1; i < crossings.size(); ++i) {
            winding += crossings[i - 1].second;
            const Region inside{crossings[i - 1].first, row,
                                winding != 0 ? crossings[i].first - crossings[i - 1].first : 0, 1};
            BitRows::forEachWord(inside,
                                 [&](int /*row*/, int word, BitRows::Word mask) { cells.at(row, word) &= ~mask; });
        }
    }
}

}  // namespace

Receivers::Receivers(const BitRows& surface, const Region& part, const Visibility& visibility)
    : cells(&surface), bounds(BitRows::boundsOf(part.clipped(surface.region()), [&](int row, int word) {
          return surface.at(row, word) & visibility.litAt(row, word);
      })) {}

void fillVolumes(VolumeFinder& finder, const Receivers& receivers, Visibility& visibility) {
    const Volumes volumes = finder.sorted();
    if (volumes.empty()) return;
    if (!finder.rays().grid) return fillHard(volumes, receivers, visibility);
    thread_local std::vector<const ShadowVolume*> stack;
    stack.assign(volumes.begin(), volumes.end());
    SoftFiller(finder.rays(), *receivers.cells, visibility, stack).fill(receivers.bounds, 0);
}

void fillCaster(const Caster& caster, float top, float strength, const RayBundle& rays, const Receivers& receivers,
                Visibility& visibility) {
    const Box box = receivers.bounds.box();
    if (!rays.sweep(box, top).touches(caster.bounds)) return;
    thread_local VolumeFinder finder;
    thread_local BitRows outside;
    Tint tint = caster.tint.value_or(Tint());
    for (float& channel : tint) channel = 1 - strength * (1 - channel);
    finder.start(rays, box);
    const std::span<const Point> chain = caster.chain();
    finder.addOutline(chain, caster.isSolid && caster.isConvex, top, tint);
    Receivers shadowed = receivers;
    if (caster.isSolid && !caster.isConvex && caster.bounds.touches(box)) {
        outside.reset(receivers.bounds);
        BitRows::forEachWord(receivers.bounds, [&](int row, int word, BitRows::Word /*mask*/) {
            outside.at(row, word) = receivers.cells->at(row, word);
        });
        cutOut(chain, outside);
        shadowed.cells = &outside;
    }
    fillVolumes(finder, shadowed, visibility);
}

}  // namespace lightbake::geometry

#pragma once

#include <lightbake/reading/loader.hpp>
#include <vector>

#include "map_model.hpp"

namespace lightbake::maps {

/// Finds the shapes of the opaque pixels of an object's art.
class ArtShapes {
public:
    explicit ArtShapes(Loader& loader) : m_loader(loader) {}

    /// They are placed as the art is. Throws a `MapError` past the limit on edges.
    [[nodiscard]] std::vector<MapObject> of(const MapObject& object);

private:
    void addPiece(const ArtPiece& piece, Span where, std::vector<MapObject>& shapes);
    void addOutlines(const std::vector<Outline>& outlines, const Affine& toWorld, Span where,
                     std::vector<MapObject>& shapes);

    Loader& m_loader;
    std::uint64_t m_edges = 0;
};

}  // namespace lightbake::maps

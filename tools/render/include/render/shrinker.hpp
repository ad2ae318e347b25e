#pragma once

#include <vector>

#include "render/render.hpp"

namespace lightbake::render {

/// Box-filters a picture that arrives in bands. Each output pixel is the alpha-weighted average of the area that it
/// covers. Bands are shrunk independently, then joined where an output row spans several.
class Shrinker {
public:
    /// One band's share of the small picture. Reuse one to reuse its memory.
    struct Part {
        int top = 0;  ///< The small row that the band starts in.
        image::Buffer memory;
        image::Rows ended;        ///< The small rows that end in the band. One with a `head` is not yet written.
        std::vector<float> head;  ///< Sums for a row that began above the band, if any did.
        std::vector<float> tail;  ///< Sums for a row that begins in the band and ends below it, if any does.
    };

    explicit Shrinker(const Frame& frame);

    /// `top` is the first of `rows` in the large picture. Thread-safe.
    void shrink(int top, const image::Rows& rows, Part& part) const;

    /// Takes the parts from the top down. Once it has enough rows it outputs them in `band`, stored in `memory`; until
    /// then the band is empty.
    void join(Part& part, image::Buffer& memory, Band& band);

private:
    void sumAcross(const float* columns, float* sums) const;

    Frame m_frame;
    int m_taps = 0;                 ///< Maximum input columns per output column.
    std::vector<int> m_firstTaps;   ///< The first input column of each output column.
    std::vector<float> m_weights;   ///< `m_taps` per output column.
    std::vector<float> m_openSums;  ///< Of the row that the last part ended in.
    image::Buffer m_gatheredMemory;
    image::Rows m_gathered;
};

}  // namespace lightbake::render

#include "picture_patch.hpp"

#include <algorithm>
#include <atomic>
#include <lightbake/reading/base64.hpp>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "image/png_writer.hpp"
#include "jpeg_encoder.hpp"

namespace lightbake::lsp {
namespace {

/// The bounding box of the pixels that differ between two pictures of one size.
Box changedPixels(const image::Image& before, const image::Image& after) {
    Box changed;
    const std::ptrdiff_t rowBytes = std::ptrdiff_t{4} * after.width;
    for (int y = 0; y < after.height; ++y) {
        const std::span old(before.at(0, y), rowBytes);
        const std::span row(after.at(0, y), rowBytes);
        if (std::equal(row.begin(), row.end(), old.begin())) continue;
        const auto left = (std::mismatch(row.begin(), row.end(), old.begin()).first - row.begin()) / 4;
        const auto right = (row.rend() - std::mismatch(row.rbegin(), row.rend(), old.rbegin()).first + 3) / 4;
        changed = changed.joined(Region{static_cast<int>(left), y, static_cast<int>(right - left), 1}.box());
    }
    return changed;
}

bool isWorthAJpeg(const Region& part) {
    return 1.0 * part.width * part.height > 100'000 && std::max(part.width, part.height) <= maxJpegSide;
}

}  // namespace

Json regionJson(const Region& region) {
    return {{"x", region.x}, {"y", region.y}, {"width", region.width}, {"height", region.height}};
}

Json PicturePatcher::patchTo(preview::ViewPicture picture, std::string_view held, bool allowsDraft) {
    // Shared, so that an id from before a preview was closed matches nothing after it.
    static std::atomic<std::uint64_t> pictureCount = 0;
    image::Image& image = picture.image;
    const bool isHeld = held == m_lastId && picture.area == m_last.area && image.info() == m_last.image.info();
    Box changed = isHeld ? changedPixels(m_last.image, image) : Region{0, 0, image.width, image.height}.box();
    if (!isHeld) m_lossy = {};
    if (!allowsDraft) changed = changed.joined(std::exchange(m_lossy, {}));
    const Region part = Region::within(changed, 1);
    const bool isJpeg = allowsDraft && !image.alpha && isWorthAJpeg(part);
    if (isJpeg) m_lossy = m_lossy.joined(changed);

    m_lastId = std::to_string(++pictureCount);
    Json reply{{"id", m_lastId},
               {"area", regionJson(picture.area)},
               {"width", image.width},
               {"height", image.height},
               {"isDraft", picture.isDraft || !m_lossy.empty()}};
    if (!part.empty()) {
        reply["patch"] = regionJson(part);
        const image::Rows rows = image.rows().part(part);
        reply["patch"]["type"] = isJpeg ? "image/jpeg" : "image/png";
        reply["patch"]["data"] = toBase64(isJpeg ? encodeJpeg(rows) : image::encodePng(rows, image.alpha));
    }
    m_last = std::move(picture);
    return reply;
}

}  // namespace lightbake::lsp

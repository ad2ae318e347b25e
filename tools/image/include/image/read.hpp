#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "image/pixels.hpp"
#include "image/row_source.hpp"

/// Reads PNG, JPEG, BMP, WebP and Aseprite, detected by signature. Every error throws a `Failure` that names the file:
/// `missing-file`, `cannot-read`, `bad-image` or `limit-exceeded`. In-memory overloads take a name for that purpose.
namespace lightbake::image {

/// Counts the decoded images that one command holds. Thread-safe.
class Budget {
public:
    /// Throws a `limit-exceeded` `Failure` if the total would pass `limits::decodedImageBytes`.
    void spend(std::uint64_t bytes, const std::filesystem::path& name);

private:
    std::atomic<std::uint64_t> m_spent = 0;
};

/// Decodes no pixels.
[[nodiscard]] Info readInfo(const std::filesystem::path& path);
[[nodiscard]] Info readInfo(std::string_view bytes, const std::filesystem::path& name);

/// As `readInfo`, for a light's image. It refuses the kinds that the game could not decode.
Info readLightInfo(const std::filesystem::path& path);

[[nodiscard]] Image decode(const std::filesystem::path& path, Budget& budget);
[[nodiscard]] Image decode(std::string_view bytes, const std::filesystem::path& name, Budget& budget);

/// An `ImageDecoder`, for a load's traced walls. It refuses the kinds that the game could not decode.
[[nodiscard]] Image decodeForWalls(std::string_view bytes);

/// Streams the picture if its format allows, and otherwise decodes it all. `bytes` must outlive the source.
[[nodiscard]] std::unique_ptr<RowSource> openRows(const std::filesystem::path& path, Budget& budget);
[[nodiscard]] std::unique_ptr<RowSource> openRows(std::string_view bytes, const std::filesystem::path& name,
                                                  Budget& budget);

/// Reads a picture that is already decoded.
[[nodiscard]] std::unique_ptr<RowSource> openRows(std::shared_ptr<Image> image);

/// Decodes every row, and keeps none.
void verify(const std::filesystem::path& path);

/// A quick truncation check: reads the header and the end, and calls `verify` only if the end looks wrong.
Info checkWhole(const std::filesystem::path& path);

}  // namespace lightbake::image

#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/export.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/source_io.hpp>

namespace lightbake {
namespace {

constexpr std::string_view checksumStart = ",\n  \"checksum\": \"";
constexpr std::string_view exportEnd = "\n}\n";

/// `members` is an export without its end.
std::string withChecksum(std::string members) {
    const std::string checksum = hashToText(Hash().addBytes(members).value());
    return members.append(checksumStart).append(checksum).append("\"").append(exportEnd);
}

bool mayBeReplacedBy(const std::string& text, const std::filesystem::path& path) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(path, absent);
    if (absent || size == 0) return true;
    if (size > limits::textBytes) return false;
    std::string old = readTextBytes(path);
    std::erase(old, '\r');  // Git may have changed its line ends.
    return old == text || old == withChecksum(old.substr(0, old.rfind(checksumStart)));
}

}  // namespace

void writeExport(const Level& level, const std::filesystem::path& path) {
    const std::string text = exportLevel(level, path.parent_path());
    const std::string whole = withChecksum(text.substr(0, text.size() - exportEnd.size()));
    if (whole.size() > limits::textBytes) {
        throw Failure(codes::limitExceeded, path,
                      "this would be over the limit of " + std::to_string(limits::textBytes >> 20) +
                          " MiB for a text file, and could not be loaded",
                      "split the level");
    }
    if (!mayBeReplacedBy(text, path)) {
        throw Failure(codes::usage, path, "this file is not an unedited export or save, so it is not written over",
                      "name another file, or delete this one first");
    }
    writeWhole(path, whole);
}

}  // namespace lightbake

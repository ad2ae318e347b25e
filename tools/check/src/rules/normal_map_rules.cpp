// Normal maps that are missing, or do not hold what the level says.

#include <fmt/core.h>
#include <lightbake/file_kind.hpp>

#include <cmath>
#include <lightbake/maps/art.hpp>
#include <lightbake/normal_maps.hpp>
#include <lightbake/text.hpp>
#include <map>

#include "check/inspection.hpp"
#include "render/map_art.hpp"
#include "render/scene.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

struct ArtFile {
    std::filesystem::path art;      ///< Empty for a map's whole picture.
    std::filesystem::path normals;  ///< Empty if it has none.
};

std::vector<ArtFile> artFilesOf(const Level& level) {
    if (!level.settings.normals || level.settings.mode != Mode::Multiply) return {};
    if (!level.background.empty() || !level.normals.empty()) return {{level.background, normalMapOf(level)}};
    std::vector<ArtFile> files;
    for (const ArtImage& image : level.art ? std::span(level.art->images) : std::span<const ArtImage>()) {
        if (image.embedded.empty() && !image.path.empty()) files.push_back({image.path, image.normals});
    }
    return files;
}

std::string nameOfFile(const std::filesystem::path& path) {
    return inQuotes(pathToText(path.filename()));
}

/// Sums over the opaque pixels of a normal map.
struct NormalSurvey {
    double pixels = 0;
    double black = 0;
    double unlike = 0;  ///< Far from any unit vector that faces the viewer.

    // The slopes of a surface have no curl: red changes down the image as green does across it, but for the sign.
    double curls = 0;
    double redSquares = 0;
    double greenSquares = 0;

    void addRow(const std::uint8_t* above, const std::uint8_t* row, int width) {
        for (int x = 0; x < width; ++x, above += 4, row += 4) {
            if (row[3] < 255) continue;
            const int across = (row[0] - 128) * (row[0] - 128) + (row[1] - 128) * (row[1] - 128);
            const bool isBlack = row[0] + row[1] + row[2] < 24;
            pixels += 1;
            black += isBlack;
            unlike += !isBlack && (across > 150 * 150 || (row[2] > 8 && row[2] < 100));
            if (x == 0 || std::min({above[3], above[-1], row[-1]}) < 255) continue;
            const int red = row[0] + row[-4] - above[0] - above[-4];
            const int green = row[1] + above[1] - row[-3] - above[-3];
            curls += red * green;
            redSquares += red * red;
            greenSquares += green * green;
        }
    }

    /// Nullopt if it cannot be told.
    [[nodiscard]] std::optional<NormalGreen> green() const {
        constexpr double minEvidence = 2000;
        const double evidence = std::sqrt(redSquares * greenSquares);
        if (evidence < minEvidence || std::abs(curls) < 0.5 * evidence) return std::nullopt;
        return curls < 0 ? NormalGreen::Up : NormalGreen::Down;
    }
};

/// Of its first few million pixels.
NormalSurvey surveyOf(image::RowSource& source) {
    constexpr int stripRows = 32;
    const image::Info info = source.info();
    const int height = std::min(info.height, std::max((4 << 20) / info.width, stripRows));
    NormalSurvey survey;
    image::Buffer fetched;
    image::Buffer memory;
    for (int top = 0; top < height; top += stripRows) {
        const Region strip{0, top, info.width, std::min(stripRows, height - top)};
        const image::Rows rows = memory.reserveRows(strip.width, strip.height);
        source.fetch(strip, fetched);
        source.draw(strip, fetched, rows);
        for (int y = 1; y < strip.height; ++y) survey.addRow(rows.row(y - 1), rows.row(y), strip.width);
    }
    return survey;
}

void checkNormalMap(Inspection& inspection, const ArtFile& file, Span span) {
    const Level& level = inspection.level();
    image::Budget budget;
    image::checkWhole(file.normals);
    const std::unique_ptr<image::RowSource> source = image::openRows(file.normals, budget);
    std::error_code absent;
    if (file.art.empty() || std::filesystem::is_regular_file(file.art, absent)) {
        const Size ofArt = render::sizeOfArt(file.art.empty() ? render::artOf(level) : Level{.background = file.art});
        render::checkNormalMapSize(file.normals, {source->info().width, source->info().height}, ofArt);
    }
    const NormalSurvey survey = surveyOf(*source);
    const auto report = [&](std::string_view fault, const char* help) {
        inspection.report(span, {}, [&] {
            return FindingText{fmt::format("the normal map {} {}", nameOfFile(file.normals), fault), help};
        });
    };
    // Black round the sprites of a sheet does no harm.
    if (survey.black > 0.98 * survey.pixels) return report("is black", "flat is #8080ff: export it again");
    if (survey.unlike > 0.5 * survey.pixels)
        return report("does not hold normals", "it should be mostly pale blue; is it a height map, or the art?");
    if (survey.green().value_or(level.settings.normalGreen) == level.settings.normalGreen) return;
    if (level.settings.normalGreen == NormalGreen::Up)
        return report("seems to have green pointing down", R"(type "normal_green": "down", or invert its green)");
    report("seems to have green pointing up", R"(remove "normal_green", or invert its green)");
}

void findBadNormalMaps(Inspection& inspection) {
    const Span span = inspection.origins().level.spanOf("normals");
    for (const ArtFile& file : artFilesOf(inspection.level())) {
        inspection.throwIfCancelled();
        try {
            if (!file.normals.empty()) checkNormalMap(inspection, file, span);
        } catch (const Failure& failure) {
            inspection.reportFault(failure.diagnostic(), span);
        }
    }
}

/// The names in each folder that is asked for, by their stems in lower case.
class FolderNames {
public:
    /// A file beside the image that looks meant as its normal map, or an empty path.
    std::filesystem::path nearMissOf(const std::filesystem::path& image) {
        const std::string stem = lowerCase(pathToText(image.stem()));
        const auto& names = namesIn(image.parent_path());
        for (auto name = names.lower_bound(stem); name != names.end() && name->first.starts_with(stem); ++name) {
            std::string rest = name->first.substr(stem.size());
            std::erase_if(rest, [](char letter) { return letter < 'a' || letter > 'z'; });
            const bool isSetOff = name->first.find_first_of("_-. ", stem.size()) == stem.size();
            if ((isSetOff && (rest == "n" || rest == "nm" || rest == "nrm" || rest == "nor")) ||
                rest.starts_with("norm") || isNearMiss(rest, "normal"))
                return name->second;
        }
        return {};
    }

private:
    const std::map<std::string, std::filesystem::path>& namesIn(const std::filesystem::path& folder) {
        const auto [entry, isNew] = m_folders.try_emplace(folder);
        std::error_code error;
        for (std::filesystem::directory_iterator at(isNew ? folder / "." : "", error); !error && at != end(at);
             at.increment(error)) {
            if (kindOfFile(at->path()) == FileKind::Image)
                entry->second.emplace(lowerCase(pathToText(at->path().stem())), at->path());
        }
        return entry->second;
    }

    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> m_folders;
};

void findMissingNormalMaps(Inspection& inspection) {
    const Level& level = inspection.level();
    if (!level.settings.normals || level.settings.mode != Mode::Multiply) return;
    const Span span = inspection.origins().level.spanOf("normals");
    const std::vector<ArtFile> files = artFilesOf(level);
    FolderNames folders;
    bool isAnyMeant = false;
    for (const ArtFile& file : files) {
        const std::filesystem::path meant = file.normals.empty() ? folders.nearMissOf(file.art) : "";
        isAnyMeant = isAnyMeant || !file.normals.empty() || !meant.empty();
        if (meant.empty()) continue;
        inspection.report(span, {}, [&] {
            return FindingText{
                fmt::format("{} is not found as the normal map of {}", nameOfFile(meant), nameOfFile(file.art)),
                fmt::format(R"(rename it to "{}_n{}")", pathToText(file.art.stem()), pathToText(meant.extension()))};
        });
    }
    // With no art, it only asks a bake for the direction layers.
    if (isAnyMeant || files.empty()) return;
    inspection.report(span, {}, [&] {
        return FindingText{"no image of the level has a normal map beside it",
                           fmt::format(R"(name one like "{}_n.png")", pathToText(files.front().art.stem()))};
    });
}

}  // namespace

void addNormalMapRules(Rules& table) {
    table.push_back({
        .name = "bad-normal-map",
        .summary = "A normal map is black, holds something else, or has its green upside down.",
        .reason =
            "Upside down, bumps look lit from the wrong side. That is told from how red and green change together, "
            "so it needs round or slanted relief. A normal map of the wrong size is a `bad-image`.",
        .bad = {R"({ "background": "stones.png", "normals": true, "normal_green": "down" })"},
        .good = {R"({ "background": "stones.png", "normals": true })"},
        .run = findBadNormalMaps,
    });
    table.push_back({
        .name = "missing-normal-map",
        .summary = "A level looks for normal maps and finds none, or one is misnamed.",
        .reason = "The art is then lit flat. The normal map of `NAME.png` is `NAME_n.png`, `NAME-n.png`, "
                  "`NAME_normal.png` or "
                  "`NAME_normals.png`. It is fine for only some of a map's images to have one.",
        .bad = {R"({ "background": "art.png", "normals": true })"},
        .good = {R"({ "background": "stones.png", "normals": true })"},
        .run = findMissingNormalMaps,
    });
}

}  // namespace lightbake::check

#include "support/workspace.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>
#include <random>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace lightbake::test {
namespace {

using Command = std::vector<std::string>;

/// Under Wine, this gives it a drive.
std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code error;
    return os::realPath(path, error);
}

std::vector<Command> commandsIn(const std::string& line) {
    std::vector<Command> commands(1);
    bool isInWord = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        const bool isAnd = line.compare(at, 2, "&&") == 0;
        if (isAnd || letter == ' ' || letter == '\n') {
            if (isAnd) commands.emplace_back();
            at += isAnd ? 1 : 0;
            isInWord = false;
            continue;
        }
        if (std::string_view("|&;<>$*`()\\").find(letter) != std::string_view::npos)
            throw std::invalid_argument("this needs a shell: " + line);
        if (!std::exchange(isInWord, true)) commands.back().emplace_back();
        if (letter == '\'' || letter == '"') {
            const std::size_t end = line.find(letter, at + 1);
            if (end == std::string::npos) throw std::invalid_argument("a quote is not closed: " + line);
            commands.back().back() += line.substr(at + 1, end - at - 1);
            at = end;
        } else {
            commands.back().back() += letter;
        }
    }
    return commands;
}

}  // namespace

Workspace::Workspace() {
    std::filesystem::path scratch;
    do {
        scratch = std::filesystem::temp_directory_path() / ("lightbake-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(scratch));
    m_path = realPathOf(scratch) / "work";
    std::filesystem::create_directory(m_path);
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path.parent_path(), ignored);
}

std::filesystem::path Workspace::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path path = m_path / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

std::string Workspace::read(const std::filesystem::path& name) const {
    return readFile(m_path / name);
}

Outcome Workspace::start(std::vector<std::string> command, const RunOptions& options) const {
    const std::string program = command.at(0);
    const auto result = os::runProgram(std::move(command), {options.environment, m_path / options.folder,
                                                            write("../in", options.input), m_path / "../err"});
    if (!result) return {127, "", "cannot start " + program};
    return {result->status, result->output, read("../err")};
}

Outcome Workspace::run(const std::string& commands, const RunOptions& options) const {
    Outcome all;
    for (Command& command : commandsIn(commands)) {
        if (command.at(0) == "lightbake")
            command[0] = pathToText(programFolder() / (isPosix ? "lightbake" : "lightbake.exe"));
        const Outcome outcome = start(std::move(command), options);
        all = {outcome.status, all.out + outcome.out, all.err + outcome.err};
        if (all.status != 0) break;
    }
    return all;
}

Outcome Workspace::runShell(const std::string& script) const {
    if (!isPosix) throw std::logic_error("this system has no shell for: " + script);
    return start({"/bin/sh", "-c", "PATH=" + shellWord(programFolder()) + ":$PATH\n" + script}, {});
}

std::vector<std::string> Workspace::list(const std::filesystem::path& folder, bool recursive) const {
    std::vector<std::string> names;
    for (std::filesystem::recursive_directory_iterator at(m_path / folder); at != end(at); ++at) {
        if (!recursive) at.disable_recursion_pending();
        names.push_back(pathToText(at->path().lexically_relative(m_path / folder)));
    }
    std::ranges::sort(names);
    return names;
}

std::string readFile(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return bytes.str();
}

std::filesystem::path sourceFolder() {
    return realPathOf(LIGHTBAKE_SOURCE_DIR);
}

std::filesystem::path programFolder() {
    return realPathOf(LIGHTBAKE_PROGRAM_DIR);
}

std::filesystem::path corpusFolder() {
    const char* folder = std::getenv("LIGHTBAKE_CORPUS");
    return folder ? realPathOf(folder) : "";
}

std::string shellWord(const std::filesystem::path& path) {
    std::string word = "'";
    for (const char letter : pathToText(path)) word += letter == '\'' ? std::string("'\"'\"'") : std::string(1, letter);
    return word + "'";
}

}  // namespace lightbake::test

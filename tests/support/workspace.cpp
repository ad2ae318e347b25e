#include "support/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace lightbake::test {

Workspace::Workspace() {
    std::string name = std::filesystem::temp_directory_path() / "lightbake-test-XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make a scratch folder");
    m_path = std::filesystem::canonical(name) / "work";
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

Outcome Workspace::run(const std::string& command) const {
    const std::string script = "cd " + shellWord(m_path) + " && PATH=" + shellWord(programFolder()) + ":$PATH && (" +
                               command + "\n) </dev/null >../out 2>../err";
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string readFile(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return bytes.str();
}

std::filesystem::path sourceFolder() {
    return LIGHTBAKE_SOURCE_DIR;
}

std::filesystem::path programFolder() {
    return LIGHTBAKE_PROGRAM_DIR;
}

std::filesystem::path corpusFolder() {
    const char* folder = std::getenv("LIGHTBAKE_CORPUS");
    return folder ? folder : "";
}

std::string shellWord(const std::filesystem::path& path) {
    std::string word = "'";
    for (const char letter : path.string()) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

}  // namespace lightbake::test

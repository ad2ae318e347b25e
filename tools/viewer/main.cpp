// What `lightbake view` starts: lightbake-viewer LEVEL [ROOT [MAP_LEVEL [STATE [HOUR]]]]
#include <iostream>
#include <lightbake/codes.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/text.hpp>

#include "authoring/temp_files.hpp"
#include "display.hpp"
#include "image/read.hpp"
#include "window.hpp"

namespace lightbake::viewer {
namespace {

void view(std::vector<std::string> arguments) {
    if (arguments.empty() || arguments.size() > 5) {
        throw Failure(codes::usage, {}, "this program is started by: lightbake view LEVEL");
    }
    arguments.resize(5);
    const Moment moment = parseMoment(arguments[3], arguments[4]);
    const std::filesystem::path level = pathFromUtf8(arguments[0]);
    live::Session session(
        level, {.root = pathFromUtf8(arguments[1]), .mapLevel = arguments[2], .decodeImage = image::decodeForWalls});
    if (session.draft().revision() > 0 && moment.state)
        static_cast<void>(levelAt(session.draft().level(), moment));  // Refuses an unknown state.
    checkDisplay();
    showWindow(session, printable(pathToText(level)), moment);
    if (session.draft().unsavedCount() > 0) {
        std::cerr << "unsaved edits are kept in " << printable(pathToText(session.journalPath())) << '\n';
    }
}

}  // namespace
}  // namespace lightbake::viewer

int main(int argc, char** argv) {
    lightbake::os::setUpStandardStreams();
    lightbake::removeTempFilesOnTermination();
    try {
        lightbake::viewer::view({argv + 1, argv + argc});
        return 0;
    } catch (const lightbake::Failure& failure) {
        std::cerr << failure.diagnostic();
    } catch (const std::exception& error) {
        std::cerr << "the viewer could not go on: " << error.what() << '\n';
    }
    return 2;
}

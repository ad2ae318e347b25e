#include <iostream>
#include <memory>

#include "commands.hpp"
#include "lsp/server.hpp"

namespace lightbake::cli {

Command lspCommand() {
    const auto stdio = std::make_shared<bool>(false);
    return {
        "lsp",
        "Run the language server, for an editor to start",
        {{"--stdio", "", "Talk over standard input and output, as it always does; some editors add this", stdio.get()}},
        {"lightbake lsp"},
        [stdio] {
            // Only a stream with its own buffer can report that another message is waiting.
            std::ios::sync_with_stdio(false);
            return lsp::serve(std::cin, std::cout) ? Status::Fine : Status::BadData;
        }};
}

}  // namespace lightbake::cli

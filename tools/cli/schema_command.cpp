#include <lightbake/keys.hpp>
#include <memory>

#include "authoring/schema.hpp"
#include "commands.hpp"
#include "console.hpp"

namespace lightbake::cli {

Command schemaCommand() {
    const auto markdown = std::make_shared<bool>(false);
    return {"schema",
            "Print the JSON Schema of the level file, for editors",
            {{"--markdown", "", "Print the table of keys as a page to read instead", markdown.get()}},
            {"lightbake schema > lightbake.schema.json"},
            [markdown] {
                print(*markdown ? keyReference() : levelSchema());
                return Status::Fine;
            }};
}

}  // namespace lightbake::cli

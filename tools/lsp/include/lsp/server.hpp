#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake::lsp {

/// A language server for levels and light lists, on the bodies of JSON-RPC messages. No message makes it throw.
class Server {
public:
    /// Takes a reply that comes after `handle` has returned. It is called on another thread.
    using LateReply = std::function<void(const std::string&)>;

    /// With `lateReply`, previews are drawn in the background, and each cancels the one before.
    explicit Server(LateReply lateReply = {});
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Returns the messages to send back.
    [[nodiscard]] std::vector<std::string> handle(std::string_view message);

    /// Returns the diagnostics that have changed. Call it only when no message is waiting, so that fast typing shares
    /// one check. Rules that outlast `timeout` continue in the background, and a later call returns their findings.
    [[nodiscard]] std::vector<std::string> publish(std::optional<std::chrono::milliseconds> timeout = {});

    /// For a client that sends all its messages at once: returns the diagnostics that are ready within a second, and
    /// cancels slower checks and previews.
    [[nodiscard]] std::vector<std::string> finish();

    /// There may be more to publish, even if no message comes.
    [[nodiscard]] bool isChecking() const;

    /// The client shows a preview, and so asks for a picture after each edit.
    [[nodiscard]] bool hasPreview() const;

    [[nodiscard]] bool wasShutDown() const;
    [[nodiscard]] bool hasExited() const;

private:
    class Protocol;
    std::unique_ptr<Protocol> m_protocol;
};

/// Serves until `exit` or the end of the input. True if the client asked for a shutdown first, as it should.
bool serve(std::istream& input, std::ostream& output);

}  // namespace lightbake::lsp

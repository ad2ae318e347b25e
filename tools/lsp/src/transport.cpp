#include <algorithm>
#include <charconv>
#include <condition_variable>
#include <istream>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <mutex>
#include <optional>
#include <ostream>
#include <thread>

#include "lsp/server.hpp"

namespace lightbake::lsp {
namespace {

/// Room for the largest text file, with its quotes and line ends escaped.
constexpr std::uint64_t longestMessage = 2 * limits::textBytes;

/// Returns the tail of the next line, or nullopt at the end of the input.
std::optional<std::string> readLineEnd(std::istream& input) {
    constexpr std::size_t kept = 256;
    std::string line;
    for (char letter = 0; input.get(letter);) {
        if (letter == '\n') return line;
        if (line.size() == 2 * kept) line.erase(0, kept);
        line += letter;
    }
    return {};
}

/// Skips anything that is not a header, such as the rest of a message whose length was wrong.
std::optional<std::uint64_t> readHeaders(std::istream& input) {
    constexpr std::string_view name = "content-length:";
    std::optional<std::uint64_t> length;
    while (const auto line = readLineEnd(input)) {
        if (length && trimmed(*line).empty()) return length;
        const std::size_t at = lowerCase(*line).rfind(name);
        if (at == std::string::npos) continue;
        const std::string_view digits = trimmed(std::string_view(*line).substr(at + name.size()));
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        const bool isSound = error == std::errc() && end == digits.data() + digits.size() && number <= longestMessage;
        length = isSound ? std::optional(number) : std::nullopt;
    }
    return {};
}

/// Memory grows with what arrives, not with what was announced.
std::optional<std::string> readMessage(std::istream& input) {
    const auto length = readHeaders(input);
    if (!length) return {};
    std::string body;
    while (body.size() < *length) {
        const std::size_t have = body.size();
        body.resize(std::min<std::uint64_t>(*length, have + (1 << 20)));
        if (!input.read(body.data() + have, static_cast<std::streamsize>(body.size() - have))) return {};
    }
    return body;
}

bool isMessageWaiting(std::istream& input) {
    while (input.rdbuf()->in_avail() > 0) {
        if (input.peek() > ' ') return true;
        input.get();
    }
    return false;
}

/// Lets other threads send previews and the findings of slow rules while the first waits for input.
class Connection {
public:
    explicit Connection(std::ostream& output) : m_output(output) {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    ~Connection() {
        {
            const std::scoped_lock lock(m_mutex);
            m_isOver = true;
        }
        m_changed.notify_one();
        m_publisher.join();
    }

    /// Returns false once the session is over.
    bool take(const std::string& message, bool isLastForNow) {
        constexpr std::chrono::milliseconds timeout{15};
        const std::scoped_lock lock(m_mutex);
        send(m_server.handle(message));
        if (m_server.hasPreview()) {
            // A request for a picture follows each edit, and should not wait for a check or share the cores with it.
            if (!m_publishAt) m_publishAt = Clock::now() + std::chrono::milliseconds(100);
        } else if (isLastForNow) {
            send(m_server.publish(timeout));
        }
        m_changed.notify_one();
        const std::scoped_lock outputLock(m_outputMutex);
        return !m_server.hasExited() && m_output;
    }

    /// True if the client asked for a shutdown.
    bool finish() {
        const std::scoped_lock lock(m_mutex);
        if (!m_server.hasExited()) send(m_server.finish());
        return m_server.wasShutDown();
    }

private:
    using Clock = std::chrono::steady_clock;

    void send(const std::vector<std::string>& messages) {
        const std::scoped_lock lock(m_outputMutex);
        for (const std::string& message : messages)
            m_output << "Content-Length: " << message.size() << "\r\n\r\n" << message;
        m_output.flush();
    }

    void publishInBackground() {
        std::unique_lock lock(m_mutex);
        for (;;) {
            m_changed.wait(lock, [this] { return m_isOver || m_publishAt || m_server.isChecking(); });
            if (m_changed.wait_for(lock, std::chrono::milliseconds(10), [this] { return m_isOver; })) return;
            if (m_publishAt && Clock::now() < *m_publishAt) continue;
            m_publishAt.reset();
            send(m_server.publish(std::chrono::milliseconds(0)));
        }
    }

    std::ostream& m_output;
    std::mutex m_outputMutex;
    Server m_server{[this](const std::string& message) { send({message}); }};
    std::mutex m_mutex;  ///< Guards the server.
    std::condition_variable m_changed;
    std::optional<Clock::time_point> m_publishAt;
    bool m_isOver = false;
    std::thread m_publisher{[this] { publishInBackground(); }};
};

}  // namespace

bool serve(std::istream& input, std::ostream& output) {
    input.tie(nullptr);  // Or reading would flush the output while the other thread writes to it.
    Connection connection(output);
    while (const auto message = readMessage(input)) {
        if (!connection.take(*message, !isMessageWaiting(input))) break;
    }
    return connection.finish();
}

}  // namespace lightbake::lsp

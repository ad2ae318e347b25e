#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <lightbake/os/files.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/os/shell.hpp>
#include <mutex>
#include <string_view>

#if defined(__GNUC__) && !defined(__clang__)
#include <cxxabi.h>
#endif

namespace lightbake::os {
namespace {

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD longestPath = 32768;

#if defined(__GNUC__) && !defined(__clang__)
/// As a thread ends, GCC's runtime frees its `thread_local` objects and destroys them in the order in which those two
/// jobs were first asked for (GCC bug 83562). This asks for destruction first.
[[gnu::constructor(101)]] void destroyThreadLocalsBeforeFreeing() {
    __cxxabiv1::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}
#endif

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

Handle openHandle(const std::filesystem::path& path, DWORD access, DWORD disposition = OPEN_EXISTING) {
    // With no access it is only to be asked about, and may be a folder.
    const DWORD flags = access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    const HANDLE handle = CreateFileW(path.c_str(), access, shareAll, nullptr, disposition, flags, nullptr);
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// As an `errno`, whose message is in English and on one line.
std::error_code lastError() {
    const std::error_condition error = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
    return {error.category() == std::generic_category() ? error.value() : EIO, std::generic_category()};
}

std::optional<BY_HANDLE_FILE_INFORMATION> informationOn(const std::filesystem::path& path) {
    const Handle handle = openHandle(path, 0);
    BY_HANDLE_FILE_INFORMATION information{};
    if (!handle || !GetFileInformationByHandle(handle.get(), &information)) return {};
    return information;
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

std::wstring widened(const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).native();
}

/// Empty if the file system cannot say, as some RAM disks cannot.
std::wstring finalPathOf(HANDLE handle) {
    std::wstring name(GetFinalPathNameByHandleW(handle, nullptr, 0, 0), 0);
    name.resize(GetFinalPathNameByHandleW(handle, name.data(), static_cast<DWORD>(name.size()), 0));
    if (name.starts_with(LR"(\\?\UNC\)")) return name.erase(2, 6);
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

std::wstring commandLineOf(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) line.append(line.empty() ? "" : " ").append(quotedForShell(word));
    return widened(line);
}

std::wstring environmentWith(const EnvironmentChanges& changes) {
    std::wstring block;
    wchar_t* const entries = GetEnvironmentStringsW();
    for (const wchar_t* at = entries; *at; at += std::wcslen(at) + 1) {
        bool isChanged = false;
        for (const auto& change : changes) {
            const std::wstring start = widened(change.first + '=');
            isChanged |= _wcsnicmp(at, start.c_str(), start.size()) == 0;
        }
        if (!isChanged) block.append(at) += L'\0';
    }
    FreeEnvironmentStringsW(entries);
    for (const auto& [name, value] : changes) {
        if (value) block.append(widened(name + '=' + *value)) += L'\0';
    }
    return block;
}

/// Windows itself would look in the current folder first, where a stranger's checkout may hold a git.exe.
std::wstring findProgram(const std::filesystem::path& name) {
    if (name.has_parent_path()) return name.native();
    const wchar_t* const folders = _wgetenv(L"PATH");
    std::wstring found(longestPath, 0);
    found.resize(folders && *folders ? SearchPathW(folders, name.c_str(), L".exe", longestPath, found.data(), nullptr)
                                     : 0);
    return found;
}

/// `streams` are its standard input, output and error.
Handle startProgram(const std::vector<std::string>& command, const ProgramSetup& setup, std::array<HANDLE, 3> streams) {
    const std::wstring program = findProgram(widened(command.front()));
    if (program.empty()) return {};
    std::wstring line = commandLineOf(command);
    std::wstring environment = environmentWith(setup.environment);
    for (const HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = streams[0],
                         .hStdOutput = streams[1],
                         .hStdError = streams[2]};
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                        environment.data(), setup.folder.empty() ? nullptr : setup.folder.c_str(), &startup, &started))
        return {};
    CloseHandle(started.hThread);
    return Handle(started.hProcess);
}

int waitFor(HANDLE process) {
    WaitForSingleObject(process, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    return static_cast<int>(status);
}

HANDLE handleOf(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// The console is the shell's too, so it is left as it was found.
UINT consoleCodePage = 0;
std::array<std::optional<DWORD>, 2> consoleModes;

void restoreConsole() {
    if (consoleCodePage != 0) SetConsoleOutputCP(consoleCodePage);
    if (consoleModes[1]) SetConsoleMode(handleOf(stderr), *consoleModes[1]);
    if (consoleModes[0]) SetConsoleMode(handleOf(stdout), *consoleModes[0]);
}

void (*cleanUpOnTermination)() = nullptr;

BOOL WINAPI cleanUpAndEnd(DWORD) {
    cleanUpOnTermination();
    restoreConsole();
    return FALSE;
}

}  // namespace

File openFile(const std::filesystem::path& path, OpenMode mode) {
    const bool onlyReads = mode == OpenMode::Read;
    Handle handle = openHandle(path, onlyReads ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE,
                               mode == OpenMode::CreateNew ? CREATE_NEW : OPEN_EXISTING);
    if (!handle) {
        errno = lastError().value();
        return {};
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.get()), _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) return {};
    static_cast<void>(handle.release());
    File file(_fdopen(descriptor, onlyReads ? "rb" : "r+b"));
    if (!file) _close(descriptor);
    return file;
}

void skipBytes(std::FILE* file, std::int64_t count) {
    _fseeki64(file, count, SEEK_CUR);
}

std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    // A virus scanner or an image viewer may hold either file for a moment, and share it with no one.
    for (int triesLeft = 40;; --triesLeft) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING)) return {};
        const bool isInUse = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!isInUse || triesLeft == 0) return lastError();
        // Only this replaces a file that is open, by moving it aside first.
        if (ReplaceFileW(to.c_str(), from.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr))
            return {};
        Sleep(50);
    }
}

void removeFile(const wchar_t* path) {
    if (!DeleteFileW(path)) RemoveDirectoryW(path);
}

FileStatus statusOf(const std::filesystem::path& path) {
    const auto file = informationOn(path);
    if (!file) return {};
    const FILETIME time = file->ftLastWriteTime;
    return {static_cast<std::int64_t>(joined(time.dwHighDateTime, time.dwLowDateTime)),
            joined(file->nFileSizeHigh, file->nFileSizeLow), file->nNumberOfLinks};
}

std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error) {
    const std::filesystem::path absolute = absolutePath(path);
    error = absolute.empty() ? std::make_error_code(std::errc::invalid_argument) : std::error_code();
    std::filesystem::path missing;
    for (std::filesystem::path at = absolute; at.has_relative_path(); at = at.parent_path()) {
        if (const Handle handle = openHandle(at, 0)) {
            const std::filesystem::path real = finalPathOf(handle.get());
            return real.empty() ? absolute : missing.empty() ? real : real / missing;
        }
        if (GetLastError() == ERROR_CANT_RESOLVE_FILENAME) {
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
            return {};
        }
        missing = missing.empty() ? at.filename() : at.filename() / missing;
    }
    return absolute;
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), 0);
    full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    return full;
}

std::filesystem::path normalPath(const std::filesystem::path& path) {
    const std::filesystem::path normal = path.lexically_normal();
    return isNetworkPath(path) && !isNetworkPath(normal) ? std::filesystem::path(L'\\' + normal.native()) : normal;
}

bool isNetworkPath(const std::filesystem::path& path) {
    return path.native().size() > 2 && path.native().find_first_not_of(L"/\\") == 2;
}

// A folder cannot be locked, so the lock is an event that is named after it.
FolderLock::FolderLock(const std::filesystem::path& folder) : m_handle(0), m_isHeldElsewhere(false) {
    const auto information = informationOn(folder);
    if (!information) return;
    const std::wstring name = L"Global\\lightbake-" + std::to_wstring(information->dwVolumeSerialNumber) + L'-' +
                              std::to_wstring(joined(information->nFileIndexHigh, information->nFileIndexLow));
    Handle event(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
    // Another user's event cannot be opened.
    m_isHeldElsewhere = GetLastError() == (event ? DWORD{ERROR_ALREADY_EXISTS} : DWORD{ERROR_ACCESS_DENIED});
    if (!m_isHeldElsewhere) m_handle = reinterpret_cast<std::intptr_t>(event.release());
}

FolderLock::~FolderLock() {
    if (m_handle != 0) CloseHandle(reinterpret_cast<HANDLE>(m_handle));
}

std::optional<ProgramResult> runProgram(std::vector<std::string> command, const ProgramSetup& setup) {
    Handle process;
    Handle readEnd;
    {
        // A program that starts meanwhile would inherit the pipe, and hold it open.
        static std::mutex starting;
        const std::scoped_lock lock(starting);
        std::array<HANDLE, 2> ends{};
        if (!CreatePipe(&ends[0], &ends[1], nullptr, 0)) return {};
        readEnd.reset(ends[0]);
        const Handle writeEnd(ends[1]);
        const Handle input = openHandle(setup.inputFile.empty() ? L"NUL" : setup.inputFile, GENERIC_READ);
        const Handle errors = setup.errorFile.empty() ? openHandle(L"NUL", GENERIC_WRITE)
                                                      : openHandle(setup.errorFile, GENERIC_WRITE, CREATE_ALWAYS);
        if (input && errors) process = startProgram(command, setup, {input.get(), writeEnd.get(), errors.get()});
    }
    if (!process) return {};
    std::string output;
    std::array<char, 4096> buffer{};
    for (DWORD count = 0; ReadFile(readEnd.get(), buffer.data(), DWORD{buffer.size()}, &count, nullptr);)
        output.append(buffer.data(), count);
    return ProgramResult{waitFor(process.get()), std::move(output)};
}

std::filesystem::path siblingProgram(const std::string& name) {
    std::wstring self(longestPath, 0);
    self.resize(GetModuleFileNameW(nullptr, self.data(), longestPath));
    return std::filesystem::path(self).parent_path() / widened(name + ".exe");
}

std::error_code replaceProcess(std::vector<std::string> command) {
    const Handle process = startProgram(command, {}, {handleOf(stdin), handleOf(stdout), handleOf(stderr)});
    if (!process) return lastError();
    // Windows cannot replace a process. This one waits, and takes the other with it if it is ended.
    const Handle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job.get(), process.get());
    SetConsoleCtrlHandler(nullptr, TRUE);  // Ctrl-C is for the other, which needs time to clean up.
    std::exit(waitFor(process.get()));
}

// cmd.exe passes the quotes on, and the program's C runtime splits the line by these rules.
std::string quotedForShell(std::string_view text) {
    std::string word = "\"";
    std::size_t backslashes = 0;
    for (const char letter : text) {
        if (letter == '"') word.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        word += letter;
    }
    return word.append(backslashes, '\\') + '"';
}

void setUpStandardStreams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    const auto takeEscapes = [](std::FILE* stream) -> std::optional<DWORD> {
        DWORD mode = 0;
        if (!GetConsoleMode(handleOf(stream), &mode)) return {};
        SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        return mode;
    };
    consoleModes = {takeEscapes(stdout), takeEscapes(stderr)};
    if (!consoleModes[0] && !consoleModes[1]) return;
    consoleCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restoreConsole);
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void onTermination(void (*cleanUp)()) {
    cleanUpOnTermination = cleanUp;
    SetConsoleCtrlHandler(cleanUpAndEnd, TRUE);
}

}  // namespace lightbake::os

// The program's system on Windows, whose console edits lines by itself and speaks UTF-16.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <atomic>
#include <boost/nowide/args.hpp>
#include <boost/nowide/convert.hpp>
#include <iostream>

#include "system.hpp"

namespace repl {
namespace {

std::atomic<cornet::Engine*> interruptible;

HANDLE handle_of(Standard stream) {
    constexpr std::array names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return GetStdHandle(names.at(static_cast<std::size_t>(stream)));
}

std::optional<DWORD> modes_of(Standard stream) {
    DWORD modes = 0;
    return GetConsoleMode(handle_of(stream), &modes) != 0 ? std::optional(modes) : std::nullopt;
}

/// Is called in a thread of its own.
BOOL WINAPI on_control(DWORD event) {
    if (event == CTRL_C_EVENT) interruptible.load()->stop();
    return event == CTRL_C_EVENT ? TRUE : FALSE;
}

/// The next character that was typed, left in the queue. The queue also has releases of keys, and the mouse.
std::optional<wchar_t> peek_key(DWORD milliseconds) {
    const HANDLE input = handle_of(Standard::input);
    INPUT_RECORD record{};
    for (DWORD count = 0; WaitForSingleObject(input, milliseconds) == WAIT_OBJECT_0;) {
        if (PeekConsoleInputW(input, &record, 1, &count) == 0 || count == 0) break;
        const KEY_EVENT_RECORD& key = record.Event.KeyEvent;
        if (record.EventType == KEY_EVENT && key.bKeyDown != 0 && key.uChar.UnicodeChar != 0)
            return key.uChar.UnicodeChar;
        ReadConsoleInputW(input, &record, 1, &count);
    }
    return std::nullopt;
}

std::optional<std::string> read_console_line() {
    constexpr wchar_t control_z = 0x1a;
    std::wstring line;
    for (std::array<wchar_t, 4096> part{}; !line.ends_with(L'\n');) {
        DWORD count = 0;
        if (ReadConsoleW(handle_of(Standard::input), part.data(), part.size(), &count, nullptr) == 0)
            return std::nullopt;
        if (count == 0) throw Interrupted{};
        line.append(part.data(), count);
    }
    std::erase(line, L'\r');
    return line.starts_with(control_z) ? std::nullopt : std::optional(boost::nowide::narrow(line));
}

}  // namespace

/// Bytes pass as they are, so output is the same as on other systems.
std::vector<std::string> start_process(int count, char** words) {
    static const Undo code_page([usual = GetConsoleOutputCP()] { SetConsoleOutputCP(usual); });
    SetConsoleOutputCP(CP_UTF8);
    for (const int descriptor : {0, 1, 2}) _setmode(descriptor, _O_BINARY);
    for (const Standard stream : {Standard::output, Standard::errors}) {
        if (const auto modes = modes_of(stream))
            SetConsoleMode(handle_of(stream), *modes | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    const boost::nowide::args in_utf8(count, words);
    return {words + 1, words + count};
}

bool is_terminal(Standard stream) { return modes_of(stream).has_value(); }

bool takes_escapes(Standard stream) { return (modes_of(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0; }

std::optional<Window> window() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(handle_of(Standard::output), &screen) == 0) return std::nullopt;
    const SMALL_RECT& shown = screen.srWindow;
    return Window{.columns = shown.Right - shown.Left + 1, .rows = shown.Bottom - shown.Top + 1};
}

Undo stop_on_interrupt(cornet::Engine& engine) {
    interruptible = &engine;
    SetConsoleCtrlHandler(on_control, TRUE);
    return Undo([] { SetConsoleCtrlHandler(on_control, FALSE); });
}

/// The shell restores the console's modes after each program.
Undo guard_terminal() {
    return Undo([] {});
}

Undo take_single_keys() {
    const DWORD before = modes_of(Standard::input).value_or(0);
    SetConsoleMode(handle_of(Standard::input), before & ~ENABLE_PROCESSED_INPUT);
    return Undo([before] { SetConsoleMode(handle_of(Standard::input), before); });
}

bool wait_for_key(int milliseconds) { return peek_key(static_cast<DWORD>(milliseconds)).has_value(); }

/// Without an editor of the program's own, a key is only ever a command, and all of those are ASCII.
Arrival read_key_byte(char& byte) {
    const std::optional<wchar_t> key = peek_key(INFINITE);
    if (!key) return Arrival::end;
    INPUT_RECORD taken{};
    DWORD count = 0;
    ReadConsoleInputW(handle_of(Standard::input), &taken, 1, &count);
    byte = *key < 0x80 ? static_cast<char>(*key) : '.';
    return Arrival::byte;
}

std::optional<std::string> read_plain_line() {
    if (is_terminal(Standard::input)) return read_console_line();
    std::string line;
    return std::getline(std::cin, line) ? std::optional(line + '\n') : std::nullopt;
}

}  // namespace repl

// Output, input and progress reports, which call the host from the middle of the machine's work.
#include <cstdio>
#include <tuple>

#include "api/session.hpp"

namespace cornet::detail::host {
namespace {

/// Flushes C's stream first, so that what the rules and the host write comes out in order. It then writes past that
/// stream, which would drop its buffer if a signal interrupted it.
class StandardDevice final : public FileDevice {
public:
    explicit StandardDevice(int descriptor) : FileDevice(descriptor), file_(descriptor == 1 ? stdout : stderr) {}

    void write(std::string_view bytes) override {
        std::ignore = std::fflush(file_);  // the host's own output, and so its own error to find
        FileDevice::write(bytes);
    }

private:
    std::FILE* file_;
};

template <class Callback>
auto call_back(Session& session, Callback callback) {
    try {
        return callback();
    } catch (...) {
        session.abort_with_host_exception();
    }
}

class HostOutput final : public Device {
public:
    HostOutput(Session& session, const std::function<void(std::string_view)>& write)
        : session_(session), write_(write) {}

    void write(std::string_view bytes) override {
        call_back(session_, [&] { write_(bytes); });
    }

private:
    Session& session_;
    std::function<void(std::string_view)> write_;
};

class HostInput final : public Device {
public:
    explicit HostInput(Session& session) : session_(session) {}

    std::size_t read(std::span<char> into) override {
        if (taken_ == bytes_.size()) {
            bytes_ = call_back(session_, std::ref(session_.settings.input));
            taken_ = 0;
        }
        const std::size_t count = bytes_.copy(into.data(), into.size(), taken_);
        taken_ += count;
        return count;
    }

private:
    Session& session_;
    std::string bytes_;
    std::size_t taken_ = 0;
};

}  // namespace

void Session::connect_output(int standard_stream) {
    if (const auto& write = standard_stream == 1 ? settings.output : settings.errors) {
        streams.redirect(standard_stream, std::make_unique<HostOutput>(*this, write));
    } else {
        streams.redirect(standard_stream, std::make_unique<StandardDevice>(standard_stream));
    }
}

void Session::connect_input() {
    if (settings.input) {
        streams.redirect(0, std::make_unique<HostInput>(*this));
    } else {
        streams.redirect(0, std::make_unique<FileDevice>(0));
    }
    streams.permissions.input = settings.input || settings.may_read_stdin;
}

void Session::connect_progress() {
    fuel.on_check = nullptr;
    if (!settings.progress) return;
    next_progress_ = Clock::now() + settings.progress_interval;
    fuel.on_check = [this] {
        const Clock::time_point now = Clock::now();
        if (now < next_progress_ || !busy_ || aborting) return;
        next_progress_ = now + settings.progress_interval;
        const auto end_report = [](Session* self) { self->is_reporting_progress = false; };
        const std::unique_ptr<Session, decltype(end_report)> report(this, end_report);
        is_reporting_progress = true;
        call_back(*this, std::ref(settings.progress));
    };
}

}  // namespace cornet::detail::host

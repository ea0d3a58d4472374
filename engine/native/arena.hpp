// The memory for one engine's machine code, and beside it that for the code's constants.
//
// Code is only ever appended, and freed all at once. A page is writable while code is being added to it and executable
// afterwards, never both. The constants are never executable.
#pragma once

#include "base/memory.hpp"
#include "platform/pages.hpp"

namespace cornet::detail::native {

class Arena {
public:
    /// An offset into the code must fit three bytes.
    static constexpr std::size_t code_capacity = std::size_t{1} << 24;
    static constexpr std::size_t data_capacity = code_capacity / 4;

    struct Extent {
        std::size_t code = 0;
        std::size_t data = 0;
    };

    explicit Arena(Memory& memory) : memory_(memory) {}
    ~Arena() { memory_.refund(Use::machine_code, paid_); }
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    [[nodiscard]] std::byte* code() const { return pages_.begin(); }
    [[nodiscard]] std::byte* data() const { return pages_.begin() + code_capacity; }
    [[nodiscard]] Extent used() const { return used_; }

    [[nodiscard]] bool is_clear() const { return used_.code == kept_.code; }

    /// How far the next addition may reach. Native code takes at most an eighth of the budget, and one addition at most
    /// an eighth of what is free.
    [[nodiscard]] Extent limit() const;

    /// Before and after an addition. False if the system refuses, and then only the code that is kept may be run.
    bool open();
    bool close(Extent end);

    /// Leaves all that is there now on pages of its own, which `clear` and `open` never touch.
    void keep();
    void clear() noexcept;

private:
    void pay() noexcept;

    Memory& memory_;
    Pages pages_;
    Extent kept_;
    Extent used_;
    std::size_t executable_ = 0;  ///< the pages below this are, and the others are writable
    std::size_t paid_ = 0;
};

}  // namespace cornet::detail::native

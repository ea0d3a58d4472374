// format/2. The whole text is made first and written at once. After an error, a stream gets what was made until then.
//
// Three directives need Prolog: ~@, ~W, and ~p if there is a portray/1. A format that has any takes two passes: the
// first only collects their goals, and the second is given what those goals wrote.
#include <charconv>
#include <cmath>
#include <tuple>

#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"
#include "builtins/writing.hpp"
#include "platform/text.hpp"
#include "syntax/characters.hpp"
#include "term/evaluate.hpp"

namespace cornet::detail {
namespace {

void append_repeated(Machine& m, String& out, char32_t code, std::size_t count) {
    m.memory.require(count);
    m.fuel.burn(count / 2);
    for (; count > 0; --count) append_utf8(out, code);
}

/// The digits of an integer: a point goes before the last `decimals`, and the rest may be parted into groups.
struct DigitStyle {
    std::size_t decimals = 0;
    std::size_t group = 0;
    char separator = ',';
};

void append_digits(Machine& m, String& out, const Number& integer, DigitStyle style) {
    if (style.decimals == 0 && style.group == 0) return append_integer(m, out, integer, 10);
    String digits(&m.account);
    append_integer(m, digits, integer.sign() < 0 ? negate(integer) : integer, 10);
    if (digits.size() <= style.decimals) digits.insert(0, style.decimals + 1 - digits.size(), '0');
    if (integer.sign() < 0) out += '-';
    const std::size_t whole = digits.size() - style.decimals;
    for (std::size_t i = 0; i < whole; ++i) {
        if (i > 0 && style.group > 0 && (whole - i) % style.group == 0) out += style.separator;
        out += digits[i];
    }
    if (style.decimals > 0) out.append(".").append(digits, whole);
}

void append_float(String& out, double value, std::chars_format notation, std::size_t precision) {
    constexpr std::size_t widest_without_decimals = 320;
    if (precision > std::numeric_limits<int>::max() - widest_without_decimals) out_of_memory();
    const std::size_t start = out.size();
    out.resize(start + widest_without_decimals + precision);
    const char* const end =
        platform::write_float(&out[start], out.data() + out.size(), std::isnan(value) ? std::abs(value) : value,
                              notation, static_cast<int>(precision));
    out.resize(static_cast<std::size_t>(end - out.data()));
}

/// Integers and rationals are rounded exactly.
void append_fixed(Machine& m, String& out, const Number& number, std::size_t decimals) {
    if (number.is_float()) return append_float(out, number.real(), std::chars_format::fixed, decimals);
    afford_look(m, number);
    const Number scale = power(m, 10, static_cast<std::int64_t>(decimals));
    append_digits(m, out, round(multiply(m, number, scale)), {.decimals = decimals});
}

/// Pads the text between one column stop and the next.
class Columns {
public:
    Columns(Machine& m, String& out, std::size_t column) : m_(m), out_(out), fills_(&m.account) {
        position_.column = column;
    }

    /// The column that the text has reached. A new line forgets the stop and the fill points before it.
    std::size_t current() {
        const std::string_view fresh = std::string_view(out_).substr(measured_);
        if (const std::size_t line_end = fresh.rfind('\n'); line_end != std::string_view::npos) {
            std::erase_if(fills_, [&](const Fill& fill) { return fill.offset <= measured_ + line_end; });
            last_stop_ = 0;
        }
        m_.fuel.burn(fresh.size() / 4 + fills_.size());
        position_.advance(fresh);
        measured_ = out_.size();
        return position_.column;
    }

    void add_fill(char32_t code) { fills_.push_back({out_.size(), code}); }

    /// Shares the padding out among the fill points, any that is left over from the middle one on. Text that runs past
    /// the stop counts as ending there, so the later columns keep their widths.
    void stop_at(std::size_t column) {
        const std::size_t padding = column - std::min(column, current());
        if (fills_.empty()) add_fill(' ');
        last_stop_ = position_.column = column;
        for (const std::size_t count = fills_.size(); !fills_.empty(); fills_.pop_back()) {
            const std::size_t turn = (fills_.size() - 1 + count - count / 2) % count;
            String pad(&m_.account);
            append_repeated(m_, pad, fills_.back().code, padding / count + (turn < padding % count ? 1 : 0));
            m_.fuel.burn_bytes(out_.size() - fills_.back().offset);
            out_.insert(fills_.back().offset, pad);
        }
        measured_ = out_.size();
    }

    void stop_after(std::size_t width) {
        current();
        stop_at(last_stop_ + width);
    }

private:
    struct Fill {
        std::size_t offset;
        char32_t code;
    };

    Machine& m_;
    String& out_;
    Vector<Fill> fills_;
    Position position_;
    std::size_t measured_ = 0;  ///< the bytes that `position_` accounts for
    std::size_t last_stop_ = 0;
};

class Formatter {
public:
    Formatter(Machine& m, const Sink& sink, Cell arguments, Cell texts)
        : m_(m),
          out_(&m.account),
          columns_(m, out_, sink.column()),
          highest_(sink.highest_code()),
          module_(&m.database.user()),
          texts_(texts),
          goals_(m) {
        arguments_ = m.strip_module(arguments, module_);
        if (skip_list(m, arguments_).tail != nil) arguments_ = m.list({&arguments_, 1});
    }

    /// The everyday mistakes are refused, and the others thrown.
    bool run(std::string_view format) {
        m_.fuel.burn_text(format);
        for (rest_ = format; !rest_.empty();) {
            const std::size_t plain = std::min(rest_.find('~'), rest_.size());
            out_ += rest_.substr(0, plain);
            rest_.remove_prefix(plain);
            if (!rest_.empty() && !directive()) return false;
        }
        return arguments_ == nil || complain("too many arguments");
    }

    [[nodiscard]] std::string_view text() const { return out_; }

    /// The goals whose output was needed and not given.
    Cell goals() { return goals_.finish(); }

private:
    using Count = std::optional<std::size_t>;

    Refusal complain(std::string_view problem) { return refuse(m_, m_.compound("format", {m_.atom(problem)})); }

    char32_t next_character() {
        if (rest_.empty()) throw_now(complain("truncated format specification"));
        return static_cast<char32_t>(take_utf8(rest_));
    }

    bool skip(char expected) {
        if (!rest_.starts_with(expected)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    Cell next_argument() {
        if (arguments_ == nil) throw_now(complain("not enough arguments"));
        return std::exchange(arguments_, arguments_[1])[0];
    }

    /// The number between the tilde and the letter: digits, `c for a character's code, or * for an argument.
    Count next_count() {
        if (skip('`')) return next_character();
        if (skip('*')) return expect<Natural>(m_, next_argument());
        if (rest_.empty() || digit_value(rest_.front()) >= 10) return std::nullopt;
        std::uint32_t count = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), count);
        if (error != std::errc()) throw_now(complain("argument overflow"));
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return count;
    }

    bool directive() {
        m_.fuel.burn();
        skip('~');
        const Count count = next_count();
        const std::size_t group = skip(':') ? 3 : 0;
        const char32_t letter = next_character();
        const auto is_among = [&](std::u32string_view letters) { return letters.find(letter) != letters.npos; };
        if (arguments_ == nil && is_among(U"wqkpW@ascidDIrRfeg")) return complain("not enough arguments");
        if (!is_among(U"dDIrRfeg")) {
            put_text(letter, count);
            return true;
        }
        const Cell value = evaluate(m_, next_argument());
        if (!value) return false;
        if (!value.is_integer() && !is_among(U"feg")) return type_error(m_, "integer", value);
        put_number(letter, number_of(value), count, group);
        return true;
    }

    void put_number(char32_t letter, const Number& number, Count count, std::size_t group) {
        switch (letter) {
        case 'd': return append_digits(m_, out_, number, {count.value_or(0), group});
        case 'D': return append_digits(m_, out_, number, {count.value_or(0), 3});
        case 'I': return append_digits(m_, out_, number, {0, count.value_or(3), '_'});
        case 'f': return append_fixed(m_, out_, number, count.value_or(6));
        case 'e': return append_float(out_, number.to_float(), std::chars_format::scientific, count.value_or(6));
        case 'g': return append_float(out_, number.to_float(), std::chars_format::general, count.value_or(6));
        default: return in_radix(number, count.value_or(8), letter == 'R');
        }
    }

    void put_text(char32_t letter, Count count) {
        switch (letter) {
        case 'w': return write_term(m_, out_, next_argument(), output_operators(m_), as_write);
        case 'q': return write_term(m_, out_, next_argument(), output_operators(m_), as_writeq(highest_));
        case 'k': return write_canonical(m_, out_, next_argument(), output_operators(m_), highest_);
        case 'p': return print(next_argument());
        case 'W': return call(m_.compound("write_term", {next_argument(), next_argument()}));
        case '@': return call(next_argument());
        case 'a': return append_text(m_, out_, next_argument());
        case 's': out_ += expect<AnyText>(m_, next_argument()).view(); return;
        case 'c': return append_repeated(m_, out_, character_code(m_, next_argument()), count.value_or(1));
        case 'i': next_argument(); return;
        case '~': return out_.push_back('~');
        case 'n': return append_repeated(m_, out_, '\n', count.value_or(1));
        case 'N': return append_repeated(m_, out_, '\n', columns_.current() > 0 ? 1 : 0);
        case 't': return columns_.add_fill(character_code(m_, m_.integer(count.value_or(' '))));
        case '|': return columns_.stop_at(count.value_or(columns_.current()));
        case '+': return columns_.stop_after(count.value_or(8));
        default:
            throw_now(existence_error(m_, "format_character",
                                      character_term(m_, static_cast<std::int32_t>(letter), Quoted::chars)));
        }
    }

    void in_radix(const Number& integer, std::size_t radix, bool capitals) {
        if (radix < 2 || radix > 36) throw_now(domain_error(m_, "radix", m_.integer(radix)));
        const std::size_t start = out_.size();
        append_integer(m_, out_, integer, static_cast<int>(radix));
        for (char& digit : std::span(out_).subspan(start)) {
            if (capitals && digit >= 'a') digit = static_cast<char>(digit - 'a' + 'A');
        }
    }

    void print(Cell term) {
        if (has_portray(m_)) return call(m_.compound("print", {term}));
        write_term(m_, out_, term, output_operators(m_), as_writeq(highest_));
    }

    void call(Cell goal) {
        if (!texts_.is_list()) return goals_.add(m_.compound(":"_atom, {module_->name, goal}));
        append_text(m_, out_, std::exchange(texts_, texts_[1])[0]);
    }

    Machine& m_;
    String out_;
    Columns columns_;
    char32_t highest_;
    std::string_view rest_;
    Module* module_;
    Cell arguments_;
    Cell texts_;
    ListBuilder goals_;
};

// '$format'(+Sink, +Format, :Arguments, +Texts, -Goals): writes only if Goals is [].
bool format(Machine& m, Sink sink, AnyText format, Cell arguments, Cell texts, Cell goals) {
    Formatter formatter(m, sink, arguments, texts);
    const auto write_start = [&] {
        if (sink.is_stream() && formatter.goals() == nil) std::ignore = sink.take(m, formatter.text());
    };
    bool is_whole = false;
    try {
        is_whole = formatter.run(format.view());
    } catch (const Fault& fault) {
        if (fault.kind == Fault::Kind::term || fault.kind == Fault::Kind::type) write_start();
        throw;
    }
    if (!is_whole) {
        Fault mistake = m.take_refusal();  // writing may raise an error of its own
        write_start();
        m.refusal = std::move(mistake);
        return false;
    }
    const Cell needed = formatter.goals();
    return m.unify(goals, needed) && (needed != nil || sink.take(m, formatter.text()));
}

}  // namespace

Builtins format_builtins() {
    static constexpr std::array table{helper<format, Client{"format", 2}>("$format")};
    return table;
}

}  // namespace cornet::detail

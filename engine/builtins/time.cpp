// Dates and times. Cornet knows no time zones or locales: local time is UTC, and the names are English.
#include <charconv>
#include <chrono>
#include <cmath>
#include <utility>

#include "builtins/families.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"
#include "platform/text.hpp"

namespace cornet::detail {
namespace {

using std::int64_t;

constexpr int64_t seconds_per_day = 86'400;
constexpr int64_t days_per_era = 146'097;  // the calendar repeats every 400 years, and <chrono> knows only a few eras
constexpr double furthest_stamp = 4e18;

constexpr std::array<std::string_view, 7> weekday_names{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                        "Thursday", "Friday", "Saturday"};
constexpr std::array<std::string_view, 12> month_names{"January",   "February", "March",    "April",
                                                       "May",       "June",     "July",     "August",
                                                       "September", "October",  "November", "December"};

int64_t modulo(int64_t a, int64_t b) { return (a % b + b) % b; }
int64_t quotient(int64_t a, int64_t b) { return (a - modulo(a, b)) / b; }

/// Days since 1970. A month or a day that is out of range carries over.
int64_t day_number(int64_t year, int64_t month, int64_t day) {
    year += quotient(month - 1, 12);
    const std::chrono::sys_days first =
        std::chrono::year(static_cast<int>(modulo(year, 400))) / static_cast<int>(modulo(month - 1, 12) + 1) / 1;
    return quotient(year, 400) * days_per_era + first.time_since_epoch().count() + day - 1;
}

struct Date {
    /// The inverse of day_number().
    explicit Date(int64_t number) : days(number) {
        const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(modulo(days, days_per_era)))};
        year = static_cast<int>(date.year()) + quotient(days, days_per_era) * 400;
        month = static_cast<unsigned>(date.month());
        day = static_cast<unsigned>(date.day());
    }

    [[nodiscard]] int64_t since_sunday() const { return modulo(days + 4, 7); }
    [[nodiscard]] int64_t since_monday() const { return modulo(days + 3, 7); }
    [[nodiscard]] int64_t since_new_year() const { return days - day_number(year, 1, 1); }

    /// In ISO 8601, a week belongs to the year of its Thursday.
    [[nodiscard]] Date thursday() const { return Date(days - since_monday() + 3); }

    int64_t days, year, month, day;
};

/// A time, as the clock of some zone shows it.
struct Moment {
    int64_t clock;    ///< whole seconds since that clock showed 1970
    double fraction;  ///< of a second
    int64_t offset;   ///< seconds west of Greenwich
    std::string_view zone = "UTC";

    [[nodiscard]] Date date() const { return Date(quotient(clock, seconds_per_day)); }
    [[nodiscard]] int64_t hour() const { return modulo(clock, seconds_per_day) / 3600; }
    [[nodiscard]] int64_t minute() const { return modulo(clock, 3600) / 60; }
    [[nodiscard]] int64_t second() const { return modulo(clock, 60); }
    [[nodiscard]] double stamp() const { return static_cast<double>(clock + offset) + fraction; }
};

/// A part of a date, which is small enough that no sum of them overflows.
int64_t part(Machine& m, Cell cell) {
    const int64_t value = expect<int64_t>(m, cell);
    if (!std::in_range<std::int32_t>(value)) throw_now(refuse(m, m.compound("representation_error", {m.atom("int")})));
    return value;
}

Moment moment_of_stamp(Machine& m, Cell stamp, int64_t offset) {
    if (!stamp.is_number()) throw_now(type_error(m, "float", stamp));
    const double seconds = number_of(stamp).to_float();
    if (!(std::abs(seconds) < furthest_stamp))
        throw_now(refuse(m, m.compound("representation_error", {m.atom("time")})));
    const double whole = std::floor(seconds);
    return {static_cast<int64_t>(whole) - offset, seconds - whole, offset};
}

Moment moment_of_date(Machine& m, Cell date) {
    const Atom name = m.atom("date");
    if (!date.is(name / 3) && !date.is(name / 9)) throw_now(type_error(m, "time", date));
    const int64_t midnight = day_number(part(m, date[0]), part(m, date[1]), part(m, date[2])) * seconds_per_day;
    if (date.is(name / 3)) return {midnight, 0, 0};

    Moment moment = moment_of_stamp(m, date[5], 0);
    moment.clock += midnight + part(m, date[3]) * 3600 + part(m, date[4]) * 60;
    if (date[6].is_variable()) {
        const auto fill = [&](Cell field, Cell value) { return field.is_variable() && m.unify(field, value); };
        fill(date[6], Cell::of_integer(0));
        fill(date[7], m.atom("UTC"));
        fill(date[8], "false"_atom);
    }
    moment.offset = part(m, date[6]);
    if (date[7].is_atom() && date[7] != "-"_atom) moment.zone = m.atoms.name(date[7].as_atom());
    return moment;
}

//! stamp_date_time(+Stamp, -DateTime, +Zone)
//  DateTime is date(Year, Month, Day, Hour, Minute, Seconds, Offset, Name, DaylightSaving) at Stamp seconds since 1970.
//  Zone is 'UTC', `local`, which is the same, or an offset in seconds west of Greenwich.
bool stamp_date_time(Machine& m, Cell stamp, Cell result, Cell zone) {
    const Cell utc = m.atom("UTC");
    const Cell none = "-"_atom;
    const bool local = zone == m.atom("local");
    if (zone.is_atom() && zone != utc && !local) return domain_error(m, "timezone", zone);
    const Moment moment = moment_of_stamp(m, stamp, zone.is_atom() ? 0 : part(m, zone));
    const Date date = moment.date();
    const double seconds = static_cast<double>(moment.second()) + std::floor(moment.fraction * 1e9) / 1e9;
    return m.unify(result, m.compound("date", {m.integer(date.year), m.integer(date.month), m.integer(date.day),
                                               m.integer(moment.hour()), m.integer(moment.minute()), m.real(seconds),
                                               m.integer(moment.offset), zone.is_atom() ? utc : none,
                                               local ? Cell("false"_atom) : none}));
}

//! date_time_stamp(+DateTime, -Stamp)
//  The inverse, for date/3 and date/9. Fields out of range carry over. An unbound offset is bound to local time's.
bool date_time_stamp(Machine& m, Cell date, Cell stamp) {
    return m.unify(stamp, m.real(moment_of_date(m, date).stamp()));
}

class TimeWriter {
public:
    TimeWriter(Machine& m, Moment moment) : m_(m), moment_(moment), date_(moment.date()), text_(&m.account) {}

    void write(std::string_view format) {
        for (std::size_t at = 0; (at = format.find('%')) != std::string_view::npos; m_.fuel.burn()) {
            text_ += format.substr(0, at);
            format.remove_prefix(at + 1);
            directive(format);
        }
        text_ += format;
    }

    [[nodiscard]] std::string_view text() const { return text_; }

private:
    /// Takes what follows a percent sign.
    void directive(std::string_view& format) {
        const std::string_view start = format;
        std::uint8_t places = 6;
        const auto [end, problem] = std::from_chars(format.data(), format.data() + format.size(), places);
        format.remove_prefix(static_cast<std::size_t>(end - format.data()));
        if (format.starts_with(":z") || format.starts_with("Oz")) {
            format.remove_prefix(2);
            return offset(":");
        }
        const std::int32_t letter = format.empty() ? 0 : take_utf8(format);
        if (letter == 'f' && problem != std::errc::result_out_of_range) return fraction(places);
        if (field(letter)) return;
        text_.assign("%").append(start.substr(0, start.size() - format.size()));
        throw_now(existence_error(m_, "format", m_.atom(text_)));
    }

    bool field(std::int32_t letter) {
        const int64_t hour = moment_.hour();
        const std::string_view weekday = weekday_names[static_cast<std::size_t>(date_.since_sunday())];
        const std::string_view month = month_names[static_cast<std::size_t>(date_.month - 1)];
        // clang-format off
        switch (letter) {
        case 'a': text_ += weekday.substr(0, 3); break;
        case 'A': text_ += weekday; break;
        case 'b': case 'h': text_ += month.substr(0, 3); break;
        case 'B': text_ += month; break;
        case 'c': case '+': write("%a %b %e %T %Y"); break;
        case 'C': number(quotient(date_.year, 100)); break;
        case 'd': number(date_.day); break;
        case 'D': case 'x': write("%m/%d/%y"); break;
        case 'e': number(date_.day, 2, ' '); break;
        case 'F': write("%Y-%m-%d"); break;
        case 'g': number(modulo(date_.thursday().year, 100)); break;
        case 'G': number(date_.thursday().year, 1); break;
        case 'H': number(hour); break;
        case 'I': number((hour + 11) % 12 + 1); break;
        case 'j': number(date_.since_new_year() + 1, 3); break;
        case 'k': number(hour, 2, ' '); break;
        case 'l': number((hour + 11) % 12 + 1, 2, ' '); break;
        case 'm': number(date_.month); break;
        case 'M': number(moment_.minute()); break;
        case 'n': text_ += '\n'; break;
        case 'p': text_ += hour < 12 ? "AM" : "PM"; break;
        case 'P': text_ += hour < 12 ? "am" : "pm"; break;
        case 'r': write("%I:%M:%S %p"); break;
        case 'R': write("%H:%M"); break;
        case 's': number(std::llrint(moment_.stamp()), 1); break;
        case 'S': number(moment_.second()); break;
        case 't': text_ += '\t'; break;
        case 'T': case 'X': write("%H:%M:%S"); break;
        case 'u': number(date_.since_monday() + 1, 1); break;
        case 'U': number((date_.since_new_year() + 7 - date_.since_sunday()) / 7); break;
        case 'V': number(date_.thursday().since_new_year() / 7 + 1); break;
        case 'w': number(date_.since_sunday(), 1); break;
        case 'W': number((date_.since_new_year() + 7 - date_.since_monday()) / 7); break;
        case 'y': number(modulo(date_.year, 100)); break;
        case 'Y': number(date_.year, 1); break;
        case 'z': offset(""); break;
        case 'Z': text_ += moment_.zone; break;
        case '%': text_ += '%'; break;
        default: return false;
        }
        // clang-format on
        return true;
    }

    void number(int64_t value, std::size_t width = 2, char padding = '0') {
        const std::string digits = std::to_string(value);
        text_.append(width - std::min(width, digits.size()), padding).append(digits);
    }

    void offset(std::string_view separator) {
        text_ += moment_.offset > 0 ? '-' : '+';
        number(std::abs(moment_.offset) / 3600);
        text_ += separator;
        number(std::abs(moment_.offset) / 60 % 60);
    }

    void fraction(std::uint8_t places) {
        std::array<char, 3 + UINT8_MAX> digits{};
        platform::write_float(digits.data(), digits.data() + digits.size(), moment_.fraction, std::chars_format::fixed,
                              places);
        text_.append(&digits[2], places);  // after "0."
    }

    Machine& m_;
    Moment moment_;
    Date date_;
    String text_;
};

//! format_time(+Sink, +Format, +StampOrDate)
//! format_time(+Sink, +Format, +StampOrDate, +Locale)
//  Writes a time to a stream or a sink of format/3. Format may use these fields of C's strftime():
//  %a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %k %l %m %M %n %p %P %r %R %s %S %t %T %u %U %V %w %W %x %X %y %Y
//  %z %Z %+ %%. Further, %:z is the offset with a colon, and %f or %3f the fraction of a second, rounded to six or
//  three digits without carrying into %S. The only Locale is `posix`.
bool format_time(Machine& m, Sink sink, AnyText format, Cell time) {
    TimeWriter writer(m, time.is_number() ? moment_of_stamp(m, time, 0) : moment_of_date(m, time));
    writer.write(format.view());
    return sink.take(m, writer.text());
}

bool format_time_in(Machine& m, Sink sink, AnyText format, Cell time, Atom locale) {
    if (m.atoms.name(locale) != "posix") return domain_error(m, "locale", locale);
    return format_time(m, sink, format, time);
}

}  // namespace

Builtins time_builtins() {
    static constexpr std::array table{
        builtin<stamp_date_time>("stamp_date_time"),
        builtin<date_time_stamp>("date_time_stamp"),
        builtin<format_time>("format_time"),
        builtin<format_time_in>("format_time"),
    };
    return table;
}

}  // namespace cornet::detail

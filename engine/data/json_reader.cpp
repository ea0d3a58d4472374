// The parser is that of nlohmann/json, which keeps no stack but a bit for each level. It draws bytes from a Feed, and
// tells a Builder of each value that it finds.
#include <nlohmann/json.hpp>

#include "data/json.hpp"
#include "syntax/characters.hpp"
#include "term/dict.hpp"

namespace cornet::detail {
namespace {

bool is_json_space(std::int32_t code) { return code == ' ' || code == '\n' || code == '\r' || code == '\t'; }

/// A stream's bytes, a stretch at a time. Between stretches it pays fuel, and consumes all before the current token.
///
/// The parser keeps copies of what it reads, outside the budget, and gives up on an integer that no double can hold.
/// So it is spared two things that change nothing in the grammar: the white space after a line end, and the later
/// digits of a long number. Numbers get their values from the stream's own text.
class Feed {
public:
    struct Iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = char;

        char operator*() const { return feed->text_[feed->at_]; }
        Iterator& operator++() {
            if (static_cast<unsigned char>(feed->text_[feed->at_++]) < ' ') feed->limit_ = feed->at_;
            ++feed->copied_;
            return *this;
        }
        /// With the end, whatever the other is.
        bool operator==(const Iterator& /*end*/) const { return feed->at_ == feed->limit_ && !feed->next_stretch(); }

        Feed* feed;
    };

    Feed(Store& store, Stream& stream) : store_(store), stream_(stream), text_(stream.unread()) {}

    /// The parser has found a token. It drops its copies at each string or number.
    void end_token(bool drops_copies) {
        start_ = at_;
        is_after_comma_ = false;
        if (drops_copies) copied_ = 0;
    }

    /// The text of a number that the parser has found, by reading one byte too far.
    std::string_view take_number() {
        skip_separators();
        const std::size_t end = has_ended_ ? at_ : at_ - 1;
        const std::string_view number = text_.substr(start_, end - start_);
        end_token(true);
        start_ = end;
        return number;
    }

    /// Consumes the tokens that have ended.
    void catch_up() { consume(start_); }

    /// Consumes up to the current token, or to the last byte that was read, and then on to the next.
    Position pass_error(bool is_inside_token) {
        skip_separators();
        const std::size_t last = has_ended_ || at_ == 0 ? at_ : at_ - 1;
        consume(is_inside_token ? last : std::min(start_, last));
        const Position place = stream_.position;
        consume(at_);
        return place;
    }

    [[nodiscard]] bool closes_after_comma() {
        skip_separators();
        return is_after_comma_ && start_ < at_ && (text_[start_] == ']' || text_[start_] == '}');
    }

private:
    static constexpr std::size_t stretch = 128;  ///< twice as many digits still fit a double

    bool next_stretch() {
        skip_separators();
        const char last = at_ > 0 ? text_[at_ - 1] : ' ';
        // A string may hold no control character, so the parser goes on from one only between tokens.
        const bool skips_space = static_cast<unsigned char>(last) < ' ';
        const bool skips_digits = at_ - start_ >= stretch && text_[start_] != '"' && is_decimal_digit(last);
        const auto is_skipped = [&](char byte) {
            return skips_space ? is_json_space(byte) : skips_digits && is_decimal_digit(byte);
        };
        while (!has_ended_) {
            while (at_ < text_.size() && is_skipped(text_[at_])) ++at_;
            if (at_ < text_.size()) break;
            skip_separators();
            consume(start_);
            has_ended_ = !stream_.fill();
            text_ = stream_.unread();
        }
        limit_ = std::min(at_ + stretch, text_.size());
        store_.fuel.burn_bytes(stretch);
        constexpr std::size_t copies = 4;  // two buffers, each of which doubles
        store_.memory.require(copies * copied_);
        return !has_ended_;
    }

    void skip_separators() {
        for (; start_ < at_; ++start_) {
            const char byte = text_[start_];
            if (!is_json_space(byte) && byte != ',' && byte != ':') break;
            is_after_comma_ = is_after_comma_ || byte == ',';
        }
    }

    void consume(std::size_t bytes) {
        stream_.consume(bytes);
        text_.remove_prefix(bytes);
        at_ -= bytes;
        limit_ -= std::min(limit_, bytes);
        start_ -= std::min(start_, bytes);
    }

    Store& store_;
    Stream& stream_;
    std::string_view text_;   ///< what the stream has not consumed
    std::size_t start_ = 0;   ///< of the current token, or of the separators before it
    std::size_t at_ = 0;      ///< the parser's next byte
    std::size_t limit_ = 0;   ///< the end of the stretch
    std::size_t copied_ = 0;  ///< bytes that the parser holds
    bool is_after_comma_ = false;
    bool has_ended_ = false;
};

Refusal json_syntax_error(Store& store, const Stream& stream, std::string_view reason, const Position& place) {
    const Cell formal = store.compound("syntax_error", {store.compound("json", {store.atom(reason)})});
    return refuse(store, formal, {}, stream.context(place));
}

/// The part of the parser's message that names the cause. The rest repeats the place and quotes the input.
std::string_view cause_in(std::string_view message) {
    message.remove_prefix(std::min(message.find(" - "), message.size() - 3) + 3);
    if (message.starts_with("invalid literal") || message.starts_with("invalid BOM")) return "this is no JSON value";
    return message.substr(0, message.find("; last read"));
}

/// The parser's events, under the parser's names. Each returns false after a refusal.
class Builder {
    using Json = nlohmann::json;
    using Objects = JsonForm::Objects;

public:
    Builder(Store& store, Stream& stream, Feed& feed, const JsonForm& form)
        : store_(store), stream_(stream), feed_(feed), form_(form), parts_(&store.account), open_(&store.account) {}

    [[nodiscard]] Cell result() const { return parts_.back(); }

    bool null() { return add(form_.null); }
    bool boolean(bool value) { return add(value ? form_.yes : form_.no); }
    bool number_integer(std::int64_t /*value*/) { return number(); }
    bool number_unsigned(std::uint64_t /*value*/) { return number(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return number(); }
    bool string(const std::string& text) { return add(text_term(store_, text, form_.strings), true); }
    bool key(const std::string& text) { return add(store_.atom(text), true); }
    static bool binary(const Json::binary_t& /*bytes*/) { return false; }  // other formats have these

    bool start_object(std::size_t /*size*/) { return open(); }
    bool start_array(std::size_t /*size*/) { return open(); }

    bool end_array() {
        const Cell items = store_.list(innermost());
        return close(form_.objects == Objects::placed ? placed("array", items) : items);
    }

    bool end_object() {
        if (form_.objects == Objects::dicts) return end_dict();
        const bool is_classic = form_.objects == Objects::classic;
        const std::span parts = innermost();
        ListBuilder pairs(store_);
        for (std::size_t i = 0; i < parts.size(); i += 2) {
            pairs.add(store_.compound(is_classic ? "="_atom : "-"_atom, parts.subspan(i, 2)));
        }
        return close(is_classic ? store_.compound("json", {pairs.finish()}) : placed("object", pairs.finish()));
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const Json::exception& error) {
        constexpr int overflow = 406;
        if (error.id == overflow) return fail(too_large, false);
        if (feed_.closes_after_comma()) return fail("there is nothing after the last comma", false);
        const std::string_view cause = cause_in(error.what());
        return fail(cause, cause.starts_with("invalid"));
    }

private:
    static constexpr std::string_view too_large = "this number is too large for a float";

    struct Open {
        std::size_t first;  ///< among the parts
        std::size_t line;
    };

    bool add(Cell value, bool drops_copies = false) {
        store_.fuel.burn();
        feed_.end_token(drops_copies);
        parts_.push_back(value);
        return true;
    }

    bool number() {
        store_.fuel.burn();
        const Cell value = read_decimal(store_, feed_.take_number());
        if (!value) return fail(too_large, true);
        parts_.push_back(value);
        return true;
    }

    bool open() {
        feed_.end_token(false);
        if (form_.objects == Objects::placed) feed_.catch_up();
        open_.push_back({parts_.size(), stream_.position.line});
        return true;
    }

    std::span<const Cell> innermost() { return std::span(parts_).subspan(open_.back().first); }

    Cell placed(std::string_view kind, Cell parts) {
        return store_.compound(kind, {store_.integer(open_.back().line), parts});
    }

    bool close(Cell value) {
        parts_.resize(open_.back().first);
        open_.pop_back();
        return add(value);
    }

    bool end_dict() {
        const Cell tag = take_tag();
        const Cell dict = Dict::make(store_, tag, innermost());
        if (dict) return close(dict);
        const Cell duplicate(store_.take_refusal().formal);
        return refuse(store_, duplicate, {}, stream_.context(feed_.pass_error(false)));
    }

    Cell take_tag() {
        for (std::size_t i = open_.back().first; form_.tag_key && i < parts_.size(); i += 2) {
            const Cell value = parts_[i + 1];
            if (parts_[i] != form_.tag_key || !(value.is_string() || value.is_atom())) continue;
            const auto entry = parts_.begin() + static_cast<std::ptrdiff_t>(i);
            parts_.erase(entry, entry + 2);
            return value.is_atom() ? value : store_.atom(string_of(value).view());
        }
        return form_.default_tag ? form_.default_tag : store_.variable();
    }

    bool fail(std::string_view reason, bool is_inside_token) {
        return json_syntax_error(store_, stream_, reason, feed_.pass_error(is_inside_token));
    }

    Store& store_;
    Stream& stream_;
    Feed& feed_;
    const JsonForm& form_;
    Vector<Cell> parts_;  ///< of all the arrays and objects that are open, with keys and values alternating
    Vector<Open> open_;
};

}  // namespace

bool has_more_json(Stream& stream) {
    while (is_json_space(stream.peek())) stream.get();
    return stream.peek() != Stream::end;
}

Cell read_json(Store& store, Stream& stream, const JsonForm& form, bool is_whole) {
    if (stream.peek() == 0xFEFF) stream.get();  // a byte order mark
    has_more_json(stream);
    const std::int32_t first = stream.peek();
    if (first >= 0x80) {
        const Position place = stream.position;
        stream.get();
        return json_syntax_error(store, stream, "this is no JSON value", place);
    }
    Feed feed(store, stream);
    Builder builder(store, stream, feed, form);
    const Feed::Iterator bytes{&feed};
    if (!nlohmann::json::sax_parse(bytes, bytes, &builder, nlohmann::json::input_format_t::json, false)) {
        return Cell::none();
    }
    feed.catch_up();
    // Nothing closes a number or a word, so even among other values it must not run on, as 01 and truest do.
    const auto runs_on = [&] {
        const std::int32_t next = stream.peek();
        return next == '.' || next == '-' || (next != Stream::end && is_alphanumeric(classify(next)));
    };
    if (is_whole ? has_more_json(stream) : first != '"' && first != '[' && first != '{' && runs_on()) {
        return json_syntax_error(store, stream, "there is more after the value", stream.position);
    }
    return builder.result();
}

}  // namespace cornet::detail

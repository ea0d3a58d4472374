// An array or object is first tried on one line. If it passes the margin, it is taken back and spread over lines, and
// each of its parts is tried in the same way. A try is at most a line long, so the whole takes linear time.
#include <cmath>

#include "data/json.hpp"
#include "syntax/writer.hpp"
#include "term/dict.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

class JsonWriter {
public:
    JsonWriter(Store& store, String& out, const JsonForm& form, const JsonLayout& layout, const Operators* operators)
        : store_(store),
          out_(out),
          form_(form),
          layout_(layout),
          operators_(operators),
          open_(&store.account),
          line_start_(out.size()),
          first_column_(layout.column) {}

    bool write(Cell whole) {
        if (!value(whole)) return false;
        while (!open_.empty()) {
            store_.fuel.burn();
            if (!step()) return false;
            if (open_.size() > spread_ && open_[spread_].count > 0 && passes_margin()) spread();
        }
        return true;
    }

private:
    /// An array or an object that is being written.
    struct Open {
        Cell whole;
        Cell rest;          ///< of its list, unless it is a dict
        std::size_t count;  ///< of the parts that have been written
    };

    [[nodiscard]] static Open opened(Cell whole) { return {whole, whole.is_list() ? whole : whole[0], 0}; }

    bool value(Cell term) {
        for (const auto& [constant, word] : {std::pair(form_.null, "null"), {form_.yes, "true"}, {form_.no, "false"}}) {
            if (term == constant || (constant.is_pointer() && compare(store_, term, constant) == 0)) return put(word);
        }
        if (term == nil) return put("[]");
        if (term.is_atom() || term.is_string()) return text(term);
        if (term.is_number()) return number(term);
        if (term.is_list() || Dict::has_shape(term) || (term.is(json_ / 1) && (term[0].is_list() || term[0] == nil))) {
            if (open_.size() == spread_) try_start_ = out_.size();
            open_.push_back(opened(term));
            return put(term.is_list() ? "[" : "{");
        }
        if (term.is("#"_atom / 1) && term[0].is_atomic()) return text(term[0]);
        if (operators_ == nullptr || term.is_variable()) return type_error(store_, "json_term", term);
        String written(&store_.account);
        write_term(store_, written, term, *operators_, {.numbervars = true});
        return quoted(written);
    }

    /// Writes the next part of the innermost array or object, or its end.
    bool step() {
        Open& top = open_.back();
        if (Dict::has_shape(top.whole)) {
            const Dict dict(top.whole);
            const std::size_t tags = form_.tag_key && !dict.tag().is_variable() ? 1 : 0;
            if (top.count < tags) return member(form_.tag_key, dict.tag());
            const std::size_t index = top.count - tags;
            return index < dict.size() ? member(dict.key(index), dict.value(index)) : close("}");
        }
        if (top.rest == nil) return close(top.whole.is_list() ? "]" : "}");
        if (!top.rest.is_list()) return type_error(store_, "json_term", top.rest.is_variable() ? top.rest : top.whole);
        const Cell item = top.rest.head();
        top.rest = top.rest.tail();
        if (top.whole.is_list()) return separate() && value(item);
        if (item.is("="_atom / 2) || item.is("-"_atom / 2)) return member(item[0], item[1]);
        if (item.is_structure() && item.arity() == 1) return member(item.functor().name, item[0]);
        return type_error(store_, "pair", item);
    }

    bool member(Cell key, Cell term) { return separate() && text(key) && put(":") && value(term); }

    bool separate() {
        const bool is_first = open_.back().count++ == 0;
        if (!is_first) put(",");
        if (open_.size() <= spread_) return new_line(open_.size());
        return put(layout_.is_spaced && !is_first ? " " : "");
    }

    bool close(std::string_view bracket) {
        if (open_.size() == spread_) new_line(--spread_);
        open_.pop_back();
        return put(bracket);
    }

    bool new_line(std::size_t depth) {
        put("\n");
        line_start_ = out_.size();
        first_column_ = 0;
        out_.append(depth * layout_.step, ' ');
        return true;
    }

    /// Indentation stops at the margin, or deep nesting would take quadratic room.
    [[nodiscard]] bool passes_margin() const {
        const bool has_room = spread_ * std::max<std::size_t>(layout_.step, 1) < layout_.width;
        return has_room && first_column_ + out_.size() - line_start_ >= layout_.width;
    }

    void spread() {
        out_.resize(try_start_ + 1);
        open_.resize(++spread_);
        open_.back() = opened(open_.back().whole);
    }

    bool number(Cell term) {
        const Number exact = number_of(term);
        const Number written = exact.is_integer() ? exact : Number::of_float(exact.to_float());
        if (written.is_float() && !std::isfinite(written.real())) return type_error(store_, "json_term", term);
        append_number(store_, out_, written);
        return true;
    }

    bool text(Cell term) {
        if (term.is_atom()) return quoted(store_.atoms.name(term.as_atom()));
        if (term.is_string()) return quoted(string_of(term).view());
        if (!term.is_number()) return type_error(store_, "text", term);
        String digits(&store_.account);
        append_number(store_, digits, number_of(term));
        return quoted(digits);
    }

    /// The slash of `</` is escaped too, so that the text may stand in a page's script.
    bool quoted(std::string_view characters) {
        constexpr std::string_view named = "\"\\\b\f\n\r\t/";
        constexpr std::string_view names = "\"\\bfnrt/";
        store_.fuel.burn_text(characters);
        out_ += '"';
        while (!characters.empty()) {
            const auto code = static_cast<char32_t>(take_utf8(characters));
            const bool is_special = code < ' ' || code == '"' || code == '\\' || (code == '/' && out_.back() == '<');
            if (!is_special && code <= layout_.highest) {
                append_utf8(out_, code);
            } else if (const std::size_t name = named.find(static_cast<char>(code)); is_special && name != named.npos) {
                out_ += {'\\', names[name]};
            } else if (code <= 0xFFFF) {
                append_escape(out_, code, Escape::unicode);
            } else {
                append_escape(out_, 0xD800 + ((code - 0x10000) >> 10), Escape::unicode);
                append_escape(out_, 0xDC00 + (code & 0x3FF), Escape::unicode);
            }
        }
        return put("\"");
    }

    bool put(std::string_view characters) {
        out_ += characters;
        return true;
    }

    Store& store_;
    String& out_;
    const JsonForm& form_;
    const JsonLayout& layout_;
    const Operators* operators_;
    const Atom json_ = store_.atom("json");
    Vector<Open> open_;
    std::size_t spread_ = 0;     ///< how many of those, from the outermost, are spread over lines
    std::size_t try_start_ = 0;  ///< the bracket of the next one, which is being tried on one line
    std::size_t line_start_;
    std::size_t first_column_;
};

}  // namespace

bool write_json(Store& store, String& out, Cell term, const JsonForm& form, const JsonLayout& layout,
                const Operators* operators) {
    if (!cycle_points(store, term).empty()) return type_error(store, "acyclic_term", term);
    return JsonWriter(store, out, form, layout, operators).write(term.deref());
}

}  // namespace cornet::detail

#include "syntax/layout.hpp"

namespace cornet::detail {

Layout::Layout(Store& store, const Lexer& lexer, const Position& start)
    : store_(store), lexer_(lexer), start_(start), stack_(&store.account), known_characters_(start.characters) {}

Cell Layout::characters(std::size_t offset) {
    const auto [low, high] = std::minmax(offset, known_offset_);
    const std::size_t between = count_characters(lexer_.text().substr(low, high - low));
    store_.fuel.burn(between / 16);
    known_characters_ = offset < known_offset_ ? known_characters_ - between : known_characters_ + between;
    known_offset_ = offset;
    return store_.integer(known_characters_);
}

void Layout::replace(std::size_t parts, Cell position) {
    stack_.resize(stack_.size() - parts);
    stack_.push_back(position);
}

void Layout::leaf(std::size_t from, std::size_t to, bool is_text) {
    stack_.push_back(store_.compound(is_text ? "string_position" : "-", {characters(from), characters(to)}));
}

void Layout::compound(std::size_t arity, std::size_t name_index, std::optional<std::size_t> to) {
    const std::span parts = std::span(stack_).last(arity + 1);
    const Cell name = parts[name_index];
    const Cell arguments = store_.list(parts.first(name_index), store_.list(parts.subspan(name_index + 1)));
    const Cell end = to ? characters(*to) : parts.back()[1];
    replace(parts.size(), store_.compound("term_position", {parts.front()[0], end, name[0], name[1], arguments}));
}

void Layout::list(std::size_t from, std::size_t to, std::size_t parts, bool has_tail) {
    const Cell elements = store_.list(std::span(stack_).last(parts).first(has_tail ? parts - 1 : parts));
    const Cell tail = has_tail ? stack_.back() : store_.atom("none");
    replace(parts, store_.compound("list_position", {characters(from), characters(to), elements, tail}));
}

void Layout::brackets(std::string_view kind, std::size_t from, std::size_t to) {
    replace(1, store_.compound(kind, {characters(from), characters(to), stack_.back()}));
}

void Layout::dict(std::span<const Cell> parts, std::size_t to) {
    const std::span places = std::span(stack_).last(1 + parts.size() / 2 * 3);
    ListBuilder entries(store_);
    for (std::size_t i = 0; i < parts.size() / 2; ++i) {
        const Cell key = places[3 * i + 1];
        const Cell colon = places[3 * i + 2];
        const Cell value = places[3 * i + 3];
        entries.add(store_.compound("key_value_position",
                                    {key[0], value[1], colon[0], colon[1], parts[2 * i + 1], key, value}));
    }
    const Cell tag = places.front();
    replace(places.size(),
            store_.compound("dict_position", {tag[0], characters(to), tag[0], tag[1], entries.finish()}));
}

Cell Layout::comments() {
    ListBuilder list(store_);
    Position at = start_;
    std::size_t offset = 0;
    for (const auto& [from, to] : lexer_.comments()) {
        at.advance(lexer_.text().substr(offset, from - offset));
        offset = from;
        const std::string_view text = lexer_.text().substr(from, to - from);
        if (is_utf8(text)) list.add(store_.compound("-"_atom, {at.term(store_), store_.string(text)}));
    }
    return list.finish();
}

}  // namespace cornet::detail

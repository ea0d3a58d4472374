#include "builtins/stream_argument.hpp"

#include "builtins/option_list.hpp"
#include "syntax/reader.hpp"

namespace cornet::detail {

void require_content(Machine& m, const Stream& stream, Content content, Cell name) {
    if (content == Content::any || stream.binary == (content == Content::bytes)) return;
    if (!m.flags.iso && (content == Content::text || stream.encoding() != Encoding::utf8)) return;
    throw_now(permission_error(m, stream.is_input() ? "input" : "output",
                               stream.binary ? "binary_stream" : "text_stream", name ? name : stream.term()));
}

Sink::Sink(Machine& m, Cell term) : term_(term) {
    if (!term.is_compound()) {
        stream_ = expect<TextOutput>(m, term).stream;
        return;
    }
    const auto form = enumerator<Quoted>(m, term.functor().name, text_form_names);
    const bool is_list = form == Quoted::codes || form == Quoted::chars;
    if (!form || (term.arity() != 1 && !(is_list && term.arity() == 2)))
        throw_now(domain_error(m, "output_sink", term));
    form_ = *form;
}

bool Sink::take(Machine& m, std::string_view text) const {
    if (stream_ == nullptr) return m.unify(term_[0], text_term(m, text, form_, term_.arity() == 2 ? term_[1] : nil));
    stream_->write(text);
    return true;
}

}  // namespace cornet::detail

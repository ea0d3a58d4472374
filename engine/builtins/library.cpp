#include "builtins/library.hpp"

#include <algorithm>
#include <boost/beast/zlib/inflate_stream.hpp>

#include "base/assert.hpp"

namespace cornet::detail {

const LibraryText* find_library_text(std::string_view name) {
    const std::span texts = library_texts();
    const auto found = std::ranges::find(texts, name, &LibraryText::name);
    return found != texts.end() ? &*found : nullptr;
}

String unpack(const LibraryText& text, Account& account) {
    namespace zlib = boost::beast::zlib;
    if (text.is_boot()) return String(text.bytes(), &account);
    String plain(text.size, ' ', &account);
    zlib::z_params buffers;
    buffers.next_in = text.bytes().data();
    buffers.avail_in = text.bytes().size();
    buffers.next_out = plain.data();
    buffers.avail_out = plain.size();
    boost::beast::error_code ending;
    zlib::inflate_stream().write(buffers, zlib::Flush::finish, ending);
    CORNET_ASSERT(buffers.total_out == text.size);
    return plain;
}

}  // namespace cornet::detail
